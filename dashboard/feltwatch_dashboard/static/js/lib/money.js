// Writes amounts, which arrive as minor units. The server reads what is typed.

import { h } from "./dom.js";

/** @import { Currency } from "../api.d.ts" */

/**
 * @param {number} amount
 * @param {Currency} currency
 */
function digitsOf(amount, { digits }) {
  const text = String(Math.abs(amount)).padStart(digits + 1, "0");
  const [whole, decimals] = [text.slice(0, text.length - digits), text.slice(text.length - digits)];
  return [whole, Number(decimals) ? `.${decimals}` : ""];
}

/**
 * @param {number | null | undefined} amount
 * @param {Currency} currency
 */
export const typed = (amount, currency) => (amount == null ? "" : digitsOf(amount, currency).join(""));

/**
 * @param {number} amount
 * @param {Currency} currency
 */
export function money(amount, currency) {
  const [whole, decimals] = digitsOf(amount, currency);
  const gap = /\p{L}$/u.test(currency.symbol) ? "\u00a0" : "";
  return `${amount < 0 ? "−" : ""}${currency.symbol}${gap}${whole.replace(/\B(?=(\d{3})+$)/g, ",")}${decimals}`;
}

/**
 * @param {number} amount
 * @param {Currency} currency
 */
export function gain(amount, currency) {
  const tone = amount > 0 ? "up" : amount < 0 && "down";
  return h("span", { class: ["amount", tone] }, amount > 0 && "+", money(amount, currency));
}
