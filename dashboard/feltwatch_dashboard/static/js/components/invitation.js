// How phones get in: the host's switch, the one code, and the question that each player's phone puts to the host.

import { ask, post, sleep } from "../lib/api.js";
import { button, buttonRow, copy, h, quietText, show } from "../lib/dom.js";
import { confirmButton, selectField } from "./forms.js";

/** @import { DealerState, PhoneRequest, PhonesView, RenewKeyRequest } from "../api.d.ts" */

const ASK_EVERY_MS = 1000; // only while the switch is on screen; a change of network reaches no page's state

/**
 * The host's choice among this machine's addresses is kept for every page.
 * @param {{ roots: string[] }} known
 */
export const chosenRoot = ({ roots }) => roots.find((root) => root === localStorage.getItem("root")) ?? roots[0];

/**
 * Draws only what has changed, so that a button is never replaced under a finger.
 * @param {HTMLElement} element
 * @param {unknown} value
 * @param {() => import("../lib/dom.js").Child} content
 */
function showIfChanged(element, value, content) {
  if (element.dataset.drawn === JSON.stringify(value)) return;
  element.dataset.drawn = JSON.stringify(value);
  show(element, content());
}

/**
 * @param {PhoneRequest} request
 * @param {() => unknown} then
 */
function question({ id, number, name, is_new: isNew, deals, replaces }, then) {
  /** @param {boolean} confirm */
  const answer = (confirm) => post("/api/phones/answer", { phone: id, confirm }).then(then);
  const claim = name ? `A phone says it is ${name}${deals ? ", and asks to deal" : ""}.` : "A phone asks to deal.";
  const notes = [
    isNew && " That is a new name.",
    replaces && ` It would replace the phone that ${name} has now.`,
    deals && " It could then do all that you can, money included.",
  ];
  return h(
    "section",
    { class: "phone-request", "aria-label": claim },
    h("div", {}, h("b", {}, claim), quietText("Check that it shows ", h("b", {}, number), ".", notes)),
    buttonRow(
      button(deals ? "Let it deal" : "Confirm", () => answer(true), { class: "primary", "data-key": `confirm-${id}` }),
      button("Refuse", () => answer(false), { "data-key": `refuse-${id}` }),
    ),
  );
}

/**
 * Asks the host about each phone that is waiting, and is empty while there is none. It asks the server nothing:
 * call the function that it returns with each state that the page is sent.
 * @param {HTMLElement} element
 * @param {() => unknown} onAnswer
 */
export function phoneRequests(element, onAnswer = () => {}) {
  element.classList.add("stack");
  element.setAttribute("aria-live", "polite");
  return (/** @type {Pick<DealerState, "phone_requests">} */ { phone_requests: requests }) =>
    showIfChanged(element, requests, () => requests.map((request) => question(request, onAnswer)));
}

/** @param {string} root */
const asTyped = (root) => root.replace("http://", "");

/** @param {PhonesView} view */
function theCode(view) {
  if (!view.roots.length) return h("p", { class: "trouble" }, "This computer is on no network. Join the Wi-Fi.");
  const root = chosenRoot(view);
  const src = `/api/phones/code.svg?${new URLSearchParams({ root, drawn: view.code })}`;
  return h(
    "div",
    { class: "invitation" },
    h("img", { class: "qr", src, alt: "QR code for everyone's phone" }),
    h(
      "div",
      { class: "stack" },
      h("p", {}, h("b", {}, "Everyone scans this code,"), " and can watch at once."),
      h("p", {}, "A player then taps “This is me”, and you confirm it here. To deal from your phone, do the same."),
      quietText("Or open ", h("b", {}, asTyped(root)), " and type ", h("b", { class: "code" }, view.code)),
    ),
  );
}

/**
 * @param {PhonesView} view
 * @param {() => unknown} onChoice
 */
function connectionHelp(view, onChoice) {
  const addresses = view.roots.map((root) => [root, asTyped(root)]);
  const chooser = selectField(
    "Try another of this computer's addresses",
    "root",
    addresses,
    chosenRoot(view),
    (root) => {
      localStorage.setItem("root", root);
      onChoice();
    },
  );
  return h(
    "details",
    {},
    h("summary", {}, "If a phone cannot connect"),
    h(
      "div",
      { class: "stack" },
      quietText("It must be on the same Wi-Fi as this computer. A guest Wi-Fi keeps devices apart."),
      quietText("If this computer asks whether Python may accept connections, allow it on private networks."),
      view.roots.length > 1 && chooser,
    ),
  );
}

/**
 * The switch and, while it is on, the code and any phone that is waiting. It keeps itself up to date until the element
 * is taken off the page. Returns a function that brings it up to date at once.
 * @param {HTMLElement} element
 * @param {(view: PhonesView) => void} onChange
 */
export function phonesPanel(element, onChange = () => {}) {
  const box = h("input", { type: "checkbox", role: "switch", disabled: true });
  const [about, trouble, code, requests, help] = [quietText(), h("div"), h("div"), h("div"), h("div")];
  const showRequests = phoneRequests(requests, refresh);
  let [drawn, asked, isSwitching] = ["", 0, false];

  async function refresh() {
    const asking = ++asked;
    const view = await ask("/api/phones");
    if (!view || asking !== asked || isSwitching) return; // an old answer would flick the switch back
    Object.assign(box, { checked: view.on, disabled: !view.can_switch });
    const { on, problem, roots } = view;
    showIfChanged(about, [on, view.can_switch], () => [
      on ? "On, for anyone on this Wi-Fi who has the code." : "Off. Turn them on to let players watch and bet.",
      !view.can_switch && " The switch is on the laptop.",
    ]);
    showIfChanged(trouble, problem, () => problem && h("p", { class: "trouble" }, problem));
    showIfChanged(code, [on, chosenRoot(view), view.code], () => on && theCode(view));
    showIfChanged(help, roots, () => roots.length > 0 && connectionHelp(view, refresh));
    showRequests({ phone_requests: view.requests });
    if (drawn !== JSON.stringify(view)) onChange(view);
    drawn = JSON.stringify(view);
  }

  async function keepUpToDate() {
    await refresh();
    for (let wasShown = false; element.isConnected || !wasShown; await sleep(ASK_EVERY_MS)) {
      if (wasShown && !document.hidden && element.offsetParent) await refresh();
      wasShown ||= element.isConnected;
    }
  }

  box.addEventListener("change", async () => {
    isSwitching = true;
    await post("/api/phones", { on: box.checked });
    isSwitching = false;
    refresh();
  });
  const label = h("label", { class: "phones-switch" }, box, "Players' phones");
  show(element, h("div", { class: "stack" }, h("div", {}, label, about), trouble, code, requests, help));
  keepUpToDate();
  return refresh;
}

/**
 * @param {string} label
 * @param {RenewKeyRequest["renew"]} role
 * @param {string} consequence
 * @param {() => void} then
 */
export function renewButton(label, role, consequence, then) {
  const renew = async () => {
    const renewed = await post("/api/keys", { renew: role });
    if (renewed) then();
    return renewed;
  };
  return confirmButton(label, consequence, renew);
}

/**
 * @param {string} label
 * @param {string} value
 */
export function copyField(label, value) {
  const input = h("input", { value, readonly: true, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  return h(
    "div",
    { class: "row" },
    h("span", { class: "quiet" }, label),
    input,
    button("Copy", () => copy(input), { "aria-label": `Copy: ${label}` }),
  );
}
