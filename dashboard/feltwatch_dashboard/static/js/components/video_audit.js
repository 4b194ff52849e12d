// Sends a video in chunks, and lists its hands as they are found. The browser plays its own copy of the file.

import { ask, sleep, submit } from "../lib/api.js";
import { $, button, h, minutes, quietText, show } from "../lib/dom.js";
import { inlineCard } from "./cards.js";
import { withCards } from "./cards_in_text.js";

/** @import { FilmedHand, BeginVideoRequest, VideoView } from "../api.d.ts" */

const CHUNK = 8_000_000; // bytes
const ASK_EVERY_MS = 500;

/**
 * @param {Record<string, string[]>} places the cards of each board, and of each hand that was shown
 * @param {string[]} winners
 */
export function cardRows(places, winners) {
  /** @param {[string, string[]]} place */
  const row = ([label, cards]) =>
    cards.length > 0 &&
    h(
      "li",
      { class: winners.includes(label) && "won" },
      h("span", {}, label),
      h("span", { class: "chips" }, cards.map(inlineCard)),
    );
  return h("ul", {}, Object.entries(places).map(row));
}

/**
 * @param {FilmedHand} hand
 * @param {HTMLVideoElement} player
 */
function handPanel(hand, player) {
  const seek = () => Object.assign(player, { currentTime: hand.seconds });
  return h(
    "section",
    { class: "panel stack filmed", "aria-label": `Hand ${hand.number}` },
    h(
      "header",
      { class: "row" },
      h("h2", {}, `Hand ${hand.number}`),
      hand.status === "needs-review" && h("span", { class: "pill warn" }, "Not sure"),
      hand.unfinished && h("span", { class: "pill" }, "Cut short"),
      button(minutes(hand.seconds), seek, { "aria-label": `Go to hand ${hand.number}` }),
    ),
    cardRows(
      {
        Board: hand.board,
        "Second board": hand.second_board ?? [],
        "Third board": hand.third_board ?? [],
        ...hand.shown,
      },
      [...hand.high, ...hand.low],
    ),
    hand.why && h("p", { class: "why" }, hand.why),
    hand.problems.map((problem) => h("p", { class: "trouble" }, withCards(problem))),
    hand.notes.map((note) => quietText(withCards(note))),
  );
}

/** @param {VideoView} view */
const outcome = ({ id, hands, notes, error, has_report }) => [
  [error, ...notes].map((text) => text && h("div", { class: "alert" }, h("p", {}, text))),
  (hands.length > 0 || !error) &&
    h(
      "p",
      { class: "panel", role: "status" },
      `${hands.length || "No"} hand${hands.length > 1 ? "s were" : " was"} found. `,
      has_report && h("a", { href: `/api/videos/${id}/report.html`, download: true }, "Download the report."),
    ),
];

/**
 * @param {File} file
 * @param {Pick<BeginVideoRequest, "game" | "rules">} table
 * @param {AbortSignal} until another file is chosen
 * @param {(error: string) => void} onRefusal
 */
export async function auditVideo(file, table, until, onRefusal) {
  let view = await submit("/api/videos", {}, { name: file.name, size: file.size, ...table }, onRefusal);
  if (!view || until.aborted) return;
  const [video, stopping] = [view.id, new AbortController()];
  const player = h("video", { class: "clip", src: URL.createObjectURL(file), controls: true, playsinline: true });
  player.addEventListener("error", () =>
    show($("photo"), quietText("This browser cannot play the video, but Feltwatch can still read it.")),
  );
  const [bar, words] = [h("progress", { "aria-label": "Progress" }), h("p", {})];
  const [state, hands] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const stop = () => {
    stopping.abort();
    show(state, h("p", { class: "panel" }, "Stopped."));
    submit("/api/videos/:video/stop", { video }, { stop: true }, () => {});
  };
  until.addEventListener("abort", stop);
  until.addEventListener("abort", () => URL.revokeObjectURL(player.src));
  show(state, h("div", { class: "panel stack" }, words, h("div", { class: "row" }, bar, button("Stop", stop))));
  show($("photo"), player);
  show($("findings"), state, hands);
  /** @param {string} error */
  const refuse = (error) => stopping.signal.aborted || onRefusal(error);
  for (let start = 0; view && start < file.size && !stopping.signal.aborted; start += CHUNK) {
    [bar.value, words.textContent] = [start / file.size, "Sending the video…"];
    view = await submit("/api/videos/:video", { video, start }, file.slice(start, start + CHUNK), refuse);
  }
  while (view && !stopping.signal.aborted) {
    const { reached, seconds, stage } = view;
    hands.append(...view.hands.slice(hands.childElementCount).map((hand) => handPanel(hand, player)));
    if (stage === "done") return show(state, outcome(view));
    bar.value = reached / (seconds || Infinity);
    words.textContent = `Following the play: ${minutes(reached)}${seconds ? ` of ${minutes(seconds)}` : ""}`;
    await sleep(ASK_EVERY_MS);
    view = await ask("/api/videos/:video", { video }, refuse);
  }
}
