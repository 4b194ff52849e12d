// The host's panel for how the tab is settled, and for money beside the poker.

import { act } from "../lib/api.js";
import { button, checkbox, h } from "../lib/dom.js";
import { money, typed } from "../lib/money.js";
import { openAppNames } from "./app_names.js";
import { openExtra, openSideBet } from "./extras.js";
import { selectField } from "./forms.js";
import { BANK, openPayment } from "./payments.js";

/** @import { DealerLedger } from "../api.d.ts" */

const ROUNDINGS = [0.5, 1, 5, 10, 50, 100]; // whole units of the currency

/** @param {DealerLedger} state */
function roundingField({ session, settlement: { rounding }, stakes: { currency } }) {
  const units = new Set([...ROUNDINGS.map((unit) => unit * 10 ** currency.digits), rounding]);
  const choices = [...units].filter((unit) => unit > 1).map((unit) => [typed(unit, currency), money(unit, currency)]);
  return selectField("Round to", "rounding", [["", "Exact"], ...choices], typed(rounding, currency), (unit) =>
    act({ do: "rounding", unit, session }),
  );
}

/** @param {DealerLedger} state */
export function settlingChoicesPanel(state) {
  const { session, stakes, settlement } = state;
  const bankers = [[BANK, "Someone not playing"], ...state.ledger.map((row) => [row.player, row.name])];
  /**
   * @param {string} label
   * @param {() => void} open
   */
  const link = (label, open) => button(label, open, { class: "link" });
  return (
    (state.has_money || settlement.balances.length > 0) &&
    h(
      "section",
      { class: "panel stack", "aria-label": "How to settle" },
      h("h2", {}, "How to settle"),
      h(
        "div",
        { class: "fields house" },
        selectField("The bank is kept by", "banker", bankers, state.banker, (player) =>
          act({ do: "banker", player: Number(player), session }),
        ),
        roundingField(state),
      ),
      checkbox("Everyone settles with the host, who keeps the bank", settlement.with_host, (on) =>
        act({ do: "settle-with-host", on, session }),
      ),
      stakes.currency.code && link("Payment apps: Venmo, PayPal, Revolut", () => openAppNames(state)),
      h("h2", {}, "Add to the ledger"),
      h(
        "div",
        { class: "links" },
        link("Side bet", () => openSideBet(state)),
        link("Shared cost", () => openExtra(state, "cost")),
        link("House fee", () => openExtra(state, "fee")),
        stakes.played_for === "cash" && link("Rake", () => openExtra(state, "rake")),
        link("Another payment", () => openPayment(state)),
      ),
    )
  );
}
