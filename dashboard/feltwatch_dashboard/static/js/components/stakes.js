// The dialog that says what the night is played for.

import { act, ask } from "../lib/api.js";
import { checkbox, h, present, quietText, TABLE, toast } from "../lib/dom.js";
import { typed } from "../lib/money.js";
import { amountField, formValues, openForm, radioButtons, selectField, tick } from "./forms.js";

/** @import { SetStakes, Stakes } from "../api.d.ts" */

// The first is for points. The others are for cash, and differ in how much of each hand is entered.
export const WAYS_TO_PLAY = {
  points: ["Points only", "Each hand is worth a point."],
  nothing: ["Buy-ins only", "Enter buy-ins and cash-outs. The camera rules the showdowns."],
  pots: ["Split this pot", "The same, and Feltwatch cuts any pot that you enter."],
  actions: ["Every action", "Tap in each bet. Feltwatch keeps the pots and the stacks."],
};

/** @param {Stakes} stakes */
export const wayToPlay = (stakes) => (stakes.played_for === "points" ? "points" : stakes.entered);

const SHARED =
  "Changing the way to play, the currency, a point's worth or the high-hand prize gives them to every table.";
const LIMITS = [
  ["", "Each game's usual"],
  ["fixed", "Fixed-limit"],
  ["pot", "Pot-limit"],
  ["no", "No-limit (Omaha stays pot-limit)"],
];
const SWITCHES = /** @type {const} */ ([
  ["big_blind_ante", "The big blind alone pays the ante"],
  ["straddle", "Allow live straddles"],
  ["missed_blinds", "Missed blinds are posted, and the button or the small blind may be dead"],
  ["small_blind_as_big", "Before the flop, a pot raise counts the small blind as a big one"],
  ["antes_out", "Before the flop, a pot raise leaves the antes out"],
]);

const PRIZES = /** @type {const} */ ([
  [
    "seven_deuce",
    "7-2 bounty",
    "From each other player dealt in",
    "For winning a hand alone with a seven and a deuce, and showing them. It goes on the tab.",
  ],
  [
    "high_hand",
    "High-hand prize",
    "From each player",
    "The night's best hand at a showdown takes it. It goes on the tab.",
  ],
]);

/**
 * A switch, which asks for its amount once it is on.
 * @param {typeof PRIZES[number]} prize
 * @param {Stakes} stakes
 */
function prizeSwitch([name, title, label, about], stakes) {
  const field = amountField(label, name, typed(stakes[name] || null, stakes.currency));
  const details = h("fieldset", { class: "prize" }, field, quietText(about));
  /** @param {boolean} on */
  const turn = (on) => Object.assign(details, { hidden: !on, disabled: !on });
  const input = Object.assign(present(field.querySelector("input")), { required: true });
  turn(stakes[name] > 0);
  return [checkbox(title, stakes[name] > 0, (on) => turn(on) && on && input.focus()), details];
}

/** @param {{ stakes: Stakes, tables: number[] }} state */
export async function openStakes({ stakes, tables }) {
  const names = await ask("/api/currencies", {}, toast);
  if (!names) return;
  const currencies = Object.entries(names).map(([code, name]) => [code, code ? `${code}, ${name}` : name]);
  /**
   * @param {string} label
   * @param {"chip" | "point_value" | "small_blind" | "big_blind" | "ante"} name
   */
  const amount = (label, name) => amountField(label, name, typed(stakes[name], stakes.currency));
  const ways = radioButtons("entered", WAYS_TO_PLAY, wayToPlay(stakes), true);
  const betting = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "fields" },
      amount("Small blind", "small_blind"),
      amount("Big blind", "big_blind"),
      amount("Ante", "ante"),
    ),
    h(
      "div",
      { class: "fields" },
      selectField("Limit", "limit", LIMITS, stakes.limit),
      selectField(
        "Fixed-limit cap",
        "raises",
        [
          [3, "A bet and three raises"],
          [4, "A bet and four raises"],
        ],
        stakes.raises,
      ),
    ),
    SWITCHES.map(([name, label]) => tick(label, name, stakes[name])),
  );
  const content = [
    h("div", { class: "choices", role: "radiogroup", "aria-label": "How much to enter" }, ways),
    h(
      "div",
      { class: "fields" },
      selectField("Currency", "currency", currencies, stakes.currency.code),
      amount("Smallest chip", "chip"),
      amount("A point is worth", "point_value"),
    ),
    quietText(
      "Each other player in a hand pays its winner what a point is worth. A game with no betting is always for points.",
    ),
    PRIZES.map((prize) => prizeSwitch(prize, stakes)),
    betting,
    tables.length > 1 && quietText(`These are table ${TABLE}'s stakes. ${SHARED}`),
  ];
  const form = openForm("Stakes", "Save", content, (data, request) => {
    const switches = Object.fromEntries(SWITCHES.map(([name]) => [name, data.has(name)]));
    const choices = /** @type {Pick<SetStakes, "played_for" | "entered" | "limit" | "raises">} */ ({
      played_for: data.get("entered") === "points" ? "points" : "cash",
      entered: data.get("entered") === "points" ? "nothing" : data.get("entered"),
      limit: data.get("limit") || null,
      raises: Number(data.get("raises")),
    });
    return act({ do: "stakes", ...Object.fromEntries(data), ...switches, ...choices }, null, request);
  });
  const showBetting = () => betting.toggleAttribute("hidden", formValues(form).get("entered") !== "actions");
  form.addEventListener("change", showBetting);
  showBetting();
}
