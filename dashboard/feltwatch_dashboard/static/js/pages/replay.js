// One hand, a step at a time, beside what the camera saw.

import { inlineCard } from "../components/cards.js";
import { clipButton } from "../components/clip.js";
import { felt } from "../components/felt.js";
import { wrongButton } from "../components/saved_case.js";
import { act, ask } from "../lib/api.js";
import { $, button, dated, day, h, present, show, toast, within } from "../lib/dom.js";
import { localisedFor } from "../lib/money.js";

/** @import { PictureView, ReplayView, StepView } from "../api.d.ts" */

const id = Number(within(document, "main")?.dataset.hand);
/** @type {ReplayView} */
let record;
/** @type {number} */
let at;

/** @param {number} seconds */
const exactly = (seconds) => dated(seconds, record.steps[0].time, new Date(seconds * 1000).toLocaleTimeString());
/** @param {PictureView} picture */
const picture = ({ id: number, caption }) => h("img", { src: `/api/pictures/${number}.jpg`, alt: caption });

/**
 * @param {StepView} step
 * @param {number} n
 */
function stepRow(step, n) {
  const attributes = {
    class: step.undone && "undone",
    "aria-current": n === at && "step",
    "data-key": `step-${n}`,
    onclick: () => go(n),
  };
  const story = localisedFor(step.sentences.join(". "), step.hand);
  const heading = `${step.number}. ${exactly(step.time)} · ${step.who}${step.undone ? " · undone" : ""}`;
  return h("li", {}, h("button", attributes, h("small", {}, heading), h("span", {}, story)));
}

/** @param {StepView[]} steps */
function frame(steps) {
  /** @param {PictureView} kept */
  const isFrame = (kept) => kept.slot === null;
  const step = steps.findLast((earlier) => earlier.pictures.some(isFrame));
  const kept = step?.pictures.findLast(isFrame);
  if (!step || !kept || kept.pruned)
    return h(
      "p",
      { class: "panel quiet" },
      kept ? "This hand's pictures have been pruned." : "There is no picture from the camera yet.",
    );
  const when = step === steps.at(-1) ? exactly(step.time) : `from step ${step.number}, ${exactly(step.time)}`;
  return h(
    "figure",
    { class: "frame" },
    h("a", { href: `/api/pictures/${kept.id}.jpg` }, picture(kept)),
    h("figcaption", { class: "quiet" }, `${kept.caption}, ${when}`),
  );
}

/** @param {StepView[]} steps */
function crops(steps) {
  /** @param {PictureView} picture */
  const sureness = ({ confidence }) => confidence !== null && ` ${Math.floor(1000 * confidence) / 10}%`;
  /** @param {PictureView} kept */
  const crop = (kept) =>
    h(
      "figure",
      {},
      !kept.pruned && picture(kept),
      h("figcaption", {}, kept.card ? inlineCard(kept.card) : "Unread", sureness(kept)),
    );
  return h(
    "div",
    { class: "crops" },
    steps.toReversed().flatMap((step) => step.pictures.filter((kept) => kept.slot !== null).map(crop)),
  );
}

async function flag() {
  if (await act({ do: "flag-hand", on: !record.flagged }, id)) await load();
}

/** @param {number} step */
function go(step) {
  at = Math.max(0, Math.min(record.steps.length - 1, step));
  const sofar = record.steps.slice(0, at + 1);
  const { hand, time } = record.steps[at];
  $("title").textContent = `Hand ${record.number}`;
  show(
    $("hand-line"),
    [hand.game.name, day(time), `step ${at + 1} of ${record.steps.length}`, ...record.renamed].join(" · "),
  );
  show(
    $("toolbar"),
    button(record.flagged ? "Flagged" : "Flag for later", flag, {
      key: "L",
      "data-key": "flag",
      "aria-pressed": String(record.flagged),
    }),
    record.has_clip && clipButton(record),
    record.steps.at(-1)?.hand.closed && wrongButton(record),
    button("Back", () => go(at - 1), {
      key: "←",
      "aria-keyshortcuts": "ArrowLeft",
      "data-repeats": true,
      disabled: !at,
    }),
    button("Next", () => go(at + 1), {
      key: "→",
      "aria-keyshortcuts": "ArrowRight",
      "data-repeats": true,
      disabled: at === record.steps.length - 1,
    }),
  );
  show($("steps"), record.steps.map(stepRow));
  $("steps").scrollTop = present(within($("steps"), `li:nth-child(${at + 1})`)).offsetTop - $("steps").clientHeight / 2;
  show($("table"), felt(hand, { notice: hand.problems.map((problem) => localisedFor(problem.text, hand)).join(" ") }));
  show($("pictures"), frame(sofar), crops(sofar));
}

async function load() {
  const answer = await ask("/api/hands/:hand/replay", { hand: id }, toast);
  if (!answer) return;
  record = answer;
  $("simulated").hidden = !record.simulated;
  go(at ?? record.opens_at);
}

addEventListener("keydown", (event) => {
  if (!record || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: Infinity }[
    event.key
  ];
  if (step !== undefined) {
    event.preventDefault();
    go(step);
  } else if (event.key.toUpperCase() === "L") flag();
});
load();
