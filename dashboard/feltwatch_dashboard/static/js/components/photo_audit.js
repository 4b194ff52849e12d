// An audited photo. A tap on a card changes what it is, or whose.

import { submit } from "../lib/api.js";
import { $, button, buttonRow, dialogButton, h, present, quietText, show } from "../lib/dom.js";
import { cardName, face, inlineCard } from "./cards.js";
import { withCards } from "./cards_in_text.js";
import { HALVES } from "./felt.js";
import { pickCard } from "./picker.js";

/** @import { Api, PhotoCardView, PhotoGroup, PhotoView } from "../api.d.ts" */
/** @import { Attributes, Child } from "../lib/dom.js" */

const COLOURS = [
  "#f0c35a",
  "#4aa8f0",
  "#ef6f9b",
  "#4fd08a",
  "#b58cf5",
  "#f08a45",
  "#45d0d0",
  "#c4d645",
  "#d99a8a",
  "#8c9cf5",
];
/** @param {number | null} group */
const colour = (group) => ({ "--group": group === null ? "#777" : COLOURS[group % COLOURS.length] });
/** @type {PhotoView} */
let audit;
let signal = new AbortController().signal;

/** @typedef {Api["post"]["/api/photos/:photo"]} Correction */

let correcting = Promise.resolve();

/**
 * One at a time, so that the last to be made is the one that is shown.
 * @param {Correction} change
 */
export function correct(change) {
  const photo = audit.id;
  correcting = correcting.then(async () => {
    const corrected = await submit("/api/photos/:photo", { photo }, change);
    if (signal.aborted || corrected?.id !== audit.id) return;
    audit = corrected;
    draw();
  });
}

const used = () => audit.cards.map((entry) => entry.card);

/**
 * Resolves to whether the photo was read.
 * @param {File} file
 * @param {string} game
 * @param {AbortSignal} until another file is chosen
 * @param {(error: string) => void} onRefusal
 */
export async function auditPhoto(file, game, until, onRefusal) {
  show($("findings"), h("p", { role: "status" }, "Reading the photo…"));
  const read = await submit("/api/photos", { game, name: file.name }, file, onRefusal);
  if (!read || until.aborted) return false;
  [audit, signal] = [read, until];
  draw();
  return true;
}

/** @param {string} label */
function wins(label) {
  const won = HALVES.filter((half) => audit.verdict[half].includes(label));
  return won.length > 0 && (audit.verdict.low.length ? `Wins ${won.join(" and ")}` : "Wins");
}

/**
 * A group's name on the photo, above its cards or, at the top edge, below them.
 * @param {PhotoGroup} photoGroup
 */
function caption({ number, label, cards }) {
  const spots = cards.flatMap((index) => audit.cards[index].spot ?? []);
  if (!spots.length) return null;
  const [across, down] = [spots.map((spot) => spot.x), spots.map((spot) => spot.y)];
  const [x, below] = [(Math.min(...across) + Math.max(...across)) / 2, Math.min(...down) < 0.12];
  const style = { "--x": x, top: `${100 * Math[below ? "max" : "min"](...down)}%`, ...colour(number) };
  const won = wins(label);
  return h(
    "span",
    { class: ["caption", below && "below", won && "won"], style },
    won && "★ ",
    label,
    won && ` · ${won}`,
  );
}

/** @param {number} index */
function tapCard(index) {
  const entry = audit.cards[index];
  /**
   * @param {Child} label
   * @param {Correction} change
   * @param {Attributes} attributes
   */
  const choice = (label, change, attributes) => dialogButton(label, () => correct(change), attributes);
  const newSeat = { label: "A new seat", number: present(audit.groups.at(-1)).number + 1 };
  const places = [...audit.groups, newSeat, { label: "Leave it out", number: null }];
  const guesses =
    !entry.card &&
    entry.spot?.guesses
      .slice(0, 3)
      .map((card) =>
        choice(inlineCard(card), { do: "name", index, card }, { "aria-label": `It is the ${cardName(card)}` }),
      );
  pickCard({
    title: entry.card ? `Correct or move the ${cardName(entry.card)}` : "Which card is this?",
    used: used(),
    above: [
      entry.spot &&
        buttonRow(
          h("img", { src: `/api/photos/${audit.id}/cards/${index}.jpg`, alt: "The card in the photo", height: 150 }),
          guesses,
        ),
      buttonRow(
        places.map(({ label, number: group }) =>
          choice(label, { do: "move", index, group }, { "aria-pressed": String(group === entry.group) }),
        ),
      ),
    ],
    onPick: (card) => correct({ do: "name", index, card }),
  });
}

/**
 * @param {PhotoCardView} entry
 * @param {number} index
 */
const tapAttributes = (entry, index) => ({
  "aria-label": entry.card ? cardName(entry.card) : "unread card",
  onclick: () => tapCard(index),
});

/**
 * @param {PhotoCardView} entry
 * @param {number} index
 */
function tag(entry, index) {
  if (!entry.spot) return null;
  const style = { left: `${100 * entry.spot.x}%`, top: `${100 * entry.spot.y}%`, ...colour(entry.group) };
  return h(
    "button",
    { class: entry.group === null && "apart", style, ...tapAttributes(entry, index) },
    entry.card ? inlineCard(entry.card) : h("span", { class: "unread-chip" }, "?"),
  );
}

/** @param {PhotoGroup} photoGroup */
function groupPanel({ number, label, cards }) {
  /** @param {number} index */
  const card = (index) => {
    const entry = audit.cards[index];
    return h(
      "button",
      { class: ["card", entry.plays && "plays", !entry.card && "unread"], ...tapAttributes(entry, index) },
      entry.card ? face(entry.card) : h("span", {}, "?"),
    );
  };
  const add = () =>
    pickCard({
      title: `${label}: add a card`,
      used: used(),
      onPick: (name) => correct({ do: "add", group: number, card: name }),
    });
  return h(
    "section",
    { class: "panel stack group", style: colour(number), "aria-label": label },
    h(
      "header",
      {},
      h("h2", {}, label),
      wins(label) && h("span", { class: "pill gold" }, wins(label)),
      number > 0 && cards.length === 5 && button("This is the board", () => correct({ do: "board", group: number })),
      number > 0 &&
        button("Leave out", () => correct({ do: "leave-out", group: number }), { "aria-label": `Leave out: ${label}` }),
    ),
    buttonRow(
      cards.map(card),
      h("button", { class: "card gap", "aria-label": `Add a card: ${label}`, onclick: add }, h("span", {}, "+")),
    ),
  );
}

function draw() {
  const confirm =
    !audit.grouping_is_sure &&
    audit.cards.length > 0 &&
    button("Yes, as shown", () => correct({ do: "confirm" }), { class: "primary" });
  const src = `/api/photos/${audit.id}/picture.jpg`;
  show(
    $("photo"),
    h(
      "div",
      {},
      $("photo").querySelector(`img[src$="${src}"]`) ?? h("img", { src, alt: "The photo" }),
      audit.cards.map(tag),
      audit.groups.map(caption),
    ),
  );
  show(
    $("findings"),
    audit.verdict.why && h("p", { class: "panel why", role: "status" }, audit.verdict.why),
    [...new Set(audit.verdict.problems)].map((problem, n) =>
      h("div", { class: "alert" }, h("p", {}, withCards(problem)), n === 0 && confirm),
    ),
    audit.groups.map(groupPanel),
    quietText(
      "Check that every card in the photo has a label. Tap a card to correct it. ",
      h("a", { href: `/api/photos/${audit.id}/annotated.jpg`, download: true }, "Download the labelled picture."),
    ),
  );
}
