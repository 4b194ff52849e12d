// Marks the seats on the camera's picture, and asks the host who sits in each.

import { act, ask } from "../lib/api.js";
import {
  button,
  buttonRow,
  closeDialog,
  dialogButton,
  h,
  openDialog,
  placeAt,
  quietText,
  show,
  toast,
} from "../lib/dom.js";
import { listing } from "../lib/words.js";
import { knownNames } from "./name_change.js";
import { openPlayers } from "./players.js";

/** @import { DealerState, PlaceView } from "../api.d.ts" */

/** @typedef {() => DealerState} Latest */
/** @typedef {{ x: number, y: number }} Point */

const REDRAW_MS = 100;
const MOST_OFFERED = 12; // names to tap; the rest are offered as they are typed

/** @param {DealerState} state */
export const unnamedPlaces = ({ places }) => places.filter((place) => place.unnamed || place.offered);

/** @param {PlaceView} place */
const caption = ({ name, offered, label }) => name ?? (offered ? `${offered}?` : label);

/**
 * The picture as it is now, with marks laid over it.
 * @param {HTMLElement[]} marks
 */
const stillPicture = (marks) =>
  h("div", { class: "seat-map" }, h("img", { src: `/api/setup/picture.jpg?drawn=${Date.now()}`, alt: "" }), marks);

/**
 * @param {Latest} latest
 * @param {PlaceView} place
 */
function openNamedSeat(latest, place) {
  const others = latest().places.filter((other) => other.name && other.seat !== place.seat);
  const { hand } = latest();
  const { occupant } = place;
  if (!(others.length || occupant) || (hand.number === 1 && !hand.id)) return openPlayers(latest); // no hand has been played yet
  /** @param {number} player */
  const askAgain = async (player) =>
    (await act({ do: "unmerge", player })) && openSeat(latest, { ...place, name: null, unnamed: true });
  /** @param {PlaceView} other */
  const exchange = (other) =>
    dialogButton(caption(other), () => act({ do: "exchange-names", seats: [place.seat, other.seat] }));
  openDialog(
    `${place.name} sits here`,
    stillPicture([placeAt(h("span", { class: "ring" }), place.x, place.y)]),
    quietText("Are two names the wrong way round? Tap the right one, and the points go with it."),
    buttonRow(
      others.map(exchange),
      occupant && button(`It was never ${place.name}`, () => askAgain(occupant), { class: "plain" }),
      button("Someone has moved or left", () => openPlayers(latest), { class: "plain" }),
    ),
  );
}

/**
 * Asks who sits in a seat, or at a point of the picture, and goes on to the next seat that has no name.
 * @param {Latest} latest
 * @param {PlaceView | Point} place
 */
export async function openSeat(latest, place) {
  const seat = "seat" in place ? place : null;
  if (seat?.name) return openNamedSeat(latest, seat);
  const people = await ask("/api/people", {}, toast);
  if (!people) return;
  /** @param {string} name */
  const give = async (name) => {
    if (!(await act({ do: "name-seat", name, ...(seat ? { seat: seat.seat } : { at: [place.x, place.y] }) }))) return;
    const next = seat && unnamedPlaces(latest()).find((other) => other.seat > seat.seat);
    if (next) openSeat(latest, next);
    else closeDialog();
  };
  const { places, seats, hand, elsewhere } = latest();
  const playing = (hand.id ? hand.seats : []).filter((other) => other.dealt_in).map((other) => other.name);
  const here = [...seats.filter((other) => other.player), ...elsewhere.filter((other) => !other.table)];
  const known = [...here, ...people.filter((person) => person.played)].map((person) => person.name);
  const unnamed = people.filter((person) => person.unnamed).map((person) => person.name);
  const atOtherTables = elsewhere.filter((other) => other.table).map((other) => other.name);
  const names = new Set([seat?.offered, ...places.map((other) => other.offered), ...known]);
  const notOffered = [...unnamed, ...playing, ...atOtherTables];
  const free = [...names].flatMap((name) => (name && !notOffered.includes(name) ? name : []));
  const field = h("input", {
    required: true,
    maxlength: 40,
    list: "known-names",
    placeholder: "Name",
    "aria-label": "Name",
    autofocus: true,
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    give(field.value);
  };
  openDialog(
    seat ? `Who sits in ${seat.label}?` : "Who sits here?",
    stillPicture([placeAt(h("span", { class: "ring" }), place.x, place.y)]),
    h("form", { class: "row", onsubmit }, field, h("button", { class: "primary" }, "Save"), knownNames(people)),
    buttonRow(
      free.slice(0, MOST_OFFERED).map((name) => button(name, () => give(name))),
      seat && dialogButton("Nobody", () => act({ do: "clear-seat", seat: seat.seat }), { class: "plain" }),
    ),
    seat?.unnamed && quietText(`The hands that ${seat.label} has played so far become theirs.`),
  );
}

/**
 * A button on each seat. It is anchored so that it stays inside the picture.
 * @param {Latest} latest
 * @param {boolean} short with only the seat's number, for a small picture
 */
function marks(latest, short = false) {
  return latest().places.map((place) => {
    const mark = button(short ? place.seat : h("bdi", {}, caption(place)), () => openSeat(latest, place), {
      class: ["place", place.name ? "named" : "unnamed"],
      style: { translate: short ? "-50% -50%" : `${-100 * place.x}% ${-100 * place.y}%` },
      "aria-label": `${place.label}: ${place.name ?? "say who sits here"}`,
      "data-key": `place-${place.seat}`,
    });
    return placeAt(mark, place.x, place.y);
  });
}

/**
 * Makes a layer over the live picture show the seats and take taps. Returns a function that redraws it.
 * @param {HTMLElement} layer
 * @param {Latest} latest
 */
export function seatLayer(layer, latest, short = false) {
  layer.addEventListener("click", ({ target, clientX, clientY }) => {
    if (target !== layer) return;
    const { left, top, width, height } = layer.getBoundingClientRect();
    const point = { x: (clientX - left) / width, y: (clientY - top) / height };
    const near = latest().places.find(({ x, y }) => Math.hypot(x - point.x, (y - point.y) * (height / width)) < 0.07);
    openSeat(latest, near ?? point);
  });
  let drawn = "";
  return () => {
    const places = JSON.stringify(latest().places);
    if (places !== drawn) show(layer, marks(latest, short));
    drawn = places;
  };
}

/**
 * Asks who sits where: on the first deal, and after a long gap or a shuffle of chairs.
 * @param {Latest} latest
 */
export function seatQuestion(latest) {
  const offered = latest().places.filter((place) => place.offered);
  const confirm = () => act({ do: "confirm-seats" });
  const check = () => {
    const layer = h("div", { class: "layer" });
    const redraw = seatLayer(layer, latest);
    redraw();
    // More seats may be found while it is open, and the answer is about them too.
    const timer = setInterval(redraw, REDRAW_MS);
    openDialog(
      "Is this where everyone sits?",
      stillPicture([layer]),
      quietText("Tap any name that is wrong. Until you say, the hands are kept under the seats' numbers."),
      dialogButton("Yes, as shown", confirm, { class: "primary" }),
    ).addEventListener("close", () => clearInterval(timer));
  };
  const names = listing(offered.map((place) => place.offered ?? ""));
  const question =
    offered.length > 3 ? "Who sits where?" : `Where ${offered.length > 1 ? "are" : "is"} ${names} sitting?`;
  return (
    offered.length > 0 &&
    h(
      "div",
      { class: "alert" },
      h("p", {}, question),
      buttonRow(button("Check the seats", check, { class: "primary" })),
    )
  );
}
