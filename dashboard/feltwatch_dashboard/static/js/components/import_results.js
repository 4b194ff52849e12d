// Bringing in past nights from files: what Feltwatch makes of them, the host's answers, and the confirmation.

import { submit } from "../lib/api.js";
import { button, h, openDialog, quietText, sentence, show, toast } from "../lib/dom.js";
import { counted, listing } from "../lib/words.js";
import { labelled } from "./forms.js";
import { gapLabel, resultsLine } from "./past_nights.js";
import { dateLabel } from "./standings.js";

/** @import { Choice, Import, Match, Preview, PreviewNight } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */
/** @typedef {Required<Import["files"][number]>} Posted */
/** @typedef {Omit<Required<Import>, "files"> & { files: [Posted, ...Posted[]] }} Asked */

const LARGEST_FILE = 5e6; // bytes. One more is enough for Feltwatch to refuse it
const NIGHTS_LISTED = 5; // of those that need no second look
/** @type {Record<Choice["topic"], string>} */
const TOPICS = {
  encoding: "Letters",
  sheet: "Sheet",
  dates: "Dates",
  year: "Year of the first night",
  date: "Played on",
  decimal: "Numbers",
  result: "A player's result",
  totals: "The rows are",
  unit: "Amounts",
  currency: "Currency",
};

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const inBase64 = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? "").split(",")[1] ?? "");
    reader.readAsDataURL(file.slice(0, LARGEST_FILE + 1));
  });

/**
 * With nothing `chosen`, it is marked as waiting for an answer.
 * @param {string} key
 * @param {string[][]} options each value, and its words
 * @param {string | null} chosen
 * @param {(value: string) => void} choose
 */
function picker(key, options, chosen, choose) {
  const select = h(
    "select",
    { "aria-label": key, "data-key": key, "aria-invalid": chosen === null && "true" },
    chosen === null && h("option", { selected: true, disabled: true }, "Choose…"),
    options.map(([value, words]) => h("option", { value, selected: value === chosen }, words)),
  );
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/**
 * @param {Choice} choice
 * @param {Asked} asked
 * @param {() => void} again
 */
function choiceField({ topic, options, taken, why, files }, asked, again) {
  /** @param {string} value */
  const answer = (value) => {
    for (const file of files) asked.files[file].answers[topic] = value;
    // The nights may now be others, and so may the names.
    asked.same_day = {};
    if (topic === "sheet" || topic === "encoding") asked.names = {};
    again();
  };
  const whose = files.length > 1 ? counted(files.length, "file") : asked.files[files[0]].name;
  const label = files.length < asked.files.length ? `${TOPICS[topic]}: ${whose}` : TOPICS[topic];
  const type = topic === "date" ? "date" : "number";
  const input = h("input", { type, value: taken, "data-key": label, "aria-invalid": taken === null && "true" });
  // A year is typed a digit at a time, and is not one until it has four.
  input.addEventListener("change", () => /^(19|20)\d\d/.test(input.value) && answer(input.value));
  const control = Object.keys(options).length ? picker(label, Object.entries(options), taken, answer) : input;
  return h(
    "div",
    {},
    labelled(label, control),
    why && h("small", { class: taken === null ? "trouble" : "quiet" }, `${sentence(why)}.`),
  );
}

/**
 * @param {Match} match
 * @param {Preview} preview
 * @param {(name: string) => void} choose
 */
function matchField({ written, name, like, nights }, { people, names }, choose) {
  const coming = names.flatMap((match) => (match.is_new && match.name) || []);
  const isKnown = people.some((person) => person.toLowerCase() === written.toLowerCase());
  const others = [...new Set([...people, ...coming])].filter((other) => isKnown || other !== written);
  const options = [
    ...(isKnown ? [] : [[written, "A new player"]]),
    ...others.map((other) => [other, other]),
    ["", "Not a player"],
  ];
  return h(
    "li",
    {},
    h("span", {}, h("bdi", {}, written), h("small", { class: "quiet under" }, counted(nights, "night"))),
    picker(`Who ${written} is`, options, name ?? "", choose),
    like && button(`Is this ${like}?`, () => choose(like), { class: "link", "data-key": `like ${written}` }),
  );
}

/**
 * @param {PreviewNight} night
 * @param {Child[]} more
 */
const nightItem = ({ day, results }, ...more) =>
  h("li", {}, h("p", {}, h("b", {}, dateLabel(day)), " ", gapLabel(results)), resultsLine(results), more);

/**
 * @param {PreviewNight} night
 * @param {(action: "replace" | "add" | "skip") => void} choose
 */
function clashItem(night, choose) {
  if (!night.rival) return null;
  const { day, kept, results } = night.rival;
  const options = [
    ["skip", "Keep only that one"],
    ...(kept ? [] : [["replace", "Replace it with this one"]]),
    ["add", "Keep both: they are two games"],
  ];
  return nightItem(
    night,
    quietText(`${kept ? "Feltwatch recorded" : "There is also"} a night on ${dateLabel(day)}:`),
    resultsLine(results),
    picker(`The night of ${dateLabel(night.day)}`, options, night.action, (action) =>
      choose(/** @type {"replace" | "add" | "skip"} */ (action)),
    ),
  );
}

/**
 * @param {string} title
 * @param {string} kind
 * @param {Child[]} items
 * @param {Child[]} more
 */
const section = (title, kind, items, ...more) =>
  items.length > 0 && h("section", { "aria-label": title }, h("h3", {}, title), h("ul", { class: kind }, items), more);

/**
 * @param {PreviewNight[]} nights
 * @param {Asked} asked
 * @param {() => void} again
 */
function nightSections(nights, asked, again) {
  /**
   * @param {PreviewNight[]} which
   * @returns {Parameters<typeof clashItem>[1]}
   */
  const settle = (which) => (action) => {
    for (const { key } of which) asked.same_day[key] = action;
    again();
  };
  const clashes = nights.filter((night) => night.rival);
  const coming = nights.filter((night) => !night.rival && night.action === "add").toReversed();
  const unbalanced = coming.filter((night) => night.results.excess);
  const plain = coming.filter((night) => !night.results.excess);
  const rest = h("details", {}, h("summary", {}, `The other ${counted(plain.length - NIGHTS_LISTED, "night")}`));
  const fillIn = () => rest.append(h("ul", { class: "nights" }, items(plain.slice(NIGHTS_LISTED))));
  /** @param {PreviewNight[]} which */
  const items = (which) => which.map((night) => nightItem(night));
  rest.addEventListener("toggle", fillIn, { once: true });
  const here = nights.filter((night) => night.action === "here").length;
  return [
    section(
      "Shares a date or its results with another night",
      "nights",
      clashes.map((night) => clashItem(night, settle([night]))),
      clashes.length > 1 &&
        h(
          "div",
          { class: "buttons" },
          button("Leave all these out", () => settle(clashes)("skip")),
          clashes.some((night) => !night.rival?.kept) && button("Replace them all", () => settle(clashes)("replace")),
        ),
    ),
    section("Do not sum to zero", "nights", items(unbalanced), quietText("They come in as they are.")),
    section("Nights", "nights", items(plain.slice(0, NIGHTS_LISTED)), plain.length > NIGHTS_LISTED && rest),
    here > 0 &&
      quietText(`${counted(here, "night")} ${here > 1 ? "are" : "is"} already here, and will not be added again.`),
  ];
}

/** @param {File[]} files */
async function openPreview(files) {
  const form = h("form", { class: "stack import" }, quietText("Reading…"));
  const dialog = openDialog("Bring in results", form);
  const posted = files.map(async (file) => ({ name: file.name, content: await inBase64(file), answers: {} }));
  const [first, ...others] = await Promise.all(posted);
  /** @type {Asked} */
  const asked = { files: [first, ...others], names: {}, same_day: {}, confirmed: false };
  let [asks, hasPreview] = [0, false];

  /** @param {Preview} preview */
  function draw(preview) {
    const { choices, notes, names, nights } = preview;
    const coming = nights.filter(({ action }) => action === "add" || action === "replace").length;
    const isWaiting = choices.some(({ taken }) => taken === null) || nights.some(({ action }) => !action);
    const verb = isWaiting
      ? "Answer what is marked in orange"
      : coming
        ? `Bring in ${counted(coming, "night")}`
        : "Nothing new to bring in";
    const matches = names.map((match) =>
      matchField(match, preview, (name) => {
        asked.names[match.written] = name;
        again();
      }),
    );
    show(
      form,
      quietText(files.length > 3 ? counted(files.length, "file") : listing(files.map((file) => file.name))),
      h(
        "div",
        { class: "readings" },
        choices.map((choice) => choiceField(choice, asked, again)),
      ),
      notes.map((note) => h("p", { class: "trouble" }, note)),
      section("Who is who", "matches", matches),
      nightSections(nights, asked, again),
      h("button", { class: "primary", disabled: isWaiting || !coming }, verb),
    );
  }

  /** Only the answer to the latest question is drawn, and nothing can be confirmed until it is. */
  async function again() {
    const ask = ++asks;
    form.querySelector("button.primary")?.toggleAttribute("disabled", true);
    /** @param {string} why */
    const refuse = (why) => (hasPreview ? toast(why) : show(form, h("p", { class: "trouble" }, why)));
    const preview = await submit("/api/past-nights/import", {}, asked, refuse);
    if (!preview || ask !== asks) return;
    hasPreview = true;
    draw(preview);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    form.querySelector("button.primary")?.toggleAttribute("disabled", true);
    const preview = await submit("/api/past-nights/import", {}, { ...asked, confirmed: true });
    if (preview?.done) dialog.close();
    else again();
  });
  await again();
}

/** @param {HTMLInputElement} chooser */
export function importChosenFiles(chooser) {
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = ""; // so that the same file can be chosen again
    if (files.length) openPreview(files);
  });
}
