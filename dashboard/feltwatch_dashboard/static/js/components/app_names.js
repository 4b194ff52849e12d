// The dialog for players' names in payment apps.

import { act } from "../lib/api.js";
import { h, quietText } from "../lib/dom.js";
import { labelled, openForm, selectField } from "./forms.js";
import { people } from "./payments.js";

/** @import { AppName, DealerLedger } from "../api.d.ts" */

/** @param {DealerLedger} state */
export function openAppNames(state) {
  const inDollars = state.stakes.currency.code === "USD";
  const rows = people(state).map(([player, name]) => {
    const saved = state.app_names[player];
    const apps = [...(inDollars || saved?.app === "Venmo" ? ["Venmo"] : []), "PayPal", "Revolut"];
    const plain = { autocapitalize: "none", autocomplete: "off", spellcheck: "false", maxlength: 200 };
    const options = apps.map((app) => [app, app]);
    return h(
      "div",
      { class: "fields house", role: "group", "aria-label": name },
      labelled(name, h("input", { name: `name-${player}`, value: saved?.name, placeholder: "@name", ...plain })),
      selectField("App", `app-${player}`, options, saved?.app),
    );
  });
  const about = quietText(
    "Give a player's name in Venmo, PayPal or Revolut, and whoever owes them gets a link with the amount filled in.",
    !inDollars && " Venmo takes only US dollars.",
  );
  openForm("Payment apps", "Save", [about, rows], (data, request) => {
    /** @type {Record<number, [AppName["app"], string]>} */
    const names = {};
    for (const [player] of people(state))
      names[player] = [/** @type {AppName["app"]} */ (data.get(`app-${player}`)), data.get(`name-${player}`) ?? ""];
    return act({ do: "app-names", names }, null, request);
  });
}
