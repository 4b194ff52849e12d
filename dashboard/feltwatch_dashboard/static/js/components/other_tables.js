// The part of the Players dialog about those who are here tonight but not at this table, and the tables themselves.

import { act } from "../lib/api.js";
import { button, buttonRow, h, TABLE } from "../lib/dom.js";
import { confirmButton } from "./forms.js";

/** @import { DealerState, PersonView } from "../api.d.ts" */
/** @import { Action } from "../lib/api.js" */

/**
 * Those with no seat, then those at other tables. A newcomer is added here only when this table is full.
 * An unnamed occupant is only a place at their own table, so they cannot be moved.
 * @param {DealerState} state
 * @param {PersonView[]} people
 * @param {number | undefined} seat this table's first free one
 * @param {(action: Action) => unknown} send
 */
export function elsewhere(state, people, seat, send) {
  const unnamed = people.filter((person) => person.unnamed).map((person) => person.name);
  const inTournament = state.tournament?.seats.map(({ player }) => player) ?? [];
  const listed = state.elsewhere.filter(
    ({ player, name, table }) => !(table && unnamed.includes(name)) && !inTournament.includes(player),
  );
  listed.sort((a, b) => (a.table ?? 0) - (b.table ?? 0));
  const rows = listed.map(({ player, name, table }) =>
    h(
      "div",
      { class: "player elsewhere", role: "group", "aria-label": name },
      h("span", { class: "quiet" }, table ? `Table ${table}` : "No seat"),
      h("bdi", {}, name),
      buttonRow(
        seat &&
          !unnamed.includes(name) &&
          button(table ? "Move here" : "Seat here", () => send({ do: "join", name, seat })),
        !table && button("Leave", () => send({ do: "leave", player })),
      ),
    ),
  );
  const field = h("input", {
    required: true,
    maxlength: 40,
    list: "known-names",
    "aria-label": "Someone with no seat",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send({ do: "arrive", name: field.value });
  };
  const add = buttonRow(h("button", {}, "Add"));
  const newcomer =
    !seat && h("form", { class: "player elsewhere", onsubmit }, h("span", { class: "quiet" }, "No seat"), field, add);
  return (rows.length > 0 || newcomer) && [h("h3", {}, "Also here tonight"), rows, newcomer];
}

/** @param {number[]} tables those that are open */
export async function addTable(tables) {
  const free = tables.findIndex((table, place) => table > place + 1) + 1 || tables.length + 1;
  if (await act({ do: "open-table" })) location.assign(`/tables/${free}/tonight`);
}

/** @param {DealerState} state */
export function tableButtons({ tables }) {
  const consequence = "Its players stay here without seats, and its hands are kept.";
  return buttonRow(
    button("Add a table", () => addTable(tables), { class: "plain" }),
    TABLE > 1 &&
      confirmButton(`Close table ${TABLE}`, consequence, () => act({ do: "close-table" }), { class: "plain" }),
  );
}
