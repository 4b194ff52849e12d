// Builds elements. Text only ever goes in as text nodes, so a player's name is never markup.

const SVG = "http://www.w3.org/2000/svg";

export const $ = (id) => document.getElementById(id);

export const isDealer = document.body.dataset.role === "dealer";

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((rule) => element.style.setProperty(...rule));
    else if (name === "class") element.setAttribute(name, nodes([value]).join(" "));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) => build(document.createElementNS(SVG, tag), attributes, children);

// Redraws a part of the page, keeping the keyboard on the control with the same data-key.
export function show(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...nodes(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

export function button(label, onclick, { key, ...attributes } = {}) {
  const hint = key && h("kbd", { "aria-hidden": "true" }, key);
  return h("button", { type: "button", onclick, "data-key": label, "aria-keyshortcuts": key, ...attributes }, label, hint);
}

export function checkbox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, "data-key": label, onchange: () => onchange(box.checked, box) });
  return h("label", { class: "row" }, box, label);
}

export function openDialog(title, ...content) {
  closeDialog();
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("header", {}, h("h2", {}, title), button("Close", closeDialog)),
    h("div", { class: "stack" }, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const closeDialog = () => document.querySelector("dialog[open]")?.close();

let toastTimer;
export function toast(message) {
  const element = $("toast");
  element.textContent = message;
  element.togglePopover(false); // shown afresh, to lie above any dialog
  element.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.togglePopover(false), 7000);
}

export const clock = (seconds) => new Date(seconds * 1000).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
export const day = (seconds) => new Date(seconds * 1000).toLocaleDateString([], { dateStyle: "medium" });

// The page may be redrawn between the halves of a double tap, and the second would then press a new button.
const DOUBLE_TAP_MS = 350;
let lastTap = { timeStamp: -Infinity };
addEventListener("click", (event) => {
  if (!event.detail) return;
  const near = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < 24;
  const second = (event.detail > 1 || event.pointerType === "touch") && near && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  if (second) (event.preventDefault(), event.stopPropagation());
  else if (event.target.closest("button:not([data-repeats])")) lastTap = event;
}, true);
