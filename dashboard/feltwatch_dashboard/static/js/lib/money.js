// Writes amounts, which arrive as minor units, in the browser's notation. The server reads what is typed.

import { h } from "./dom.js";

/** @import { Currency, HandView } from "../api.d.ts" */

// The pages are in English, so the digits are Latin in every locale.
const NUMBERS = new Intl.NumberFormat(undefined, { numberingSystem: "latn" });

export const decimalComma = NUMBERS.format(1.5).includes(",");

/**
 * The parts of a price of one dollar, which show where the locale puts a symbol.
 * @param {"narrowSymbol" | "code"} currencyDisplay
 */
const priceLayout = (currencyDisplay) =>
  new Intl.NumberFormat(undefined, {
    style: "currency",
    currency: "USD",
    currencyDisplay,
    minimumFractionDigits: 0,
  }).formatToParts(1);
const [WITH_SIGN, WITH_LETTERS] = [priceLayout("narrowSymbol"), priceLayout("code")];

/**
 * The whole units and the decimals, as text, so that no digit is lost to floating point.
 * @param {number} amount
 * @param {number} digits
 */
function digitsOf(amount, digits) {
  const text = String(Math.abs(amount)).padStart(digits + 1, "0");
  return [text.slice(0, text.length - digits), text.slice(text.length - digits)];
}

/**
 * @param {string} whole
 * @param {string} decimals
 */
function ungrouped(whole, decimals) {
  if (!Number(decimals)) return whole;
  if (!decimalComma) return `${whole}.${decimals}`;
  // The server would ask whether 1,255 has decimals or thousands, but 1,2550 can only have decimals.
  return `${whole},${decimals}`.replace(/^[1-9]\d{0,2},\d{3}$/, (unclear) => `${unclear}0`);
}

/**
 * An amount for a field, which the server reads back exactly.
 * @param {number | null | undefined} amount
 * @param {Currency} currency
 */
export function typed(amount, { digits }) {
  if (amount == null) return "";
  const [whole, decimals] = digitsOf(amount, digits);
  return ungrouped(whole, decimals);
}

/**
 * @param {number} amount
 * @param {Pick<Currency, "symbol" | "digits">} currency
 */
export function money(amount, { symbol, digits }) {
  const [whole, decimals] = digitsOf(amount, digits);
  const grouped = NUMBERS.format(BigInt(whole));
  // Where there are three decimals, the server reads 1.200 as 1.2, so a thousand and more must be 1.200,000.
  const hasDecimals = Number(decimals) > 0 || (digits === 3 && grouped.includes("."));
  const number = hasDecimals ? `${grouped}${decimalComma ? "," : "."}${decimals}` : grouped;
  const price = (/\p{L}$/u.test(symbol) ? WITH_LETTERS : WITH_SIGN).map(({ type, value }) => {
    if (type === "integer") return number;
    if (type === "currency") return symbol; // the server's own, which it reads back
    return value.replace(/\p{Cf}/gu, ""); // a space, less any marks for a right-to-left page
  });
  return `${amount < 0 ? "−" : ""}${symbol ? price.join("") : number}`;
}

/**
 * An amount that the camera counted, which may be only about right.
 * @param {number} amount
 * @param {Currency} currency
 * @param {boolean} isAbout
 */
export const roughly = (amount, currency, isAbout) => `${isAbout ? "about " : ""}${money(amount, currency)}`;

/**
 * @param {number} amount
 * @param {Currency} currency
 */
export function gain(amount, currency) {
  const tone = amount > 0 ? "up" : amount < 0 && "down";
  return h("span", { class: ["amount", tone] }, amount > 0 && "+", money(amount, currency));
}

// What `Currency.write` gives: any currency's symbol or none, and a number in English notation.
const SYMBOL = /[A-Z]{0,2}\p{Sc}|Cg\.|(?:F\u202f)?[A-Z]{3,4}(?=\u00a0)/u.source;
const NUMBER = /(?<whole>\d{1,3}(?:,\d{3})*)(?:\.(?<decimals>\d{2,3}))?(?![\p{L}\d]|[.,]\d)/u.source;
const AMOUNT = `(?<![\\p{L}\\p{Sc}\\d.,])(?:(?<symbol>${SYMBOL})\u00a0?)?${NUMBER}`;
// What a refusal from `Currency.read` suggests typing, and what it quotes as having been typed.
const SUGGESTION = /(?<=write it as |could mean \d+ or )(?<suggested>\d+\.\d+)/.source;
const QUOTATION = /(?<=, )(?:'.*'|".*")(?=, )/.source;
const LINK = /\b(?:[a-z]+:\/\/|www\.)\S+/.source;

/** @param {string} name */
const hasAnAmountInIt = (name) => new RegExp(AMOUNT, "u").test(name) && !new RegExp(`^${AMOUNT}$`, "u").test(name);

/** @param {string} text */
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/**
 * Every currency with three decimals has its code for a symbol.
 * @param {string} symbol
 */
const hasThreeDecimals = (symbol) =>
  /^[A-Z]{3}$/.test(symbol) &&
  new Intl.NumberFormat("en", { style: "currency", currency: symbol }).resolvedOptions().maximumFractionDigits === 3;

/**
 * A sentence from the server, with its amounts in the browser's notation. Never give it text that a page wrote.
 * @param {string} text
 * @param {Currency | null} currency with none, amounts in any currency are rewritten
 * @param {string[]} names to be left alone, even if part of one looks like an amount
 */
export function localised(text, currency = null, names = []) {
  const kept = [LINK, QUOTATION, ...names.filter(hasAnAmountInIt).map((name) => `${escaped(name)}(?![.,]?\\d)`)];
  return text.replace(new RegExp([...kept, SUGGESTION, AMOUNT].join("|"), "gu"), (found, ...rest) => {
    const { suggested, symbol = "", whole, decimals = "" } = rest.at(-1);
    if (suggested) return ungrouped(.../** @type {[string, string]} */ (suggested.split(".")));
    const isAmount = whole && (symbol || (whole.includes(",") && !decimals));
    if (!isAmount || (currency && symbol !== currency.symbol)) return found;
    const digits = decimals.length || (hasThreeDecimals(symbol) ? 3 : 0);
    return money(Number(whole.replaceAll(",", "") + decimals.padEnd(digits, "0")), { symbol, digits });
  });
}

/**
 * The same, for a sentence about one hand.
 * @param {string} text
 * @param {Pick<HandView, "stakes" | "seats">} hand
 */
export function localisedFor(text, { stakes, seats }) {
  const names = seats.map((seat) => seat.name);
  return localised(text, stakes.currency, names);
}

/**
 * A hand's limit and blinds, or only the blinds until the camera has seen them posted.
 * @param {HandView} hand
 */
export function stakesText(hand) {
  const { counts_bets: isCounted, small_blind: small, big_blind: big, currency } = hand.stakes;
  if (hand.betting) return localisedFor(hand.betting.name, hand);
  const hasBlinds = isCounted && !hand.for_points && !hand.game.button_blind;
  return hasBlinds ? `Blinds ${money(small, currency)}/${money(big, currency)}` : "";
}
