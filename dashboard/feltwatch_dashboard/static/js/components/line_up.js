// Set-up's list of who sits where.

import { act, ask } from "../lib/api.js";
import { $, h, show, within } from "../lib/dom.js";
import { knownNames, meanings, plain } from "./name_change.js";

/** @import { PersonView, Seat } from "../api.d.ts" */

/** @type {PersonView[]} */
let people = [];
/** @type {Seat[]} */
let seated = [];

export const typedNames = () =>
  [...$("names").querySelectorAll("input[list]")].map((input) =>
    input instanceof HTMLInputElement ? input.value : "",
  );

/**
 * What the name typed in a seat may mean. There is nothing to ask if its player has only moved, or is replaced by one who has.
 * @param {number} n
 */
function pending(n) {
  const [names, { player, name }] = [typedNames(), seated[n] ?? {}];
  const typed = names[n]?.trim();
  const elsewhere = names.some((other, m) => m !== n && plain(other) === plain(name ?? ""));
  const movesIn = seated.some((seat, m) => m !== n && seat.player && plain(seat.name) === plain(typed ?? ""));
  return player && typed && typed !== name && !elsewhere && !movesIn ? meanings(people, { player, name }, typed) : [];
}

/** @param {number} n */
const answer = (n) => within($("names"), `[name=meaning-${n}]:checked`)?.getAttribute("value");

function askAboutChanges() {
  for (const [n, question] of $("names").querySelectorAll(".meanings").entries()) {
    const [choices, chosen] = [pending(n), answer(n)];
    const radios = choices.map(({ label, about }) =>
      h(
        "label",
        { class: "choice" },
        h("input", { type: "radio", name: `meaning-${n}`, value: label, checked: label === chosen, required: true }),
        h("span", {}, h("b", {}, label), h("span", { class: "quiet" }, about)),
      ),
    );
    show(question, choices.length > 1 && radios);
  }
}

/** @param {Seat[]} seats as they were last saved */
export async function noteSeats(seats) {
  seated = seats;
  people = (await ask("/api/people")) ?? people;
}

/**
 * @param {string[]} labels
 * @param {string[]} names
 */
export function showLineUp(labels, names) {
  const rows = labels.map((label, n) => {
    const input = h("input", {
      value: names[n] ?? label,
      maxlength: 40,
      autocomplete: "off",
      list: "known-names",
      oninput: askAboutChanges,
    });
    input.addEventListener("focus", () => input.select());
    return [h("label", { class: "row" }, h("span", { class: "quiet" }, label), input), h("div", { class: "meanings" })];
  });
  show($("names"), rows, knownNames(people));
  askAboutChanges();
}

/**
 * Renames and merges as the host has said, and then seats everyone. Resolves to whether all of it went through.
 * @param {string} game
 */
export async function saveLineUp(game) {
  const names = typedNames();
  const chosen = names.flatMap((_, n) =>
    pending(n).filter(({ label }, __, all) => all.length === 1 || label === answer(n)),
  );
  for (const { action } of chosen) if (action.do !== "replace" && !(await act(action))) return false;
  return act({ do: "line-up", names, game });
}
