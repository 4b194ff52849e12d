// Writes amounts, and builds the forms that ask for them. The server reads what is typed.

import { requestId } from "./api.js";
import { closeDialog, h, openDialog } from "./dom.js";

function digitsOf(amount, { digits }) {
  const text = String(Math.abs(amount)).padStart(digits + 1, "0");
  const [whole, decimals] = [text.slice(0, text.length - digits), text.slice(text.length - digits)];
  return [whole, Number(decimals) ? `.${decimals}` : ""];
}

export const typed = (amount, currency) => (amount == null ? "" : digitsOf(amount, currency).join(""));

export function money(amount, currency) {
  const [whole, decimals] = digitsOf(amount, currency);
  const gap = /\p{L}$/u.test(currency.symbol) ? "\u00a0" : "";
  return `${amount < 0 ? "−" : ""}${currency.symbol}${gap}${whole.replace(/\B(?=(\d{3})+$)/g, ",")}${decimals}`;
}

export function gain(amount, currency) {
  const tone = amount > 0 ? "up" : amount < 0 && "down";
  return h("span", { class: ["amount", tone] }, amount > 0 && "+", money(amount, currency));
}

export function amountField(label, name, value = "", attributes = {}) {
  const input = h("input", { name, value, inputmode: "decimal", autocomplete: "off", maxlength: 30, ...attributes });
  return h("label", { class: "field" }, h("span", { dir: "auto" }, label), input);
}

export function selectField(label, name, options, chosen) {
  const items = options.map(([value, text]) => h("option", { value, selected: String(value) === String(chosen ?? "") }, text));
  return h("label", { class: "field" }, h("span", {}, label), h("select", { name, "aria-label": label }, items));
}

export const tick = (label, name, checked, value) =>
  h("label", { class: "row" }, h("input", { type: "checkbox", name, checked, value }), h("bdi", {}, label));

// `send` resolves to whether it went through; a refusal leaves the form as typed. Sending it twice counts once.
export function openForm(title, verb, content, send) {
  const request = requestId();
  const submit = async (event) => {
    event.preventDefault();
    if (await send(new FormData(form), request)) dialog.close();
  };
  const form = h("form", { class: "stack", onsubmit: submit }, content, verb && h("button", { class: "primary" }, verb));
  closeDialog();
  const dialog = openDialog(title, form);
  const first = form.querySelector("[autofocus]") ?? form.querySelector("input[inputmode]");
  first?.focus();
  first?.select?.();
  return form;
}
