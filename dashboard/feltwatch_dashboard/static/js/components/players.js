// The dialog where players join, leave, sit out and change seats.

import { act } from "../lib/api.js";
import { button, h, openDialog, show } from "../lib/dom.js";

/** @import { DealerState, Seat } from "../api.d.ts" */
/** @import { Action } from "../lib/api.js" */

const MOST_SEATS = 9; // as many as any game deals in

/** @param {() => DealerState} latest */
export function openPlayers(latest) {
  const list = h("div", { class: "stack" });
  /** @param {Action} action */
  const send = async (action) => {
    if (await act(action)) draw();
  };

  /**
   * @param {Seat} seat
   * @param {Seat[]} seats
   */
  function row(seat, seats) {
    const { number, player, label } = seat;
    const name = h("input", {
      value: player ? seat.name : "",
      maxlength: 40,
      placeholder: "Empty",
      "aria-label": `Name in ${label}`,
      "data-key": label,
    });
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      send(player ? { do: "rename", player, name: name.value } : { do: "join", seat: number, name: name.value });
    };
    /** @param {string} what */
    const key = (what) => ({ "data-key": `${what}-${number}` });
    const move = h(
      "select",
      { "aria-label": `Move ${seat.name}` },
      h("option", { hidden: true }, "Move"),
      seats.filter((other) => other !== seat).map((other) => h("option", { value: other.number }, other.label)),
    );
    if (player) move.addEventListener("change", () => send({ do: "change-seat", player, seat: Number(move.value) }));
    const save = h("button", { hidden: Boolean(player) }, player ? "Rename" : "Join");
    name.addEventListener("input", () => save.removeAttribute("hidden"));
    const hasButton = { "aria-pressed": String(latest().next_button === number), disabled: !seat.dealt_in };
    const actions = player && [
      button("Button", () => send({ do: "button", seat: number }), { ...key("button"), ...hasButton }),
      button(
        seat.dealt_in ? "Sit out" : "Sit in",
        () => send({ do: "sit-out", player, out: seat.dealt_in }),
        key("out"),
      ),
      move,
      button("Leave", () => send({ do: "leave", player }), key("leave")),
    ];
    return h(
      "form",
      { class: "player", onsubmit: submit, "aria-label": label },
      h("span", { class: "quiet" }, label),
      name,
      h("div", { class: "buttons" }, save, actions),
    );
  }

  function draw() {
    const seats = [...latest().seats];
    if (seats.length < MOST_SEATS)
      seats.push({
        number: seats.length + 1,
        label: `Seat ${seats.length + 1}`,
        player: null,
        name: "",
        dealt_in: false,
      });
    show(
      list,
      seats.map((seat) => row(seat, seats)),
    );
  }

  draw();
  openDialog(
    "Players",
    list,
    h("p", { class: "quiet" }, "Changes hold from the next hand. Add a zone for a new seat in Set-up."),
  );
}
