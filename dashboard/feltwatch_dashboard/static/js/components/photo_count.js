// Counts someone's chips from a photo, which the host checks and corrects.

import { ask } from "../lib/api.js";
import { button, buttonRow, h, present, quietText, sentence, show, svg, within } from "../lib/dom.js";
import { localised, money, typed } from "../lib/money.js";
import { listing } from "../lib/words.js";
import { COLOURS, chipPicture, countPhoto, photoChooser } from "./chip_picture.js";
import { colourField, inputOf } from "./colour_values.js";

/** @import { CountedPicture, CountedStack, Currency } from "../api.d.ts" */

/** @typedef {Record<string, number>} ByColour */
/** @typedef {{ counts: ByColour, values: ByColour, total: number }} Confirmed `values` has any that were asked for */
/**
 * @typedef {object} Task
 * @property {string} name whose chips they are
 * @property {Currency} currency
 * @property {ByColour} values
 * @property {boolean} [mayChangeValues] whether those are offered for correction too
 * @property {(count: Confirmed) => Promise<boolean> | boolean} use says whether it went through
 */

const MOST_CHIPS = 999; // in one line
const HOW =
  "Stack the chips by colour, at most 20 high, in a row with gaps between. Hold the phone close, a little above them, so that it sees the side of every stack.";
// What is said of a stack, and how to take a better photo.
const DOUBTS = {
  hidden: ["Partly hidden", "move the stacks apart"],
  "too small": ["Too small to count", "go closer"],
  "from above": ["Seen from above, so its height does not show", "hold the phone lower"],
  unclear: ["Not clear", "give the chips more light"],
};
const CAMERA = "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6a3 3 0 1 0 0-6";
let knowsHow = false; // once the host has been told how to take the photo, the camera opens at once

/** @param {number} n */
const letterOf = (n) => String.fromCharCode(65 + (n % 26)).repeat(1 + Math.floor(n / 26));

/**
 * So many chips of one colour, both of which can be changed.
 * @param {string} letter
 * @param {{ colour: string, count: number }} run
 * @param {() => void} onChange
 */
function runLine(letter, { colour, count }, onChange) {
  const options = COLOURS.map((each) => h("option", { selected: each === colour }, each));
  const select = h("select", { "aria-label": `${letter}: colour` }, options);
  const input = h("input", {
    value: count,
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": `${letter}: chips`,
  });
  const chips = () =>
    /^\d+$/.test(input.value.trim()) && Number(input.value) <= MOST_CHIPS ? Number(input.value) : null;
  /**
   * @param {string} sign
   * @param {number} step
   */
  const stepper = (sign, step) => {
    const change = () => {
      input.value = String(Math.max(0, (chips() ?? 0) + step));
      onChange();
    };
    return button(sign, change, {
      "aria-label": `${letter}: one ${step > 0 ? "more" : "fewer"}`,
      "data-repeats": true,
    });
  };
  const element = h(
    "div",
    { class: ["run colour", colour] },
    h("span"),
    select,
    stepper("−", -1),
    input,
    stepper("+", 1),
  );
  element.addEventListener("input", () => {
    element.className = `run colour ${select.value}`;
    onChange();
  });
  return {
    element,
    input,
    colour: () => select.value,
    count: chips,
  };
}

/**
 * Each stack by itself, and the loose chips of each colour together.
 * @param {CountedStack[]} stacks
 */
function grouped(stacks) {
  /** @type {Map<string | CountedStack, CountedStack[]>} */
  const groups = new Map();
  for (const stack of stacks) {
    const isLoose = !stack.doubt && stack.runs.length === 1 && stack.runs[0].count === 1;
    const key = isLoose ? stack.runs[0].colour : stack;
    groups.set(key, [...(groups.get(key) ?? []), stack]);
  }
  return [...groups.values()];
}

/**
 * The form in which a count is checked.
 * @param {CountedPicture} counted
 * @param {Task} task
 * @param {HTMLElement} retake
 * @param {() => void} onUsed
 */
function checkingForm(counted, { currency, values: given, mayChangeValues, use }, retake, onUsed) {
  const picture = chipPicture(counted, leaveOutOrPutBack);
  const [list, status] = [h("ol", { class: "counted-stacks" }), h("p", { class: "running", role: "status" })];
  const confirm = h("button", { class: "primary" });
  const prices = Object.fromEntries(
    COLOURS.map((colour) => [colour, colourField(colour, colour, typed(given[colour], currency))]),
  );
  const pricing = h(
    "fieldset",
    {},
    h("legend", {}, "What is one chip worth?"),
    h("div", { class: "by-colour" }, Object.values(prices)),
  );
  /** @type {{ letter: string, stacks: CountedStack[], lines: ReturnType<typeof runLine>[] }[]} */
  const rows = [];
  /** @type {Confirmed | null} */
  let result = null;
  let asked = 0;
  /** @type {Set<CountedStack>} which of the loose chips, since they share a count */
  const leftOut = new Set();

  /**
   * @param {CountedStack[]} stacks
   * @param {{ colour: string, count: number }[]} runs
   */
  function addRow(stacks, runs) {
    const [letter, doubt] = [letterOf(rows.length), stacks[0]?.doubt];
    const lines = runs.map((run) => runLine(letter, run, addUp));
    rows.push({ letter, stacks, lines });
    const note = doubt ? h("p", { class: "trouble" }, DOUBTS[doubt][0]) : stacks.length > 1 && quietText("Loose chips");
    const parts = h(
      "div",
      {},
      lines.map((line) => line.element),
      note,
    );
    list.append(h("li", {}, h("b", { class: doubt && "doubted" }, letter), parts));
    return lines[0];
  }

  /** @param {CountedStack} stack */
  const rowOf = (stack) => present(rows.find((row) => row.stacks.includes(stack)));

  /** @param {CountedStack} stack */
  function leaveOutOrPutBack(stack) {
    const { stacks, lines } = rowOf(stack);
    const isBack = stacks.length > 1 ? leftOut.has(stack) : lines.every((line) => !line.count());
    leftOut[isBack ? "delete" : "add"](stack);
    for (const [n, line] of lines.entries()) {
      const loose = Math.max(0, (line.count() ?? 0) + (isBack ? 1 : -1));
      line.input.value = String(stacks.length > 1 ? loose : isBack ? stack.runs[n].count : 0);
    }
    addUp();
  }

  /** @param {CountedStack} stack */
  function labelOf(stack) {
    const { letter, stacks, lines } = rowOf(stack);
    const chips = lines.reduce((sum, line) => sum + (line.count() ?? 0), 0);
    if (stacks.length > 1 ? leftOut.has(stack) : !chips) return h("s", {}, letter);
    return stacks.length > 1 ? letter : [h("small", {}, letter), chips, stack.doubt && "?"];
  }

  async function addUp() {
    const [mine, lines] = [++asked, rows.flatMap((row) => row.lines)];
    result = null;
    picture.label(labelOf);
    /** @type {ByColour} */
    const counts = {};
    for (const line of lines) counts[line.colour()] = (counts[line.colour()] ?? 0) + (line.count() ?? 0);
    const used = COLOURS.filter((colour) => counts[colour]);
    const asking = used.filter((colour) => mayChangeValues || !(colour in given));
    for (const colour of COLOURS) prices[colour].hidden = !asking.includes(colour);
    pricing.hidden = !asking.length;
    const query = [["currency", currency.code], ...asking.map((colour) => ["amount", inputOf(prices[colour]).value])];
    const read = asking.length ? await ask("/api/sum", new URLSearchParams(query)) : null;
    if (mine !== asked) return;
    const values = { ...given, ...Object.fromEntries(asking.map((colour, n) => [colour, read?.amounts[n] ?? 0])) };
    const blank = asking.filter((colour) => !values[colour]);
    const fault =
      (lines.some((line) => line.count() === null) && `Give each count as a whole number from 0 to ${MOST_CHIPS}.`) ||
      (read?.error && `${sentence(localised(read.error, currency))}.`) ||
      (blank.length > 0 && `Say what the ${listing(blank)} chips are worth.`);
    const total = used.reduce((sum, colour) => sum + counts[colour] * values[colour], 0);
    const terms = used.map((colour) => `${counts[colour]} ${colour} at ${money(values[colour], currency)}`);
    status.classList.toggle("trouble", Boolean(fault));
    show(status, fault || terms.join(" + "));
    result = fault ? null : { counts, values, total };
    for (const colour of COLOURS) inputOf(prices[colour]).ariaInvalid = String(blank.includes(colour));
    for (const line of lines) line.input.ariaInvalid = String(line.count() === null);
    show(confirm, fault ? "Use this count" : `Use ${money(total, currency)}`);
  }

  function addMissed() {
    const { input } = addRow([], [{ colour: Object.keys(given)[0] ?? COLOURS[0], count: 0 }]);
    input.select();
    input.focus();
  }

  for (const stacks of grouped(counted.stacks))
    addRow(stacks, stacks.length > 1 ? [{ ...stacks[0].runs[0], count: stacks.length }] : stacks[0].runs);
  pricing.addEventListener("input", addUp);
  addUp();
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    await addUp();
    if (!result) within(form, '[aria-invalid="true"]')?.focus();
    else if (await use(result)) onUsed();
  };
  const remedies = [...new Set(counted.stacks.flatMap(({ doubt }) => (doubt ? DOUBTS[doubt][1] : [])))];
  const form = h(
    "form",
    { class: "stack photo-count", onsubmit },
    h("div", { class: "pinned" }, picture.element),
    h(
      "div",
      { class: "stack" },
      pricing,
      quietText(
        "Check each stack against the real one",
        remedies.length > 0 && ", above all those with a question mark",
        ". Tap one on the photo to leave it out.",
        remedies.length > 0 && ` For a better photo, ${listing(remedies)}.`,
      ),
      list,
      buttonRow(button("Add a missed stack", addMissed), retake),
      status,
    ),
    confirm,
  );
  return form;
}

/**
 * It takes the place of what the dialog shows, which comes back as it was.
 * @param {HTMLElement} opener a button in the dialog
 * @param {Task} task
 */
function openPhotoCount(opener, task) {
  const dialog = present(opener.closest("dialog"));
  const [covered, body] = [[...dialog.querySelectorAll(":scope > :is(header, .stack)")], h("div", { class: "stack" })];
  const header = h("header", {}, h("h2", {}, `${task.name}'s chips`), button("Back", back));
  const chooser = photoChooser(count);
  let latest = 0;

  /** @param {Event} [event] Escape also goes back, so that what was typed in the form is not lost */
  function back(event) {
    if (event && event.target !== dialog) return; // a file chooser that is dismissed sends "cancel" too
    event?.preventDefault();
    dialog.removeEventListener("cancel", back);
    for (const part of [header, body, chooser]) part.remove();
    for (const part of covered) part.toggleAttribute("hidden", false);
    opener.focus();
  }

  /** @param {string} [trouble] */
  function askForAPhoto(trouble) {
    const take = button("Take or choose a photo", () => chooser.click(), { class: "primary" });
    const kept = quietText(
      "The photo is not kept, and nothing is entered until you confirm the count.",
      location.protocol === "http:" && " To do this on a phone, let it deal, under Settings, Phones.",
    );
    show(body, trouble && h("p", { class: "trouble", role: "alert" }, trouble), h("p", {}, HOW), kept, take);
    take.focus();
  }

  /** @param {File} file */
  async function count(file) {
    const mine = ++latest;
    knowsHow = true;
    show(body, h("p", { role: "status" }, "Counting the chips…"));
    const counted = await countPhoto(file, Object.keys(task.values), (error) => mine === latest && askForAPhoto(error));
    if (!counted || mine !== latest) return;
    if (!counted.stacks.length) return askForAPhoto("No chips were found in that photo.");
    show(
      body,
      checkingForm(
        counted,
        task,
        button("Take another photo", () => chooser.click()),
        back,
      ),
    );
  }

  for (const part of covered) part.toggleAttribute("hidden", true);
  dialog.append(header, body, chooser);
  dialog.addEventListener("cancel", back);
  askForAPhoto();
  if (knowsHow) chooser.click();
}

/**
 * A button for a dialog. The task is made when it is pressed, so that it has the latest values.
 * @param {string} name whose chips it counts
 * @param {() => Omit<Task, "name">} task
 */
export function photoButton(name, task) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: CAMERA }));
  const attributes = {
    class: "photo-button",
    "data-key": `photo ${name}`,
    title: `Count ${name}'s chips from a photo`,
  };
  const opener = button(
    [icon, " ", h("span", {}, "Photo")],
    () => openPhotoCount(opener, { name, ...task() }),
    attributes,
  );
  return opener;
}
