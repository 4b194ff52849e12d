// The host's panels for how the tab is settled, and for money beside the poker.

import { act } from "../lib/api.js";
import { button, buttonRow, checkbox, h } from "../lib/dom.js";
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
  return (
    (state.has_money || settlement.balances.length > 0) &&
    h(
      "section",
      { class: "panel stack", "aria-label": "How to settle" },
      h("h2", {}, "How to settle"),
      selectField("The bank is kept by", "banker", bankers, state.banker, (player) =>
        act({ do: "banker", player: Number(player), session }),
      ),
      checkbox("Everyone settles with the host, who keeps the bank", settlement.with_host, (on) =>
        act({ do: "settle-with-host", on, session }),
      ),
      h(
        "div",
        { class: "rounding-and-apps" },
        roundingField(state),
        stakes.currency.code && button("Payment apps", () => openAppNames(state)),
      ),
    )
  );
}

/** @param {DealerLedger} state */
export const extrasPanel = (state) =>
  (state.has_money || state.settlement.balances.length > 0) &&
  h(
    "section",
    { class: "panel stack", "aria-label": "Other money" },
    h("h2", {}, "Other money"),
    buttonRow(
      button("Shared cost", () => openExtra(state, "cost")),
      button("Side bet", () => openSideBet(state)),
      button("House fee", () => openExtra(state, "fee")),
      state.stakes.played_for === "cash" && button("Rake", () => openExtra(state, "rake")),
      button("Another payment", () => openPayment(state)),
    ),
  );
