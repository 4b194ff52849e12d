// The buttons that change one hand's forced bets, before its first action.

import { button, h, present, quietText } from "../lib/dom.js";
import { money, typed } from "../lib/money.js";
import { amountField, openForm, selectField } from "./forms.js";

/** @import { DealerBetting, DealerHand, SetPosts } from "../api.d.ts" */
/** @import { DealerControls } from "./controls.js" */

/** @typedef {(change: Partial<SetPosts>) => Promise<boolean>} Send */

/**
 * @param {DealerHand} hand
 * @param {DealerBetting} betting
 * @param {Send} send
 */
function openMissedBlinds({ posts, seats, stakes }, { players }, send) {
  const [live, dead] = [
    `${money(stakes.big_blind, stakes.currency)} live`,
    `${money(stakes.small_blind, stakes.currency)} dead`,
  ];
  const options = [
    ["", "Nothing"],
    ["live", live],
    ["live dead", "Both"],
    ["dead", dead],
  ];
  const kinds = /** @type {const} */ (["live", "dead"]);
  const fields = players.map((number) => {
    const owed = kinds.filter((kind) => posts[kind].includes(number)).join(" ");
    return selectField(present(seats.find((seat) => seat.number === number)).name, number, options, owed);
  });
  const about = quietText(
    "A newcomer posts the big blind live, so it counts as their bet. Whoever missed the blinds also posts the small one dead, straight into the pot.",
  );
  openForm("Missed blinds", "Post them", [about, h("div", { class: "fields" }, fields)], (data) => {
    const [liveSeats, deadSeats] = kinds.map((kind) =>
      players.filter((seat) => data.get(String(seat))?.includes(kind)),
    );
    return send({ live: liveSeats, dead: deadSeats });
  });
}

/**
 * @param {DealerHand} hand
 * @param {DealerBetting} betting
 * @param {Pick<DealerControls, "send">} controls
 */
export function postButtons(hand, betting, controls) {
  const { posts, stakes } = hand;
  /** @type {Send} */
  const send = (change) => controls.send({ do: "posts", ...posts, bomb: null, ...change });
  /**
   * @param {string} label
   * @param {boolean} on
   * @param {() => unknown} onclick
   */
  const toggle = (label, on, onclick) => button(label, onclick, { "aria-pressed": String(on) });
  /**
   * @param {string} label
   * @param {boolean} on_the_button
   */
  const straddle = (label, on_the_button) => {
    const on = posts.straddle && posts.on_the_button === on_the_button;
    return toggle(label, on, () => send({ straddle: !on, on_the_button, restraddles: 0 }));
  };
  const bomb = () => {
    const ante = amountField("Ante from each player", "bomb", typed(2 * stakes.big_blind, stakes.currency));
    openForm("Bomb pot", "Post the antes", ante, (data) => send({ bomb: data.get("bomb") ?? "" }));
  };
  const hasBlinds = betting.players.length > 2 && !posts.bomb && !hand.game.button_blind;
  return [
    hasBlinds && [
      stakes.straddle && [straddle("Straddle", false), straddle("Button straddle", true)],
      betting.may_restraddle && button("Re-straddle", () => send({ restraddles: posts.restraddles + 1 })),
      toggle("No small blind", posts.no_small_blind, () => send({ no_small_blind: !posts.no_small_blind })),
      !stakes.tournament &&
        toggle("Missed blinds…", posts.live.length + posts.dead.length > 0, () =>
          openMissedBlinds(hand, betting, send),
        ),
    ],
    !stakes.tournament && toggle("Bomb pot", posts.bomb > 0, posts.bomb ? () => send({}) : bomb),
  ];
}
