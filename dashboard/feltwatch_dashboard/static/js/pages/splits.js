// Ranks the ways to set a deal. The address holds the cards, so a ranking can be kept or sent.

import { pickCard } from "../components/picker.js";
import { placeText, STRENGTH, splitRow } from "../components/ranked_split.js";
import { ask } from "../lib/api.js";
import { $, byId, h, quietText, sentence, show, titledPanel } from "../lib/dom.js";

const [deal, board] = [byId("cards", HTMLInputElement), byId("board", HTMLInputElement)];
let asked = 0;

async function rank() {
  const [query, turn] = [new URLSearchParams({ cards: deal.value, board: board.value }), ++asked];
  history.replaceState(null, "", `?${query}`);
  show($("ranking"), h("p", { class: "panel quiet" }, "Ranking…"));
  /** @param {string} error */
  const refuse = (error) => turn === asked && show($("ranking"), h("p", { class: "panel trouble" }, sentence(error)));
  const splits = await ask("/api/splits", query, refuse);
  if (!splits || turn !== asked) return;
  /** @param {{ hands: string[][] }} split */
  const isGiven = ({ hands }) => String(hands) === String(splits.given.hands);
  const listed = [...splits.best, ...(splits.best.some(isGiven) ? [] : [splits.given])];
  show(
    $("ranking"),
    titledPanel(
      `As given, it is ${placeText(splits)}`,
      h(
        "ol",
        {},
        listed.map((split) => splitRow(split, isGiven(split))),
      ),
      quietText(`${STRENGTH} Each is within ${(100 * splits.margin).toFixed(1)} points, 19 times in 20.`),
    ),
  );
}

/**
 * @param {HTMLInputElement} field
 * @param {number} most
 * @param {string[]} picked
 */
function pick(field, most, picked = []) {
  pickCard({
    title: `Card ${picked.length + 1}`,
    used: [...picked, ...(field === deal ? board : deal).value.split(" ")],
    onPick: (card) => {
      const cards = [...new Set([...picked, card])];
      field.value = cards.join(" ");
      if (cards.length < most) pick(field, most, cards);
    },
  });
}

$("pick-cards").addEventListener("click", () => pick(deal, 12));
$("pick-board").addEventListener("click", () => pick(board, 5));
$("deal-form").addEventListener("submit", (event) => {
  event.preventDefault();
  rank();
});
const given = new URLSearchParams(location.search);
[deal.value, board.value] = [given.get("cards") ?? "", given.get("board") ?? ""];
if (deal.value) rank();
