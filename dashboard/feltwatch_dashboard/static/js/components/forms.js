// Fields, and the dialog that holds a form.

import { requestId } from "../lib/api.js";
import { h, openDialog, within } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {string} label
 * @param {string} name
 */
export function amountField(label, name, value = "") {
  const input = h("input", { name, value, inputmode: "decimal", autocomplete: "off", maxlength: 200 });
  return h("label", { class: "field" }, h("span", { dir: "auto" }, label), input);
}

/**
 * @param {string} label
 * @param {string | number} name
 * @param {(string | number)[][]} options the value and text of each
 * @param {string | number | null} [chosen]
 * @param {(value: string) => unknown} [onChoice]
 */
export function selectField(label, name, options, chosen, onChoice) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: String(value) === String(chosen ?? "") }, text),
  );
  const select = h("select", { name, "aria-label": label }, items);
  select.addEventListener("change", () => onChoice?.(select.value));
  return h("label", { class: "field" }, h("span", {}, label), select);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {boolean} checked
 * @param {number} [value]
 */
export const tick = (label, name, checked, value) =>
  h("label", { class: "row" }, h("input", { type: "checkbox", name, checked, value }), h("bdi", {}, label));

/**
 * What a form holds. No form here takes a file, so it is all text.
 * @param {HTMLFormElement} form
 */
export const formValues = (form) =>
  new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/**
 * Opens a form in a dialog. A refusal leaves it as typed, and sending it twice counts once.
 * @param {string} title
 * @param {string | null} verb on its button
 * @param {Child} content
 * @param {(data: URLSearchParams, request: string) => Promise<boolean> | boolean} send says whether it went through
 */
export function openForm(title, verb, content, send) {
  const request = requestId();
  const form = h("form", { class: "stack" }, content, verb && h("button", { class: "primary" }, verb));
  const dialog = openDialog(title, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await send(formValues(form), request)) dialog.close();
  });
  const first = within(form, "[autofocus]") ?? within(form, "input[inputmode]");
  first?.focus();
  if (first instanceof HTMLInputElement) first.select();
  return form;
}
