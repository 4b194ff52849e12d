// A tournament's fields: the entry, the hours and a line that sums up the rest, which is behind a row of buttons.

import { act, ask } from "../../lib/api.js";
import { chipCount } from "../../lib/clock.js";
import { button, clock, h, quietText, sentence, show, toast, within } from "../../lib/dom.js";
import { money } from "../../lib/money.js";
import { listing } from "../../lib/words.js";
import { labelled, selectField } from "../forms.js";
import { normalised } from "../name_change.js";
import { textInput } from "./bound_fields.js";
import { draftOf, proposeFor, rulesOf, stackLine, takeUp } from "./draft.js";
import { chipsPane, levelsPane, prizesPane, salesPane, savePane, tablesPane } from "./rules_panes.js";

/** @import { Currency, DealerTournament, Game, SavedTournaments, TypedRules } from "../../api.d.ts" */
/** @import { Draft } from "./draft.js" */
/** @import { Pane } from "./rules_panes.js" */

/**
 * @typedef {object} Setting what the rest of the form says
 * @property {() => number} players
 * @property {() => string} currency its code
 * @property {() => Game[]} games
 * @property {DealerTournament} [running] the tournament whose rules are being changed
 * @property {() => void} [onUpdate]
 */

const USUAL_PLAYERS = 8; // whom levels are proposed for until there are names
const QUARTER_HOUR = 900; // seconds
const LISTED_PRIZES = 5;

/** @param {string} typed */
const asChips = (typed) => (/^\d{1,15}$/.test(typed) ? chipCount(Number(typed)) : typed);

/**
 * Such as "5,000 chips each, 15-minute levels from 25/50, ends about 11:00 PM; pays 3: $140, $84, $56."
 * @param {Draft} draft
 * @param {Currency | null} currency with none, the prizes are left out
 */
function structureLine({ rules, proposal, payouts }, currency) {
  const played = rules.levels.filter((level) => !level.is_break);
  if (!played.length) return "";
  const [{ minutes, small_blind: small, big_blind: big }] = played;
  const length = played.every((level) => level.minutes === minutes) ? `${minutes}-minute` : played.length;
  const end = proposal && Math.round((Date.now() / 1000 + 60 * proposal.expected_minutes) / QUARTER_HOUR);
  const prizes = currency && payouts?.pool ? payouts.prizes.map((prize) => money(prize, currency)) : [];
  return [
    `${asChips(rules.stack)} chips each, ${length} levels from ${asChips(small)}/${asChips(big)}`,
    end ? `, ends about ${clock(end * QUARTER_HOUR)}` : "",
    prizes.length ? `; pays ${prizes.length}: ${prizes.slice(0, LISTED_PRIZES).join(", ")}` : "",
    prizes.length > LISTED_PRIZES ? "…" : ".",
  ].join("");
}

/** @param {Draft} draft */
function detailsLine({ rules, plan }) {
  const sold = ["late entry", rules.rebuy && "rebuys", rules.re_entry && "re-entries", rules.add_on && "an add-on"];
  const list = listing(sold.flatMap((kind) => kind || []));
  return [
    `${stackLine({ ...rules, plan })} `,
    rules.entry_ends > 0 && `${sentence(list)} until the end of level ${rules.entry_ends}. `,
    rules.entered === "actions" && "Every bet is entered.",
  ];
}

/**
 * They must be put in a form. `refresh` is for when the setting has changed.
 * @param {SavedTournaments} shelf
 * @param {Setting} setting
 * @param {HTMLElement[]} beside further fields, which go in the first row
 */
export function tournamentFields(shelf, { players, currency, games, running, onUpdate }, ...beside) {
  const element = h("div", { class: "stack tournament-rules" });
  const [summary, details, choice] = [h("p", { role: "status" }), quietText(), h("div")];
  const mostSeats = () => Math.min(...games().map(({ key }) => shelf.most_seats[key]));
  let draft = draftOf(running?.rules ?? shelf.last);
  if (running) [draft.plan.is_edited, draft.endsAsUsual] = [true, false]; // nothing is proposed once it has begun
  /** @type {Record<string, Pane>} */
  let panes = {};
  /** @type {HTMLElement | null} */
  let hours = null;
  /** @type {{ entry: number, bounty: number, fee: number, currency: Currency } | null} */
  let cost = null;
  let [opened, asked, isAsking] = ["", 0, Promise.resolve()];
  const savedAs = () =>
    shelf.saved.find(({ name }) => normalised(name) === normalised(draft.rules.name || "Tournament"));

  async function propose() {
    const [mine, count, { entry, bounty, fee }] = [++asked, players(), draft.rules];
    const field = count < 2 ? USUAL_PLAYERS : count;
    const amounts = [entry, bounty, fee].map((amount) => ["amount", amount.trim() || "0"]);
    const [proposed, sum] = await Promise.all([
      proposeFor(draft, field, running?.entries ?? field, currency()),
      ask("/api/sum", new URLSearchParams([["currency", currency()], ...amounts])),
    ]);
    if (mine !== asked) return;
    takeUp(draft, proposed);
    const [toPool, onHead, toHouse] = sum?.amounts ?? [];
    cost = sum && { entry: toPool ?? 0, bounty: onHead ?? 0, fee: toHouse ?? 0, currency: sum.currency };
    summary.classList.toggle("trouble", Boolean(draft.refusal));
    const prizesIn = count > 1 && !running?.rebuys && !running?.add_ons ? (cost?.currency ?? null) : null;
    show(summary, draft.refusal ? `${sentence(draft.refusal)}.` : structureLine(draft, prizesIn));
    show(details, !draft.refusal && detailsLine(draft));
    hours?.toggleAttribute("hidden", draft.plan.is_edited);
    for (const pane of Object.values(panes)) pane.update();
    onUpdate?.();
  }

  function refresh() {
    isAsking = propose();
  }

  /** The rules, once what was last typed has been proposed for. It is null, and says why, if they will not do. */
  async function read() {
    for (let awaited = null; awaited !== isAsking; await awaited) awaited = isAsking;
    if (!draft.rules.entry.trim()) {
      within(element, "[data-key=entry]")?.focus();
      toast("Type the entry, or 0 if it is free.");
    } else if (draft.refusal) toast(sentence(draft.refusal));
    else return rulesOf(draft, mostSeats());
    return null;
  }

  /**
   * @param {Parameters<typeof act>[0]} action
   * @param {string} done
   */
  async function changeShelf(action, done) {
    if (!(await act(action))) return;
    Object.assign(shelf, await ask("/api/tournament/saved"));
    drawChoice();
    refresh();
    toast(done);
  }

  async function save() {
    const rules = await read();
    if (rules) await changeShelf({ do: "save-tournament", rules, currency: currency() }, "Saved.");
  }

  function drawChoice() {
    const names = shelf.saved.map(({ name }) => [name, name]);
    /** @param {string} name */
    const choose = (name) => load(shelf.saved.find((rules) => rules.name === name) ?? null);
    choice.hidden = Boolean(running) || !names.length;
    show(choice, selectField("Saved", "", [["", "A new one"], ...names], savedAs()?.name, choose));
  }

  /** @param {TypedRules | null} rules a new one keeps the host's case */
  function load(rules) {
    const { colours, isOwnCase } = draft;
    draft = Object.assign(draftOf(rules), !rules && { colours, isOwnCase });
    draw();
    refresh();
  }

  function draw() {
    const remove = () => changeShelf({ do: "delete-saved-tournament", name: savedAs()?.name ?? "" }, "Deleted.");
    panes = {
      Chips: chipsPane(draft),
      Levels: levelsPane(draft, Boolean(running), refresh),
      Rebuys: salesPane(draft),
      "Prizes and bounties": prizesPane(draft),
      Tables: tablesPane(draft, mostSeats),
      "Name and save": savePane(draft, { save, remove, isSaved: () => Boolean(savedAs()) }),
    };
    const titles = Object.keys(panes);
    /** @param {string} title */
    const open = (title) => {
      opened = title;
      titles.forEach((each, n) => {
        panes[each].element.hidden = each !== title;
        tabs[n].setAttribute("aria-expanded", String(each === title));
      });
    };
    const tabs = titles.map((title) => button(title, () => open(opened === title ? "" : title)));
    for (const title of titles) panes[title].element.addEventListener("invalid", () => open(title), true);
    open(opened);
    hours = labelled("Hours", textInput(draft.plan, "hours"));
    hours.hidden = draft.plan.is_edited;
    const entry = labelled("Entry", textInput(draft.rules, "entry", { "data-key": "entry" }));
    drawChoice();
    show(
      element,
      h("div", { class: "fields" }, entry, hours, beside, choice),
      h("div", {}, summary, details),
      h("div", { class: "buttons panes" }, tabs),
      Object.values(panes).map((pane) => pane.element),
    );
  }

  /** Such as "14 players at 2 tables, $25 each ($20 entry, $5 bounty): $350 in the cash box." */
  function fieldLine(isPaid = true) {
    const count = players();
    const tables = Math.ceil(count / Math.min(draft.rules.seats, mostSeats()));
    const who = `${count} ${count > 1 ? "players" : "player"}${tables > 1 ? ` at ${tables} tables` : ""}`;
    if (!cost) return count ? `${who}.` : "";
    const { currency: own, ...parts } = cost;
    const paid = Object.entries(parts).filter(([, amount]) => amount);
    const each = parts.entry + parts.bounty + parts.fee;
    if (!count || !each) return count ? `${who}.` : "";
    const split =
      each > parts.entry ? ` (${paid.map(([what, part]) => `${money(part, own)} ${what}`).join(", ")})` : "";
    const total = `${money(each * count, own)} ${isPaid ? "in the cash box" : "on their tabs"}`;
    return `${who}, ${money(each, own)} each${split}: ${total}.`;
  }

  draw();
  return { element, read, refresh, fieldLine };
}
