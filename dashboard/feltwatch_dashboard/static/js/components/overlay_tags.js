// The players' names on the table picture, each with what that player has just done.

import { h } from "../lib/dom.js";
import { actionText } from "./overlay_plates.js";

/** @import { HandView, SeatBox } from "../api.d.ts" */
/** @import { Parts } from "./overlay_pieces.js" */

const MARGIN = 0.008; // of the picture's width, between a name and the picture's edge
const PAST_THE_CHIPS = 0.035; // likewise, from the cards, since a player's stack stands just behind them
const ROOM_AT_AN_END = 0.17; // likewise, which a name and a bet need if they are to go beside the cards

/**
 * @param {HandView} hand
 * @param {Record<string, SeatBox>} places by seat
 * @param {Parts} parts
 */
export function tags(hand, places, parts) {
  const seated = hand.seats.filter((seat) => seat.player && places[seat.number]);
  return seated.map((seat) => {
    const isOut = Boolean(hand.id) && !seat.playing;
    const done = Boolean(hand.id) && !isOut && actionText(hand, seat, parts);
    return h(
      "p",
      {
        class: ["tag", isOut && "out", parts.has("winner") && seat.share !== "0" && "won"],
        "data-seat": seat.number,
      },
      h("bdi", {}, seat.name),
      done && h("b", {}, done),
    );
  });
}

/**
 * Puts each name on its player's side of their cards, and inside the picture.
 * @param {HTMLElement} layer which holds the names, and lies exactly over the picture's box
 * @param {HTMLImageElement} picture
 * @param {Record<string, SeatBox>} places
 */
export function placeTags(layer, picture, places) {
  layer.hidden = picture.hidden || !picture.naturalWidth;
  const scale = Math.min(layer.clientWidth / picture.naturalWidth, layer.clientHeight / picture.naturalHeight);
  const [width, height, all] = [scale * picture.naturalWidth, scale * picture.naturalHeight, Object.values(places)];
  const [left, top, gap] = [(layer.clientWidth - width) / 2, (layer.clientHeight - height) / 2, MARGIN * width];
  const past = PAST_THE_CHIPS * width;
  const middleX = all.reduce((sum, place) => sum + place.left + place.right, 0) / (2 * all.length);
  const middleY = all.reduce((sum, place) => sum + place.top + place.bottom, 0) / (2 * all.length);
  for (const tag of layer.children) {
    if (!(tag instanceof HTMLElement)) continue;
    const place = places[tag.dataset.seat ?? ""];
    const [x, y] = [(place.left + place.right) / 2, (place.top + place.bottom) / 2];
    const [w, h] = [tag.offsetWidth, tag.offsetHeight];
    const beside = x < middleX ? place.left * width - past - w : place.right * width + past;
    const room = x < middleX ? place.left : 1 - place.right;
    const isAtAnEnd = Math.abs(x - middleX) > 2 * Math.abs(y - middleY) && room > ROOM_AT_AN_END;
    const beyond = y < middleY ? place.top * height - past - h : place.bottom * height + past;
    const [atX, atY] = isAtAnEnd ? [beside, y * height - h / 2] : [x * width - w / 2, beyond];
    tag.style.left = `${left + Math.max(gap, Math.min(atX, width - gap - w))}px`;
    tag.style.top = `${top + Math.max(gap, Math.min(atY, height - gap - h))}px`;
  }
}
