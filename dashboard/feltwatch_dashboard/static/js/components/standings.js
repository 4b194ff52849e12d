// The standings, and the choice of session or year.

import { byId, day, h, isDealer, quietText, show } from "../lib/dom.js";
import { gain, money, roughly } from "../lib/money.js";
import { listing } from "../lib/words.js";

/** @import { DealerLedger, DealerState, HandView, SessionRow, Stakes, Standing } from "../api.d.ts" */
/** @import { Children } from "../lib/dom.js" */

/** @type {Record<string, string>} */
const GLYPHS = { "1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾", "1/6": "⅙", "5/6": "⅚" };

/**
 * "7/4" as "1¾".
 * @param {string} fraction
 */
export function points(fraction) {
  const [top, bottom = 1] = fraction.split("/").map(Number);
  if (bottom === 1) return String(top);
  const rest = `${top % bottom}/${bottom}`;
  return `${Math.floor(top / bottom) || ""}${GLYPHS[rest] ?? ` ${rest}`}`.trim();
}

/**
 * @param {number} id
 * @param {number} number
 */
export const handLink = (id, number) => h(isDealer ? "a" : "b", { href: isDealer && `/hands/${id}` }, `Hand ${number}`);

const askedYear = () => new URLSearchParams(location.search).get("year");

/**
 * A name, which leads to the player's page for whoever may see that. It keeps to the year that is chosen.
 * @param {number} player
 * @param {string} name
 */
export function playerLink(player, name) {
  const year = askedYear();
  const href = `/players/${player}${year ? `?${new URLSearchParams({ year })}` : ""}`;
  return h("bdi", {}, isDealer ? h("a", { href, "data-key": `player${player}` }, name) : name);
}

/**
 * A name, and any others that its owner has gone by.
 * @param {{ player: number, name: string, formerly: string[] }} person
 */
export const named = ({ player, name, formerly }) => [
  playerLink(player, name),
  formerly.length > 0 && h("span", { class: "quiet" }, ` was ${formerly.join(", ")}`),
];

/**
 * @param {Standing[]} ledger
 * @param {Stakes} stakes
 */
export const showsPoints = (ledger, stakes) =>
  stakes.played_for === "points" || ledger.some((row) => row.points !== "0");

/**
 * @param {Standing} row
 * @param {Stakes} stakes
 */
export const cash = (row, { currency }) =>
  row.result === null
    ? h(
        "span",
        { class: "quiet" },
        `in for ${money(row.bought + row.staked, currency)}`,
        row.cashed > 0 && `, out ${money(row.cashed, currency)}`,
      )
    : gain(row.result, currency);

/**
 * How far a player is up, if that is known or the camera has an estimate of it.
 * @param {Standing} row
 */
export const profit = ({ result, estimate, cashed, bought }) =>
  result ?? (estimate && estimate.amount + cashed - bought);

/** @param {Standing[]} ledger */
export const byProfit = (ledger) => [...ledger].sort((a, b) => (profit(b) ?? 0) - (profit(a) ?? 0));

/**
 * The stack that the camera makes it, and how far up or down that is.
 * @param {Standing} row
 * @param {Stakes} stakes
 */
const estimated = (row, { currency }) =>
  row.estimate && [
    roughly(row.estimate.amount, currency, !row.estimate.sure),
    Boolean(profit(row)) && h("small", {}, " ", gain(profit(row) ?? 0, currency)),
  ];

/**
 * @param {Pick<DealerState, "ledger" | "stakes" | "has_money"> & { hand?: HandView }} state
 * @param {Children} footer
 */
export function standingsPanel({ ledger, stakes, has_money, hand }, ...footer) {
  const forPoints = hand?.for_points || showsPoints(ledger, stakes);
  const rows = byProfit(ledger).map((row) =>
    h(
      "li",
      { class: !has_money && row.points !== "0" && row.points === ledger[0].points && "leader" },
      h("span", { class: "name" }, playerLink(row.player, row.name)),
      forPoints && h("span", { class: "points" }, points(row.points)),
      has_money && h("span", { class: "cash" }, estimated(row, stakes) || cash(row, stakes)),
    ),
  );
  const amounts = ledger.some((row) => row.estimate) ? "Chip counts" : "Money";
  const title = !has_money ? "Points" : forPoints ? "Points and money" : amounts;
  const body = rows.length ? h("ol", { class: "standings" }, rows) : quietText("Nobody has played yet.");
  return h("section", { class: "panel stack", "aria-label": title }, h("h2", {}, title), body, footer);
}

/** @param {string} isoDate such as 2027-01-31 */
export const dateLabel = (isoDate) => day(new Date(`${isoDate}T12:00`).getTime() / 1000);

/** @param {SessionRow} sessionRow */
export function sessionLabel({ day: date, closed, simulated }) {
  const label = date ? `${dateLabel(date)}${closed ? "" : " (not over)"}` : closed ? "Nothing played" : "Tonight";
  return `${label}${simulated ? " (demo)" : ""}`;
}

/**
 * Each session's id and label. Sessions that share a date are numbered.
 * @param {SessionRow[]} sessions the newest first
 */
export function sessionChoices(sessions) {
  return sessions.map((session, n) => {
    const earlier = sessions.slice(n + 1).filter((other) => other.day && other.day === session.day).length;
    return { id: session.id, label: `${sessionLabel(session)}${earlier ? `, game ${earlier + 1}` : ""}` };
  });
}

/**
 * Who holds the high-hand prize, if there is one. It is in nobody's result while anyone has chips.
 * @param {Pick<DealerState, "high_hand" | "ledger" | "stakes">} state
 */
export function highHandLine({ high_hand: high, ledger, stakes }) {
  if (!high) return null;
  const [prize, holders] = [money(high.prize, stakes.currency), listing(high.holders)];
  return ledger.some((row) => row.holds_chips)
    ? quietText(`High hand so far, for the ${prize} prize: ${holders}, with ${high.name}.`)
    : quietText(`The results include the ${prize} high-hand prize, to ${holders} for ${high.name}.`);
}

/**
 * Offers the years, if there is more than one, beside every night together.
 * @param {number[]} played the latest first
 */
export function showYears(played) {
  const [select, asked] = [byId("year", HTMLSelectElement), Number(askedYear())];
  const years = [...new Set([...played, asked])].filter(Boolean).sort((a, b) => b - a);
  const options = years.map((year) => h("option", { selected: year === asked }, year));
  if (select.length !== options.length + 1) show(select, h("option", { value: "" }, "Every night"), options);
  select.hidden = years.length < 2 && !asked;
  select.onchange = () => location.assign(select.value ? `?year=${select.value}` : location.pathname);
}

/** @param {DealerLedger} state */
export function showSessions(state) {
  const choices = sessionChoices(state.sessions);
  const select = byId("session", HTMLSelectElement);
  if (select.dataset.drawn !== JSON.stringify(choices)) {
    select.dataset.drawn = JSON.stringify(choices);
    show(
      select,
      choices.map(({ id, label }) => h("option", { value: id, selected: id === state.session }, label)),
    );
  }
  select.onchange = () => location.assign(`?session=${select.value}`);
}
