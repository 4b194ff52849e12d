// The Phones page: the switch, the code, and the phones that are remembered.

import { confirmButton } from "../components/forms.js";
import { phonesPanel, renewButton } from "../components/invitation.js";
import { ask, post, showTables } from "../lib/api.js";
import { $, checkbox, day, h, quietText, show } from "../lib/dom.js";

/** @import { KnownPhone, PhonesView } from "../api.d.ts" */

/**
 * @param {Promise<boolean>} sending
 * @returns {Promise<boolean>} whether it went through
 */
async function redrawAfter(sending) {
  const done = await sending;
  await refresh();
  return done;
}

/** @param {KnownPhone} known */
function row({ id: phone, name, deals, confirmed }) {
  const title = name ?? "A dealer's screen";
  /**
   * @param {boolean} deals
   * @param {HTMLInputElement} box
   */
  const letDeal = async (deals, box) => {
    if (!(await redrawAfter(post("/api/phones/deals", { phone, deals })))) box.checked = !deals;
  };
  const dealing = checkbox("Can deal", deals, letDeal);
  dealing.querySelector("input")?.setAttribute("data-key", phone);
  const forget = () => redrawAfter(post("/api/phones/forget", { phone }));
  const consequence = `${name ? `${name}'s phone` : "That screen"} will have to ask again before it can do more than watch.`;
  return h(
    "li",
    { "aria-label": title },
    h("div", {}, h("b", {}, title), quietText(`Since ${day(confirmed)}`)),
    name && dealing,
    confirmButton("Forget", consequence, forget, { "aria-label": `Forget: ${title}` }),
  );
}

/** @param {PhonesView} view */
function draw({ on, known }) {
  const byName = [...known].sort((one, other) => (one.name ?? "").localeCompare(other.name ?? ""));
  const about = known.length
    ? "A phone that can deal can do all that this computer can, money included."
    : "None yet. A player scans the code and taps “This is me”, and you confirm it.";
  show($("known-phones"), byName.map(row), h("li", { class: "quiet" }, about));
  const consequence = "Whoever is only watching will have to scan the new code. Remembered phones carry on.";
  show($("new-code"), on && renewButton("Change the code", "viewer", consequence, refresh));
}

const refresh = phonesPanel($("phones-panel"), draw);
showTables((await ask("/api/state"))?.tables ?? []);
