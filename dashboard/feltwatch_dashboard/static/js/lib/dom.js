// Builds elements. Text only ever goes in as text nodes, so a player's name is never markup.

/** @typedef {Node | string | number | boolean | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, unknown>} Attributes */

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MS = 7000; // long enough to read a refusal twice

/**
 * The value, which the caller knows to be there.
 * @template Value
 * @param {Value | null | undefined} value
 */
export function present(value) {
  if (value == null) throw new Error("something that the page relies on is missing");
  return value;
}

/** @param {string} id */
export const $ = (id) => present(document.getElementById(id));

/**
 * The element with this id, which is of this kind.
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  return present(element instanceof kind ? element : null);
}

// Every table but the first has all its addresses under a root of its own, such as /tables/2.
export const TABLE_ROOT = /^\/tables\/\d+/.exec(location.pathname)?.[0] ?? "";
export const TABLE = Number(TABLE_ROOT.split("/")[2] ?? 1);

export const isDealer = document.body.dataset.role === "dealer";

const DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}]"; // of a right-to-left script
const RIGHT_TO_LEFT = new RegExp(`${LETTER}(?:(?:[-' ]|\\u200c|\\u200d)*${LETTER})*`, "gu");

/**
 * Text whose order no name in it can change: right-to-left words are isolated, and overrides dropped.
 * @param {string} text
 */
export const isolated = (text) => text.replace(DIRECTION_MARKS, "").replace(RIGHT_TO_LEFT, "\u2068$&\u2069");

/**
 * Flattens nested children, and drops those that a condition left out.
 * @param {unknown[]} children
 */
const nodes = (children) =>
  children
    .flat(Infinity)
    .flatMap((child) => (child instanceof Node ? child : child || child === 0 ? isolated(String(child)) : []));

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Children} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name === "style") for (const rule of Object.entries(value ?? {})) element.style.setProperty(...rule);
    else if (name === "class") element.setAttribute(name, nodes([value]).join(" "));
    else if (["href", "src"].includes(name) && String(value).startsWith("/"))
      element.setAttribute(name, TABLE_ROOT + value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

/** @param {Children} text */
export const quietText = (...text) => h("p", { class: "quiet" }, text);

/** @param {Children} buttons */
export const buttonRow = (...buttons) => h("div", { class: "buttons" }, buttons);

/**
 * @param {string} title
 * @param {Children} content
 */
export const titledPanel = (title, ...content) => h("section", { class: "panel stack" }, h("h2", {}, title), content);

/**
 * The first element inside `parent` that the selector matches.
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const within = (parent, selector) => parent.querySelector(selector);

/**
 * Redraws a part of the page, keeping the keyboard on the control with the same data-key.
 * @param {Element} parent
 * @param {Children} children
 */
export function show(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  if (key) within(parent, `[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes & { key?: string }} attributes `key` is its keyboard shortcut
 */
export function button(label, onclick, { key, ...attributes } = {}) {
  const hint = key && h("kbd", { "aria-hidden": "true" }, key);
  const all = { type: "button", onclick: () => onclick(), "data-key": label, "aria-keyshortcuts": key, ...attributes };
  return h("button", all, label, hint);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(on: boolean, box: HTMLInputElement) => unknown} onchange
 */
export function checkbox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, "data-key": label });
  box.addEventListener("change", () => onchange(box.checked, box));
  return h("label", { class: "row" }, box, label);
}

/**
 * Puts an element at fractions of its parent's width and height.
 * @param {HTMLElement} element
 * @param {number} x
 * @param {number} y
 */
export function placeAt(element, x, y) {
  Object.assign(element.style, { left: `${x * 100}%`, top: `${y * 100}%` });
  return element;
}

/** @returns {HTMLDialogElement | null} */
export const openedDialog = () => document.querySelector("dialog[open]");

export const closeDialog = () => openedDialog()?.close();

/**
 * @param {string} title
 * @param {Children} content
 */
export function openDialog(title, ...content) {
  closeDialog();
  const header = h("header", {}, h("h2", {}, title), button("Close", closeDialog));
  const dialog = h("dialog", { "aria-label": title }, header, h("div", { class: "stack" }, content));
  dialog.addEventListener("close", () => {
    document.body.append(...dialog.querySelectorAll("#toast"));
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A button in a dialog, which closes it before it acts.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function dialogButton(label, action, attributes = {}) {
  const closeAndAct = () => {
    closeDialog();
    action();
  };
  return button(label, closeAndAct, attributes);
}

/** @param {string} refusal */
export const sentence = (refusal) => refusal[0].toUpperCase() + refusal.slice(1);

let toastTimer = 0;

export const hideToast = () => $("toast").toggleAttribute("hidden", true);

/** @param {string} message */
export function toast(message) {
  const element = $("toast");
  element.textContent = isolated(message);
  element.hidden = false;
  (openedDialog() ?? document.body).append(element); // nothing outside a dialog can lie above it
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, TOAST_MS);
}

/**
 * The clipboard's newer interface is missing from pages that come over plain HTTP.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function copy(field) {
  field.select();
  toast(document.execCommand("copy") ? "Copied." : "Copy the selected text.");
}

/** @param {number} seconds */
export const clock = (seconds) =>
  new Date(seconds * 1000).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });

/** @param {number} seconds */
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {number} seconds */
export const day = (seconds) => new Date(seconds * 1000).toLocaleDateString([], { dateStyle: "medium" });

/**
 * A time, with its date unless that is the same as another's.
 * @param {number} seconds
 * @param {number} since
 */
export const dated = (seconds, since, time = clock(seconds)) =>
  day(seconds) === day(since) ? time : `${day(seconds)}, ${time}`;

// The page may be redrawn between the halves of a double tap, and the second would then press a new button.
const DOUBLE_TAP_MS = 500; // what Windows and macOS allow by default
const DOUBLE_TAP_PIXELS = 24; // about half a fingertip
let lastTap = { timeStamp: -Infinity, clientX: 0, clientY: 0, key: "" };
let byFinger = false; // from the press, since older iPhones do not say it of the click, or call it a mouse's

/** @param {MouseEvent} event */
function dropSecondTap(event) {
  if (!event.detail) return;
  const { timeStamp, clientX, clientY } = event;
  const pressed = event.target instanceof Element ? event.target.closest("button") : null;
  const key = pressed?.dataset.key ?? pressed?.textContent ?? "";
  const near = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP_PIXELS;
  const soon = timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  const unmeant = event.detail > 1 || byFinger || (pressed && key !== lastTap.key);
  if (near && soon && unmeant) {
    event.preventDefault();
    event.stopPropagation();
  } else if (pressed && !("repeats" in pressed.dataset)) lastTap = { timeStamp, clientX, clientY, key };
}

/** @param {PointerEvent} event */
function notePointer(event) {
  byFinger = event.pointerType === "touch";
}

addEventListener("pointerdown", notePointer, true);
addEventListener("click", dropSecondTap, true);
