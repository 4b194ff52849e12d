// The dialog where players join, leave, sit out, change seats and change names.

import { act, ask } from "../lib/api.js";
import { button, buttonRow, dialogButton, h, openDialog, quietText, show, TABLE, toast, within } from "../lib/dom.js";
import { openCashOut } from "./bank.js";
import { knownNames, nameChangeOptions } from "./name_change.js";
import { elsewhere, tableButtons } from "./other_tables.js";
import { isTournamentTable } from "./tournament/desk.js";

/** @import { DealerState, Seat } from "../api.d.ts" */
/** @import { Action } from "../lib/api.js" */

export const MOST_SEATS = 10; // as many as any game deals in
/** @type {Map<number, string>} */
const drafts = new Map(); // by seat: names typed and not yet sent, which outlast any redrawing

/** @param {DealerState} state */
function seatsOf({ seats }) {
  const number = seats.length + 1;
  const empty = { player: null, name: "", dealt_in: false, bearing: null, unnamed: false };
  return seats.length < MOST_SEATS ? [...seats, { ...empty, number, label: `Seat ${number}` }] : seats;
}

/** @param {() => DealerState} latest */
export async function openPlayers(latest) {
  let people = await ask("/api/people", {}, toast);
  if (!people) return;
  const list = h("div", { class: "stack" });
  // A tournament seats its own players, and deals in whoever is away.
  const otherTables = () => latest().tournament?.tables.filter((table) => table !== TABLE) ?? [];
  const inTournament = isTournamentTable(latest());
  let isCashingOut = false;
  let opened = 0; // the seat whose choices are shown

  /**
   * @param {Action} action
   * @param {Seat} [named] the seat whose typed name this uses up
   */
  async function send(action, named) {
    const done = await act(action);
    if (done && named) drafts.delete(named.number);
    people = (await ask("/api/people")) ?? people;
    if (done) openChoices(0);
    if (done && action.do === "join") within(list, `[data-key="name-${action.seat + 1}"]`)?.focus();
    return done;
  }

  /**
   * Whoever gives up a seat with chips is offered a cash-out first.
   * @param {Seat} seat
   * @param {Action} action
   */
  async function carryOut(seat, action) {
    const leaver = latest().ledger.find((row) => row.name === seat.name && row.holds_chips);
    const go = () => send(action, action.do === "leave" ? undefined : seat);
    if (!leaver || !["leave", "replace"].includes(action.do)) return go();
    isCashingOut = true;
    const comeBack = () => drafts.size && setTimeout(openPlayers, 0, latest);
    const more = dialogButton("Leave now, and cash out later", () => go().then(comeBack));
    openCashOut(latest(), [leaver], {
      title: `${seat.name} is leaving`,
      verb: "Cash out and leave",
      more,
      after: go,
      last: comeBack,
    });
    return true;
  }

  /**
   * The actions that the name typed in a seat may stand for. There are none if it has not been changed.
   * @param {Seat} seat
   * @returns {ReturnType<typeof nameChangeOptions>}
   */
  function pending({ number, player, name }) {
    const typed = drafts.get(number) ?? "";
    if (!typed.trim() || (player && typed.trim() === name)) return [];
    if (player) return nameChangeOptions(people ?? [], { player, name }, typed);
    return [{ label: "Join", about: "", action: { do: "join", seat: number, name: typed } }];
  }

  /**
   * @param {Seat} seat
   * @param {Seat[]} seats
   */
  function row(seat, seats) {
    const { number, player, label } = seat;
    /** @param {string} what */
    const key = (what) => ({ "data-key": `${what}-${number}` });
    const value = drafts.get(number) ?? (player ? seat.name : "");
    const name = h("input", {
      value,
      maxlength: 40,
      placeholder: "Add a player",
      list: "known-names",
      "aria-label": `Name in ${label}`,
      ...key("name"),
    });
    const question = h("div", { class: "meanings" });
    const keep = () => {
      drafts.delete(number);
      draw();
    };
    const offer = () => {
      const choices = pending(seat);
      const asks = choices.length > 1;
      const buttons = choices.map(({ label, about, action }) =>
        button(
          asks ? [h("b", {}, label), h("span", { class: "quiet" }, about)] : player ? "Save" : label,
          () => carryOut(seat, action),
          key(label),
        ),
      );
      show(question, buttons, asks && button(`Keep ${seat.name}`, keep, key("keep")));
    };
    name.addEventListener("input", () => {
      drafts.set(number, name.value);
      offer();
    });
    offer();
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      const choices = pending(seat);
      if (choices.length === 1) carryOut(seat, choices[0].action);
      else if (choices.length) toast(`Is this ${seat.name} under another name, or someone else?`);
    };
    const move = h(
      "select",
      { "aria-label": `Move ${seat.name}` },
      h("option", { hidden: true }, "Move"),
      seats.filter((other) => other !== seat).map((other) => h("option", { value: other.number }, other.label)),
      !seat.unnamed &&
        (inTournament
          ? otherTables().map((table) => h("option", { value: `table ${table}` }, `Table ${table}`))
          : h("option", { value: "" }, "No seat for now")),
    );
    move.addEventListener("change", () => {
      const [, table] = move.value.split(" ");
      if (!player || !move.value) send({ do: "arrive", name: seat.name });
      else if (table) send({ do: "move-player", player, table: Number(table) });
      else send({ do: "change-seat", player, seat: Number(move.value) });
    });
    const hasButton = latest().next_button === number;
    const choices =
      player &&
      opened === number &&
      buttonRow(
        seat.dealt_in && !hasButton && button("Has the button", () => send({ do: "button", seat: number })),
        !inTournament &&
          button(seat.dealt_in ? "Sit out" : "Sit in", () => send({ do: "sit-out", player, out: seat.dealt_in })),
        move,
        (!inTournament || seat.unnamed) && button("Leave", () => carryOut(seat, { do: "leave", player })),
      );
    const opener = {
      ...key("choices"),
      "aria-label": `More for ${seat.name}`,
      "aria-expanded": String(opened === number),
    };
    return h(
      "form",
      { class: "player", onsubmit: submit, "aria-label": label },
      h("span", { class: "quiet" }, label),
      name,
      player &&
        h(
          "div",
          { class: "row" },
          (hasButton || !seat.dealt_in) && h("span", { class: "pill" }, seat.dealt_in ? "Button" : "Sitting out"),
          button("•••", () => openChoices(opened === number ? 0 : number), opener),
        ),
      choices,
      question,
    );
  }

  /** @param {number} seat 0 for none */
  function openChoices(seat) {
    opened = seat;
    draw();
  }

  function draw() {
    const seats = seatsOf(latest());
    show(
      list,
      seats.filter((seat) => seat.player || !inTournament).map((seat) => row(seat, seats)),
      !inTournament && elsewhere(latest(), people ?? [], seats.find((seat) => !seat.player)?.number, send),
      knownNames(people ?? []),
    );
  }

  // Closing saves every name whose meaning is plain, and comes back to ask about the rest.
  async function saveOnClose() {
    for (const seat of seatsOf(latest())) {
      const choices = pending(seat);
      if (isCashingOut) return;
      if (!choices.length) drafts.delete(seat.number);
      else if (choices.length === 1) await carryOut(seat, choices[0].action);
    }
    const asked = seatsOf(latest()).find((seat) => pending(seat).length > 1);
    if (!asked || isCashingOut) return;
    await openPlayers(latest);
    toast(`Is this ${asked.name} under another name, or someone else?`);
  }

  draw();
  within(list, "input[value='']")?.toggleAttribute("autofocus", latest().seats.length < 2);
  openDialog(
    "Players",
    list,
    quietText("Changes apply from the next hand."),
    !inTournament && tableButtons(latest()),
  ).addEventListener("close", saveOnClose);
}
