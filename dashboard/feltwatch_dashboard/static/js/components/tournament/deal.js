// The dialog that works out a deal by ICM and by chips, side by side, as the stacks are typed.

import { act, ask, requestId } from "../../lib/api.js";
import { chipCount } from "../../lib/clock.js";
import { button, buttonRow, closeDialog, h, quietText, sentence, show } from "../../lib/dom.js";
import { amountField, formValues, openForm } from "../forms.js";
import { photoButton } from "../photo_count.js";
import { prizeMoney } from "./finishes.js";

/** @import { DealerTournament, Deals, MakeDeal } from "../../api.d.ts" */

const MISCOUNT = 0.02; // of the chips in play, which is more than colouring up would add
const PLAIN_CHIPS = { code: "", symbol: "", digits: 0 };

/**
 * @param {DealerTournament} tournament
 * @param {Deals} deals
 */
function countLine(tournament, { shared, left, counted, in_play: inPlay }) {
  const isOff = Math.abs(counted - inPlay) > MISCOUNT * inPlay;
  return [
    `${prizeMoney(tournament, shared)} is shared`,
    left ? `, and the winner takes ${prizeMoney(tournament, left)} more. ` : ", which ends the tournament. ",
    isOff &&
      h(
        "span",
        { class: "trouble" },
        `The stacks come to ${chipCount(counted)}, but ${chipCount(inPlay)} are in play.`,
      ),
  ];
}

/** @param {DealerTournament} tournament */
export function openDeal(tournament) {
  const { seats } = tournament;
  const request = requestId();
  /** @type {Record<string, number>} asked for with the first photo, since a tournament's chips are not the night's */
  let values = {};
  /**
   * Tab goes from one to the next, and only then to the buttons between them.
   * @param {string} name
   * @param {string} label
   */
  const input = (name, label, value = "") =>
    h("input", {
      name,
      value,
      inputmode: "decimal",
      autocomplete: "off",
      maxlength: 100,
      tabindex: 1,
      "aria-label": label,
    });
  const rows = seats.map(({ player, name, stack }) => ({
    player,
    name,
    stack: input(`stack-${player}`, `${name}'s stack`, String(stack ?? "")),
    agreed: input(`agreed-${player}`, `${name}'s share`),
    icm: h("output", { "aria-label": `${name} by ICM` }),
    chips: h("output", { "aria-label": `${name} by chips` }),
  }));
  /** @param {"stack" | "agreed"} field */
  const typedIn = (field) => Object.fromEntries(rows.map((row) => [row.player, row[field].value]));
  const terms = () => ({ left: formValues(form).get("left") ?? "", unit: formValues(form).get("unit") ?? "" });
  /** @param {MakeDeal["method"]} method */
  async function make(method) {
    const deal = { method, stacks: typedIn("stack"), amounts: typedIn("agreed"), ...terms() };
    if (await act({ do: "make-deal", ...deal }, null, request + method)) closeDialog();
  }
  const choices = [button("Deal by ICM", () => make("icm")), button("Deal by chips", () => make("chips"))];
  const agreed = button("Deal as typed", () => make("agreed"), { hidden: true });
  const other = button("Other amounts…", () => {
    [other.hidden, agreed.hidden] = [true, false];
    sheet.classList.add("with-agreed");
    rows[0].agreed.focus();
  });
  /** @param {(typeof rows)[number]} row */
  const fromAPhoto = ({ name, stack }) =>
    photoButton(name, () => ({
      currency: PLAIN_CHIPS,
      values,
      mayChangeValues: true,
      use: (count) => {
        [values, stack.value] = [count.values, String(count.total)];
        workOut();
        return true;
      },
    }));
  const sheet = h(
    "div",
    { class: "deal" },
    ["", "Stack", "By ICM", "By chips"].map((heading) => h("span", { class: "quiet" }, heading)),
    h("span", { class: "quiet agreed" }, "Agreed"),
    rows.map((row) => [
      h("span", { class: "whose" }, h("bdi", {}, row.name), fromAPhoto(row)),
      row.stack,
      row.icm,
      row.chips,
      h("span", { class: "agreed" }, row.agreed),
    ]),
  );
  const status = h("p", { role: "status" });
  const most = tournament.most_to_leave;
  const content = [
    sheet,
    h(
      "div",
      { class: "fields" },
      most > 0 && amountField(`Left to play for (up to ${prizeMoney(tournament, most)})`, "left"),
      amountField("Round to", "unit", tournament.rules.unit),
    ),
    status,
    quietText(
      "ICM goes by each stack's chances of each prize. By chips, everyone gets the least prize left and the rest goes in proportion, which favours the leader. Everyone must agree.",
    ),
    buttonRow(choices, agreed, other),
  ];
  const form = openForm("Make a deal", null, content, () => false);
  let asked = 0;
  async function workOut() {
    const mine = ++asked;
    const stacks = rows.flatMap(({ player, stack }) => [
      ["player", String(player)],
      ["stack", stack.value],
    ]);
    let note = "type everyone's stack";
    for (const choice of [...choices, agreed]) choice.disabled = true;
    const deals = rows.every(({ stack }) => stack.value.trim())
      ? await ask("/api/tournament/deals", new URLSearchParams([...stacks, ...Object.entries(terms())]), (error) => {
          note = error;
        })
      : null;
    if (mine !== asked) return;
    for (const row of rows) {
      const shares = deals?.rows.find(({ player }) => player === row.player);
      for (const method of /** @type {const} */ (["icm", "chips"]))
        show(row[method], shares && prizeMoney(tournament, shares[method]));
    }
    for (const choice of [...choices, agreed]) choice.disabled = !deals;
    show(status, deals ? countLine(tournament, deals) : `${sentence(note)}.`);
  }
  form.addEventListener("input", workOut);
  workOut();
}
