// The standings, and the choice of session.

import { byId, clock, day, h, isDealer, quietText, show } from "../lib/dom.js";
import { gain, money } from "../lib/money.js";

/** @import { DealerLedger, DealerState, SessionRow, Stakes, Standing } from "../api.d.ts" */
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

/**
 * A name, and any others that its owner has gone by.
 * @param {{ name: string, formerly: string[] }} person
 */
export const named = ({ name, formerly }) => [
  h("bdi", {}, name),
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
        `in for ${money(row.bought, currency)}`,
        row.cashed > 0 && `, out ${money(row.cashed, currency)}`,
      )
    : gain(row.result, currency);

/**
 * @param {Pick<DealerState, "ledger" | "stakes" | "has_money">} state
 * @param {Children} footer
 */
export function standingsPanel({ ledger, stakes, has_money }, ...footer) {
  const forPoints = showsPoints(ledger, stakes);
  const rows = ledger.map((row) =>
    h(
      "li",
      { class: !has_money && row.points !== "0" && row.points === ledger[0].points && "leader" },
      h("span", { class: "name", dir: "auto" }, row.name),
      forPoints && h("span", { class: "points" }, points(row.points)),
      has_money && h("span", { class: "cash" }, cash(row, stakes)),
    ),
  );
  const title = !has_money ? "Points" : forPoints ? "Points and money" : "Money";
  const body = rows.length ? h("ol", { class: "standings" }, rows) : quietText("Nobody has played yet.");
  return h("section", { class: "panel stack", "aria-label": title }, h("h2", {}, title), body, footer);
}

/** @param {SessionRow} sessionRow */
export const sessionLabel = ({ started, closed, simulated }) =>
  `${day(started)}, ${clock(started)}${closed ? "" : " (open)"}${simulated ? " (demo)" : ""}`;

/** @param {DealerLedger} state */
export function showSessions(state) {
  /** @param {SessionRow} session */
  const option = (session) =>
    h("option", { value: session.id, selected: session.id === state.session }, sessionLabel(session));
  const select = byId("session", HTMLSelectElement);
  if (select.length !== state.sessions.length) show(select, state.sessions.map(option));
  select.onchange = () => location.assign(`?session=${select.value}`);
}
