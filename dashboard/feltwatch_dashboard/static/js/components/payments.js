// The list of who pays whom, and the dialogs that enter a payment.

import { act, ask, requestId } from "../lib/api.js";
import {
  button,
  buttonRow,
  closeDialog,
  dialogButton,
  h,
  isDealer,
  openDialog,
  quietText,
  toast,
  within,
} from "../lib/dom.js";
import { gain, localised, money } from "../lib/money.js";
import { amountField, openForm, selectField } from "./forms.js";

/** @import { PaymentView, PublicLedger } from "../api.d.ts" */

export const BANK = 0; // stands where a player's id would

/**
 * Everyone in the session or on the tab.
 * @param {PublicLedger} state
 * @returns {[number, string][]}
 */
export function people({ ledger, settlement }) {
  const named = new Map(ledger.map((row) => [row.player, row.name]));
  for (const { party, name } of settlement.balances) if (party !== BANK) named.set(party, name);
  return [...named];
}

/**
 * The server's words about the tab, with amounts as this browser writes them.
 * @param {string} text
 * @param {PublicLedger} state
 */
export const inOwnNotation = (text, state) =>
  localised(
    text,
    state.stakes.currency,
    people(state).map(([, name]) => name),
  );

/**
 * @param {PublicLedger} state
 * @param {PaymentView} [line] the one on the list that this is a part of
 * @param {() => unknown} [after]
 */
function openPayment(state, line, after) {
  const { balances, payments } = state.settlement;
  const hasBank = state.banker === BANK || balances.some(({ party }) => party === BANK);
  const choices = [...(hasBank ? [[BANK, "The bank"]] : []), ...people(state)];
  const next = payments.find((payment) => !payment.paid);
  const content = line
    ? [h("p", {}, sentenceOf(line, state), "."), amountField("How much of that was paid", "amount")]
    : h(
        "div",
        { class: "fields" },
        selectField("From", "payer", choices, next?.payer),
        selectField("To", "payee", choices, next?.payee),
        amountField("Amount", "amount"),
      );
  openForm(line ? "A part payment" : "Another payment", "It was paid", content, async (data, request) => {
    const who = { payer: Number(line?.payer ?? data.get("payer")), payee: Number(line?.payee ?? data.get("payee")) };
    const amount = data.get("amount") ?? "";
    const done = await act({ do: "payment", ...who, amount, session: state.session }, null, request);
    if (done) await after?.();
    return done;
  });
}

/**
 * @param {PaymentView} payment
 * @param {PublicLedger} state
 */
const sentenceOf = ({ payer, payer_name: from, payee_name: to, amount }, { stakes }) => [
  h("bdi", {}, payer === BANK ? "The bank" : from),
  " pays ",
  h("bdi", {}, to),
  " ",
  h("b", {}, money(amount, stakes.currency)),
];

/**
 * @param {PublicLedger} state
 * @param {[number, number] | null} parties
 */
const tickOff = ({ session, settlement }, parties, request = requestId()) =>
  act({ do: "paid", plan: settlement.plan ?? "", parties, session }, null, request);

/**
 * A payment that is ticked keeps its place and its height, so that the next one never slides under the finger.
 * @param {PublicLedger} state
 * @param {PaymentView[]} payments
 * @param {() => unknown} [after] called once one has been paid
 */
function paymentLines(state, payments, after) {
  /** @param {PaymentView} payment */
  const line = (payment) => {
    const { payer, payee, payer_name: from, payee_name: to, paid, part_paid: part, app, link } = payment;
    /** @param {string} label */
    const named = (label) => ({ "aria-label": `${label}: ${from} to ${to}`, "data-key": `${label}-${payer}-${payee}` });
    const notes = [
      link && h("a", { href: link, target: "_blank", rel: "noreferrer" }, `Pay with ${app}`),
      part > 0 && h("span", { class: "quiet" }, `${money(part, state.stakes.currency)} more has been paid`),
    ];
    return h(
      "li",
      { class: paid && "paid" },
      h("div", {}, h("span", {}, sentenceOf(payment, state)), h("small", {}, notes)),
      paid && h("span", { class: "pill done" }, "Paid"),
      !paid &&
        isDealer && [
          button("Part", () => openPayment(state, payment, after), named("Part")),
          button("Paid", async () => (await tickOff(state, [payer, payee])) && after?.(), named("Paid")),
        ],
    );
  };
  return payments.length > 0 && h("ol", { class: "transfers" }, payments.map(line));
}

/** @param {PublicLedger} state */
function leftByRounding({ settlement: { balances, rounding }, stakes: { currency } }) {
  const left = balances
    .filter((balance) => balance.rounded_off)
    .map(({ name, rounded_off: rest }, n) => [n > 0 && ", ", h("bdi", {}, name), " ", gain(rest, currency)]);
  return left.length > 0 && quietText(`Left on the tab by rounding to ${money(rounding, currency)}: `, left, ".");
}

/** @param {PublicLedger} state */
export function paymentList(state) {
  const { payments, balances, includes_other_nights: carries, unfinished } = state.settlement;
  const unpaid = payments.filter((payment) => !payment.paid).length;
  const allPaid = () =>
    openForm(
      "Has everyone paid?",
      "Yes, tick them all",
      h("p", {}, `That ticks off ${unpaid} payments.`),
      (_, request) => tickOff(state, null, request),
    );
  const reasons = balances.map(({ why }) => h("li", {}, inOwnNotation(why, state)));
  const square = unfinished ? "Nothing else is owed yet." : "Nobody owes anything.";
  return [
    paymentLines(state, payments),
    !unpaid && h("p", {}, balances.length ? "Nobody has anything to pay now." : square),
    unpaid > 0 && carries && quietText("This includes what is owed from other nights."),
    leftByRounding(state),
    isDealer &&
      balances.length > 0 &&
      buttonRow(
        unpaid > 1 && button("Everyone has paid", allPaid),
        button("Another payment…", () => openPayment(state)),
      ),
    reasons.length > 0 &&
      h(
        "div",
        {},
        button("Why these amounts?", () => openReasons(reasons), { class: "plain" }),
      ),
  ];
}

/** @param {HTMLElement[]} reasons */
const openReasons = (reasons) => openDialog("Why these amounts?", h("ul", { class: "stack" }, reasons));

/**
 * Tells those who leave early what they owe or are due, and takes their payments. It says nothing if they are square.
 * @param {number} session
 * @param {number[]} leavers
 * @param {() => unknown} [onClose]
 */
export async function openLeaving(session, leavers, onClose) {
  const state = await ask("/api/ledger", { session }, toast);
  const own = state?.settlement.balances.filter(({ party }) => leavers.includes(party)) ?? [];
  const lines = state?.settlement.payments.filter(
    ({ payer, payee, paid }) => !paid && (leavers.includes(payer) || leavers.includes(payee)),
  );
  if (!state?.settlement.unfinished || !lines?.length) {
    if (within(document, "dialog[open].leaving")) closeDialog();
    return onClose?.();
  }
  const again = () => openLeaving(session, leavers, onClose);
  const dialog = openDialog(
    own.length === 1 ? `Before ${own[0].name} goes` : "Before they go",
    own.map(({ why }) => h("p", {}, inOwnNotation(why, state))),
    paymentLines(state, lines, again),
    h(
      "div",
      {},
      dialogButton("Leave it on the tab", () => onClose?.()),
    ),
  );
  dialog.classList.add("leaving");
}
