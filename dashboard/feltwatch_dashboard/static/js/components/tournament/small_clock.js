// The dealer's small clock, and the dialog that moves it.

import { act } from "../../lib/api.js";
import { blindsOf, chipCount, countdown, followClock } from "../../lib/clock.js";
import { button, buttonRow, h, openDialog, quietText, show } from "../../lib/dom.js";

/** @import { LevelView } from "../../api.d.ts" */

// These are written to each second, apart from the buttons round them, so that no tap is lost to a redrawing.
const [inPanel, inDialog] = [1, 2].map(() => h("div", { class: "small-clock", role: "timer", "aria-label": "Clock" }));

/** @param {LevelView} level */
const blindsAndAnte = (level) => `${blindsOf(level)}${level.ante ? `, ante ${chipCount(level.ante)}` : ""}`;

export const smallClock = inPanel;

export const setClock = followClock(({ state, level, next, secondsLeft }) => {
  for (const face of [inPanel, inDialog])
    show(
      face,
      h("b", { class: state !== "running" && "still" }, secondsLeft === null ? "Last" : countdown(secondsLeft)),
      h("span", {}, level.is_break ? "Break" : `Level ${level.number}`, state === "paused" && ", paused"),
      h("strong", {}, level.is_break ? next && `Then ${blindsAndAnte(next)}` : blindsAndAnte(level)),
    );
});

export function openMoveClock() {
  /**
   * @param {string} label
   * @param {{ levels?: number, seconds?: number }} by
   */
  const move = (label, by) => button(label, () => act({ do: "move-clock", ...by }), { "data-repeats": true });
  openDialog(
    "Move the clock",
    inDialog,
    buttonRow(move("Previous level", { levels: -1 }), move("Next level", { levels: 1 })),
    buttonRow(move("A minute less", { seconds: -60 }), move("A minute more", { seconds: 60 })),
    quietText("New blinds apply from the next hand."),
  );
}
