// Audits an uploaded photo. A tap on a card changes what it is, or whose.

import { chip, face, spoken } from "./cards.js";
import { $, button, closeDialog, h, show, toast } from "./dom.js";
import { pickCard } from "./picker.js";

const COLOURS = ["#f0c35a", "#4aa8f0", "#ef6f9b", "#4fd08a", "#b58cf5", "#f08a45", "#45d0d0", "#c4d645", "#d99a8a", "#8c9cf5"];
const colour = (group) => ({ "--group": group === null ? "#777" : COLOURS[group % COLOURS.length] });
let audit;

async function send(address, options) {
  const answer = await fetch(address, { method: "POST", ...options }).then((response) => response.json()).catch(() => null);
  if (answer?.id) audit = answer;
  else toast(answer?.error ?? "Feltwatch did not answer, or the file is far too large.");
  draw();
}

const correct = (change) => send(`/api/photos/${audit.id}`, { headers: { "Content-Type": "application/json" }, body: JSON.stringify(change) });
const used = () => audit.cards.map((entry) => entry.card);

function upload(file) {
  if (!file) return;
  show($("findings"), h("p", { class: "panel" }, "Reading the photo…"));
  send(`/api/photos?${new URLSearchParams({ game: $("game").value, name: file.name })}`, { body: file });
  $("file").value = "";
}

function tapCard(index) {
  const entry = audit.cards[index];
  const choice = (label, change, attributes) => button(label, () => (closeDialog(), correct({ index, ...change })), attributes);
  const places = [...audit.groups.map(({ label, number }) => [label, number]), ["A new seat", audit.groups.at(-1).number + 1], ["Leave it out", null]];
  const guesses = !entry.card && entry.guesses.slice(0, 3).map((card) => choice(chip(card), { do: "name", card }, { "aria-label": `It is the ${spoken(card)}` }));
  pickCard({
    title: entry.card ? `Correct or move the ${spoken(entry.card)}` : "Which card is this?",
    used: used(),
    above: [
      entry.guesses && h("div", { class: "buttons" }, h("img", { src: `/api/photos/${audit.id}/cards/${index}.jpg`, alt: "The card in the photo", height: 150 }), guesses),
      h("div", { class: "buttons" }, places.map(([label, group]) => choice(label, { do: "move", group }, { "aria-pressed": String(group === entry.group) }))),
    ],
    onPick: (card) => correct({ do: "name", index, card }),
  });
}

const tapping = (entry, index) => ({ "aria-label": entry.card ? spoken(entry.card) : "unread card", onclick: () => tapCard(index) });

function tag(entry, index) {
  const style = { left: `${100 * entry.x}%`, top: `${100 * entry.y}%`, ...colour(entry.group) };
  return entry.guesses && h("button", { class: entry.group === null && "apart", style, ...tapping(entry, index) }, entry.card ? chip(entry.card) : h("span", { class: "unread-chip" }, "?"));
}

function groupPanel({ number, label, cards }) {
  const card = (index) => {
    const entry = audit.cards[index];
    return h("button", { class: ["card", entry.plays && "plays", !entry.card && "unread"], ...tapping(entry, index) }, entry.card ? face(entry.card) : h("span", {}, "?"));
  };
  const add = () => pickCard({ title: `${label}: add a card`, used: used(), onPick: (name) => correct({ do: "add", group: number, card: name }) });
  const won = ["high", "low"].filter((half) => audit[half].includes(label));
  return h(
    "section",
    { class: "panel stack group", style: colour(number), "aria-label": label },
    h(
      "header",
      {},
      h("h2", {}, label),
      won.length > 0 && h("span", { class: "pill gold" }, audit.low.length ? `Wins ${won.join(" and ")}` : "Wins"),
      number > 0 && cards.length === 5 && button("This is the board", () => correct({ do: "board", group: number })),
      number > 0 && button("Leave out", () => correct({ do: "leave-out", group: number }), { "aria-label": `Leave out: ${label}` }),
    ),
    h("div", { class: "buttons" }, cards.map(card), h("button", { class: "card gap", "aria-label": `Add a card: ${label}`, onclick: add }, h("span", {}, "+"))),
  );
}

function draw() {
  if (!audit) return show($("findings"));
  const confirm = !audit.grouping_is_sure && audit.cards.length > 0 && button("Yes, as shown", () => correct({ do: "confirm" }), { class: "primary" });
  const src = `/api/photos/${audit.id}/picture.jpg`;
  show($("photo"), h("div", {}, $("photo").querySelector(`img[src="${src}"]`) ?? h("img", { src, alt: "The photo" }), audit.cards.map(tag)));
  $("game").value = audit.game;
  show(
    $("findings"),
    audit.why && h("p", { class: "panel why", role: "status" }, audit.why),
    [...new Set(audit.problems)].map((problem, n) => h("div", { class: "alert" }, h("p", {}, problem), n === 0 && confirm)),
    audit.groups.map(groupPanel),
    h("p", { class: "quiet" }, "Check that every card in the photo has a label. ", h("a", { href: `/api/photos/${audit.id}/annotated.jpg`, download: true }, "Download the annotated picture.")),
  );
}

$("choose").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", () => upload($("file").files[0]));
$("game").addEventListener("change", () => audit && correct({ do: "game", game: $("game").value }));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => (event.preventDefault(), upload(event.dataTransfer.files[0])));
