// Audits an uploaded photo. A tap on a card changes what it is, or whose.

import { chip, face, spoken } from "../components/cards.js";
import { HALVES } from "../components/felt.js";
import { pickCard } from "../components/picker.js";
import { submit } from "../lib/api.js";
import { $, button, byId, dialogButton, h, present, show } from "../lib/dom.js";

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
const [gameChoice, fileChoice] = [byId("game", HTMLSelectElement), byId("file", HTMLInputElement)];
/** @type {PhotoView} */
let audit;

/** @typedef {Api["post"]["/api/photos/:photo"]} Correction */

/** @param {Correction} change */
async function correct(change) {
  audit = (await submit("/api/photos/:photo", { photo: audit.id }, change)) ?? audit;
  draw();
}

const used = () => audit.cards.map((entry) => entry.card);

/** @param {File | undefined} file */
async function upload(file) {
  if (!file) return;
  show($("findings"), h("p", { class: "panel" }, "Reading the photo…"));
  fileChoice.value = "";
  audit = (await submit("/api/photos", { game: gameChoice.value, name: file.name }, file)) ?? audit;
  draw();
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
      .map((card) => choice(chip(card), { do: "name", index, card }, { "aria-label": `It is the ${spoken(card)}` }));
  pickCard({
    title: entry.card ? `Correct or move the ${spoken(entry.card)}` : "Which card is this?",
    used: used(),
    above: [
      entry.spot &&
        h(
          "div",
          { class: "buttons" },
          h("img", { src: `/api/photos/${audit.id}/cards/${index}.jpg`, alt: "The card in the photo", height: 150 }),
          guesses,
        ),
      h(
        "div",
        { class: "buttons" },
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
const tapping = (entry, index) => ({
  "aria-label": entry.card ? spoken(entry.card) : "unread card",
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
    { class: entry.group === null && "apart", style, ...tapping(entry, index) },
    entry.card ? chip(entry.card) : h("span", { class: "unread-chip" }, "?"),
  );
}

/** @param {PhotoGroup} photoGroup */
function groupPanel({ number, label, cards }) {
  /** @param {number} index */
  const card = (index) => {
    const entry = audit.cards[index];
    return h(
      "button",
      { class: ["card", entry.plays && "plays", !entry.card && "unread"], ...tapping(entry, index) },
      entry.card ? face(entry.card) : h("span", {}, "?"),
    );
  };
  const add = () =>
    pickCard({
      title: `${label}: add a card`,
      used: used(),
      onPick: (name) => correct({ do: "add", group: number, card: name }),
    });
  const won = HALVES.filter((half) => audit.verdict[half].includes(label));
  return h(
    "section",
    { class: "panel stack group", style: colour(number), "aria-label": label },
    h(
      "header",
      {},
      h("h2", {}, label),
      won.length > 0 &&
        h("span", { class: "pill gold" }, audit.verdict.low.length ? `Wins ${won.join(" and ")}` : "Wins"),
      number > 0 && cards.length === 5 && button("This is the board", () => correct({ do: "board", group: number })),
      number > 0 &&
        button("Leave out", () => correct({ do: "leave-out", group: number }), { "aria-label": `Leave out: ${label}` }),
    ),
    h(
      "div",
      { class: "buttons" },
      cards.map(card),
      h("button", { class: "card gap", "aria-label": `Add a card: ${label}`, onclick: add }, h("span", {}, "+")),
    ),
  );
}

function draw() {
  if (!audit) return show($("findings"));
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
      $("photo").querySelector(`img[src="${src}"]`) ?? h("img", { src, alt: "The photo" }),
      audit.cards.map(tag),
    ),
  );
  gameChoice.value = audit.verdict.game;
  show(
    $("findings"),
    audit.verdict.why && h("p", { class: "panel why", role: "status" }, audit.verdict.why),
    [...new Set(audit.verdict.problems)].map((problem, n) =>
      h("div", { class: "alert" }, h("p", {}, problem), n === 0 && confirm),
    ),
    audit.groups.map(groupPanel),
    h(
      "p",
      { class: "quiet" },
      "Check that every card in the photo has a label. ",
      h("a", { href: `/api/photos/${audit.id}/annotated.jpg`, download: true }, "Download the annotated picture."),
    ),
  );
}

$("choose").addEventListener("click", () => fileChoice.click());
fileChoice.addEventListener("change", () => upload(fileChoice.files?.[0]));
gameChoice.addEventListener("change", () => audit && correct({ do: "game", game: gameChoice.value }));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  upload(event.dataTransfer?.files[0]);
});
