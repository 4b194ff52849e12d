// The list of who pays whom, and the dialogs that enter a payment.

import { act, ask, requestId } from "../lib/api.js";
import { button, buttonRow, closeDialog, h, isDealer, openDialog, quietText, toast, within } from "../lib/dom.js";
import { localised, money } from "../lib/money.js";
import { amountField, openForm, selectField } from "./forms.js";

/** @import { PaymentView, PublicLedger } from "../api.d.ts" */

export const BANK = 0; // stands where a player's id would

/**
 * Everyone who is at this night or on the tab.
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
 * @param {PaymentView} payment
 * @param {Pick<PublicLedger, "stakes">} state
 */
export const sentenceOf = ({ payer, payer_name: from, payee_name: to, amount }, { stakes }) => [
  h("bdi", {}, payer === BANK ? "The bank" : from),
  " pays ",
  h("bdi", {}, to),
  " ",
  h("b", {}, money(amount, stakes.currency)),
];

/** @param {PaymentView} payment */
export const paymentLink = ({ link, app }) =>
  link && h("a", { class: !isDealer && "button", href: link, target: "_blank", rel: "noreferrer" }, `Pay with ${app}`);

/**
 * @param {PublicLedger} state
 * @param {number} payer
 * @param {number} payee
 * @param {URLSearchParams} data
 * @param {string} request
 */
const enterPayment = ({ session }, payer, payee, data, request) =>
  act({ do: "payment", payer, payee, amount: data.get("amount") ?? "", session }, null, request);

/** @param {PublicLedger} state */
export function openPayment(state) {
  const { balances, payments } = state.settlement;
  const hasBank = state.banker === BANK || balances.some(({ party }) => party === BANK);
  const choices = [...people(state), ...(hasBank ? [[BANK, "The bank"]] : [])];
  const next = payments.find((payment) => !payment.paid);
  const fields = h(
    "div",
    { class: "fields" },
    selectField("From", "payer", choices, next?.payer),
    selectField("To", "payee", choices, next?.payee ?? state.banker),
    amountField("Amount", "amount"),
  );
  openForm("Another payment", "It was paid", fields, (data, request) =>
    enterPayment(state, Number(data.get("payer")), Number(data.get("payee")), data, request),
  );
}

/**
 * @param {PublicLedger} state
 * @param {PaymentView} line
 * @param {() => unknown} [after] called once it closes, whether or not anything was paid
 */
function openPartPayment(state, line, after) {
  const content = [h("p", {}, sentenceOf(line, state), "."), amountField("How much of that was paid", "amount")];
  const form = openForm("A part payment", "It was paid", content, (data, request) =>
    enterPayment(state, line.payer, line.payee, data, request),
  );
  form.closest("dialog")?.addEventListener("close", () => after?.());
}

/**
 * @param {PublicLedger} state
 * @param {[number, number] | null} parties
 */
const tickOff = ({ session, settlement }, parties, request = requestId()) =>
  act({ do: "paid", plan: settlement.plan ?? "", parties, session }, null, request);

/** @type {Map<string, number>} the height that each line had when it was ticked on this screen */
const heights = new Map();

/**
 * A payment that is ticked keeps its place and its height, so that the next one never slides under the finger.
 * @param {PublicLedger} state
 * @param {PaymentView[]} payments
 * @param {() => unknown} [after] called once the host has finished with one
 */
function paymentLines(state, payments, after) {
  /** @param {number} amount */
  const write = (amount) => money(amount, state.stakes.currency);
  /** @param {PaymentView} payment */
  const line = (payment) => {
    const { payer, payee, payer_name: from, payee_name: to, amount, paid, part_paid: part } = payment;
    const id = `${payer}-${payee}`;
    /** @param {string} label */
    const named = (label) => ({ "aria-label": `${label}: ${from} to ${to}`, "data-key": `${label}-${id}` });
    const notes = [
      part > 0 && h("span", { class: "quiet" }, `${write(part)} of ${write(amount + part)} is paid`),
      isDealer && paymentLink(payment),
    ];
    const tickIt = async () => {
      heights.set(id, item.getBoundingClientRect().height);
      await tickOff(state, [payer, payee]);
      after?.();
    };
    const item = h(
      "li",
      { class: paid && "paid", style: paid && heights.has(id) ? { "min-height": `${heights.get(id)}px` } : {} },
      h("div", {}, h("span", {}, sentenceOf(payment, state)), h("small", {}, notes)),
      paid && h("span", { class: "pill done" }, "Paid"),
      !isDealer && paymentLink(payment),
      !paid &&
        isDealer && [
          button("Part", () => openPartPayment(state, payment, after), named("Part")),
          button("Paid", tickIt, named("Paid")),
        ],
    );
    return item;
  };
  return payments.length > 0 && h("ol", { class: "transfers" }, payments.map(line));
}

/** @param {PublicLedger} state */
function leftByRounding({ settlement: { balances, rounding }, stakes: { currency } }) {
  const left = balances
    .filter((balance) => balance.rounded_off)
    .map(({ name, rounded_off: rest }, n) => [
      n > 0 && ", ",
      h("bdi", {}, name),
      ` ${rest < 0 ? "owes" : "is due"} ${money(Math.abs(rest), currency)}`,
    ]);
  return left.length > 0 && quietText(`Left on the tab by rounding to ${money(rounding, currency)}: `, left, ".");
}

/** @param {PublicLedger} state */
const hasPayments = ({ entries }) => entries.some((entry) => entry.kind === "payment" && !entry.struck);

/**
 * The list, unless it was all paid off on other nights.
 * @param {PublicLedger} state
 */
export function shownPayments(state) {
  const { payments } = state.settlement;
  return hasPayments(state) || payments.some((payment) => !payment.paid) ? payments : [];
}

/** @param {PublicLedger} state */
export function paymentList(state) {
  const { balances, includes_other_nights: carries, unfinished } = state.settlement;
  const payments = shownPayments(state);
  const unpaid = payments.filter((payment) => !payment.paid).length;
  const allPaid = () =>
    openForm(
      "Has everyone paid?",
      "Yes, tick them all",
      h("p", {}, `That ticks off ${unpaid} payments.`),
      (_, request) => tickOff(state, null, request),
    );
  return [
    paymentLines(state, payments),
    !unpaid && h("p", {}, balances.length || unfinished ? "Nobody has anything to pay now." : "Nobody owes anything."),
    carries &&
      quietText(
        state.open ? "This includes" : "This is the tab as it is today, with",
        " what is owed from other nights.",
      ),
    leftByRounding(state),
    isDealer && unpaid > 1 && buttonRow(button("Everyone has paid", allPaid)),
    isDealer &&
      unpaid < payments.length &&
      hasPayments(state) &&
      quietText("To take a payment back, strike it out under Money in and out."),
  ];
}

/**
 * Tells those who leave early what they owe or are due, and takes their payments. It says nothing if they are square.
 * @param {number} session
 * @param {number[]} leavers
 * @param {() => unknown} [onClose]
 */
export async function openLeaving(session, leavers, onClose) {
  const state = await ask("/api/ledger", { session }, toast);
  const own = state?.settlement.balances.filter(({ party }) => leavers.includes(party)) ?? [];
  if (state?.settlement.difference !== null || !own.length)
    return within(document, "dialog[open].leaving") ? closeDialog() : onClose?.();
  const lines = state.settlement.payments.filter(
    ({ payer, payee, paid }) => !paid && (leavers.includes(payer) || leavers.includes(payee)),
  );
  const dialog = openDialog(
    own.length === 1 ? `Before ${own[0].name} goes` : "Before they go",
    own.map(({ why }) => h("p", {}, inOwnNotation(why, state))),
    paymentLines(state, lines, () => openLeaving(session, leavers, onClose)),
    h("div", {}, button("Leave it on the tab", closeDialog)),
  );
  dialog.classList.add("leaving");
  // It also closes to make way for a part payment, or to be drawn again.
  dialog.addEventListener("close", () => within(document, "dialog[open]") || onClose?.());
}
