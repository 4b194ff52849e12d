// Fields, and the dialog that holds a form.

import { requestId } from "../lib/api.js";
import { button, h, hideToast, openDialog, within } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const labelled = (label, control) => h("label", { class: "field" }, h("span", { dir: "auto" }, label), control);

/**
 * @param {string} label
 * @param {string} name
 */
export const amountField = (label, name, value = "") =>
  labelled(label, h("input", { name, value, inputmode: "decimal", autocomplete: "off", maxlength: 200 }));

/**
 * @param {string} name
 * @param {Record<string, string[]>} options by value: a title, and a sentence that explains it
 * @param {string} chosen
 */
export const radioButtons = (name, options, chosen, focused = false) =>
  Object.entries(options).map(([value, [title, about]]) => {
    const checked = value === chosen;
    const input = h("input", { type: "radio", name, value, checked, autofocus: focused && checked });
    const text = h("span", {}, h("b", {}, title), h("span", { class: "quiet" }, about));
    return h("label", { class: "choice" }, input, text);
  });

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
  return labelled(label, select);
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
    hideToast(); // an earlier refusal would seem to be about this try
    if (await send(formValues(form), request)) dialog.close();
  });
  const first = within(form, "[autofocus]") ?? within(form, "input[inputmode]");
  first?.focus();
  if (first instanceof HTMLInputElement) first.select();
  return form;
}

/**
 * A button that says what it will do, and asks before it does it.
 * @param {string} label
 * @param {string} consequence
 * @param {() => Promise<boolean>} send says whether it went through
 */
export const confirmButton = (label, consequence, send, attributes = {}) =>
  button(label, () => openForm(`${label}?`, label, h("p", {}, consequence), send), attributes);
