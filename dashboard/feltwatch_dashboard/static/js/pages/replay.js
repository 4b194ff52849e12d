// One hand: its result and its story and, folded away, each step beside what the camera saw.

import { addBets } from "../components/added_bets.js";
import { inlineCard } from "../components/cards.js";
import { clipButton } from "../components/clip.js";
import { felt } from "../components/felt.js";
import { handDownloads } from "../components/hand_downloads.js";
import { chapterItem, resultPanel, told } from "../components/hand_story.js";
import { copyHand, openCopied } from "../components/hand_text.js";
import { wrongButton } from "../components/saved_case.js";
import { seenPotLine } from "../components/seen_bets.js";
import { act, ask } from "../lib/api.js";
import {
  $,
  button,
  buttonRow,
  byId,
  clock,
  dated,
  day,
  h,
  openedDialog,
  present,
  quietText,
  show,
  TABLE_ROOT,
  toast,
  within,
} from "../lib/dom.js";
import { localisedFor, money } from "../lib/money.js";

/** @import { DealerHand, PictureView, ReplayView, StepView } from "../api.d.ts" */
/** @import { Child } from "../lib/dom.js" */

const id = Number(within(document, "main")?.dataset.hand);
const stepByStep = byId("record", HTMLDetailsElement);
/** @type {ReplayView} */
let record;
let at = Infinity; // the last step, until another is chosen

/** @param {number} seconds */
const exactly = (seconds) => dated(seconds, record.steps[0].time, new Date(seconds * 1000).toLocaleTimeString());
/** @param {PictureView} picture */
const picture = ({ id: number, caption }) => h("img", { src: `/api/pictures/${number}.jpg`, alt: caption });
/** @param {PictureView} kept */
const isFrame = (kept) => kept.slot === null;
/** @param {StepView} step */
const deeds = (step) => told(step.sentences.join(". "), step.hand);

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
  const heading = `${step.number}. ${exactly(step.time)} · ${step.who}${step.undone ? " · undone" : ""}`;
  return h("li", {}, h("button", attributes, h("small", {}, heading), deeds(step)));
}

/** @param {StepView[]} steps */
function frame(steps) {
  const step = steps.findLast((earlier) => earlier.pictures.some(isFrame));
  const kept = step?.pictures.findLast(isFrame);
  if (!step || !kept) return null;
  if (kept.pruned) return quietText("This hand's pictures were deleted to save space.");
  const when = step === steps.at(-1) ? exactly(step.time) : `from step ${step.number}, ${exactly(step.time)}`;
  return h(
    "figure",
    { class: "frame" },
    h("a", { href: `/api/pictures/${kept.id}.jpg` }, picture(kept)),
    h("figcaption", { class: "quiet" }, told(kept.caption, step.hand), `, ${when}`),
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
  const read = steps.toReversed().flatMap((step) => step.pictures.filter((kept) => !isFrame(kept)));
  return (
    read.length > 0 && [
      quietText("Each card as the camera read it, and how sure it was:"),
      h("div", { class: "crops" }, read.map(crop)),
    ]
  );
}

async function flag() {
  if (await act({ do: "flag-hand", on: !record.flagged }, id)) await load();
}

/** @param {number} step */
function go(step) {
  at = Math.max(0, Math.min(record.steps.length - 1, step));
  const [sofar, { hand }] = [record.steps.slice(0, at + 1), record.steps[at]];
  show(
    $("stepper"),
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
    h("span", { class: "quiet" }, `Step ${at + 1} of ${record.steps.length}`),
  );
  show($("steps"), record.steps.map(stepRow));
  $("steps").scrollTop = present(within($("steps"), `li:nth-child(${at + 1})`)).offsetTop - $("steps").clientHeight / 2;
  show(
    $("table"),
    felt(hand, { notice: "" }),
    hand.problems.map((problem) => h("p", { class: "trouble" }, told(problem.text, hand))),
  );
  show($("pictures"), frame(sofar), crops(sofar));
}

/** @param {number} step */
function unfoldAt(step) {
  stepByStep.open = true;
  go(step);
  stepByStep.scrollIntoView();
}

/** @param {StepView} last */
function correctionsPanel({ hand }) {
  /** @param {number} n */
  const row = (n) => {
    const step = record.steps[n];
    const when = button(`${step.who}, ${dated(step.time, record.steps[0].time)}`, () => unfoldAt(n), { class: "link" });
    return h("li", {}, deeds(step), ". ", when);
  };
  return (
    record.corrections.length > 0 &&
    h(
      "section",
      { class: "panel stack", "aria-label": "What was corrected" },
      h("h2", {}, "What was corrected"),
      h("ol", {}, record.corrections.map(row)),
      record.first_ruling && quietText("The first ruling was: “", told(record.first_ruling, hand), "”"),
    )
  );
}

/**
 * The hand's bets, if they were not typed at the table: the camera's, those that were added, or the way to add them.
 * @param {DealerHand} hand
 */
function betsPanel(hand) {
  const { has_added_bets: hasAdded, with_added_bets: fitted, may_add_bets: mayAdd } = record;
  const seen = !fitted && seenPotLine({ hand, colours: record.colours, onChange: load });
  const open = () => addBets($("adding"), hand, hasAdded, load);
  /**
   * @param {Child} text
   * @param {string} label
   */
  const line = (text, label) => h("p", { class: "seen-pot" }, text, mayAdd && button(label, open));
  function addedLine() {
    if (fitted?.betting) {
      const pot = h("b", {}, `Pot ${money(fitted.betting.pot, fitted.stakes.currency)}`);
      return line(h("span", {}, pot, h("span", { class: "quiet" }, " · added afterwards")), "Change the bets");
    }
    if (hasAdded)
      return line(h("span", { class: "trouble" }, "The bets that were added no longer fit."), "Change the bets");
    if (seen) return mayAdd && button("Type the bets instead", open, { class: "link" });
    return mayAdd && line(h("span", { class: "quiet" }, "This hand's bets were not typed."), "Add the bets");
  }
  const added = addedLine();
  return (seen || added) && h("div", { class: "panel" }, seen, added);
}

async function copyPokerStarsText() {
  const response = await fetch(`${TABLE_ROOT}/api/hands/${id}/pokerstars.txt`).catch(() => null);
  if (!response?.ok) return toast("Feltwatch did not answer.");
  openCopied("PokerStars text", await response.text(), "Paste it into a tracker, a solver or a replayer.");
}

/** @param {DealerHand} hand */
async function drawDownloads(hand) {
  const state = hand.closed && (await ask("/api/hands/:hand/state", { hand: id }));
  if (!state) return show($("for-programs"));
  const hasBets = Boolean(hand.betting || record.has_added_bets);
  const isBet = hand.game.limits.length > 0;
  show(
    $("for-programs"),
    isBet && h("p", {}, "For a tracker, a solver or a replayer:"),
    isBet && !hasBets && quietText(`No PokerStars text: ${state.no_pokerstars}.`),
    buttonRow(
      !state.no_pokerstars && button("Copy as PokerStars text", copyPokerStarsText),
      handDownloads(state, hasBets),
    ),
  );
}

function draw() {
  const [{ time }, last] = [record.steps[0], present(record.steps.at(-1))];
  const isFilmed = record.steps.some((step) => step.pictures.length > 0);
  /** @param {number} step */
  const hasPicture = (step) => record.steps[step].pictures.some((kept) => isFrame(kept) && !kept.pruned);
  $("title").textContent = `Hand ${record.number}`;
  const asTold = record.with_added_bets ?? last.hand;
  const about = [asTold.game.name, asTold.betting && localisedFor(asTold.betting.name, asTold)];
  const { tournament } = last.hand.stakes;
  if (tournament) about.push(`${tournament.name}, level ${tournament.level}, in tournament chips`);
  show(
    $("hand-line"),
    [...about, `${day(time)}, ${clock(time)}`.replaceAll(" ", "\u00a0"), ...record.renamed].filter(Boolean).join(" · "),
  );
  show(
    $("toolbar"),
    button("Copy this hand", () => copyHand(id)),
    record.has_clip && clipButton(record),
    button(record.flagged ? "Flagged" : "Flag for later", flag, {
      key: "L",
      "data-key": "flag",
      "aria-pressed": String(record.flagged),
    }),
  );
  show($("result"), resultPanel(last.hand), betsPanel(last.hand), correctionsPanel(last));
  show(
    $("story"),
    record.story.map((chapter) =>
      chapterItem(chapter, asTold, hasPicture(chapter.step) && (() => unfoldAt(chapter.step))),
    ),
  );
  show($("record-holds"), `who entered what, and when${isFilmed ? ", with the camera's pictures" : ""}`);
  show(
    $("wrong"),
    last.hand.closed &&
      record.steps.some((step) => step.who === "Camera") &&
      h("p", { class: "buttons quiet" }, "Did the camera get it wrong? Save what it saw.", wrongButton(record)),
  );
  drawDownloads(last.hand);
  stepByStep.classList.toggle("filmed", isFilmed);
  if (stepByStep.open) go(at);
}

async function load() {
  const answer = await ask("/api/hands/:hand/replay", { hand: id }, toast);
  if (!answer) return;
  record = answer;
  at = Math.min(at, record.steps.length - 1);
  $("simulated").hidden = !record.simulated;
  draw();
}

stepByStep.addEventListener("toggle", () => stepByStep.open && record && go(at));
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Node && $("adding").contains(event.target);
  if (!record || isTyping || openedDialog() || event.ctrlKey || event.metaKey || event.altKey) return;
  const onceUnfolded = stepByStep.open && { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: Infinity };
  const step = { ArrowLeft: at - 1, ArrowRight: at + 1, ...onceUnfolded }[event.key];
  if (step !== undefined) {
    event.preventDefault();
    (stepByStep.open ? go : unfoldAt)(step);
  } else if (event.key.toUpperCase() === "L") flag();
});
load();
