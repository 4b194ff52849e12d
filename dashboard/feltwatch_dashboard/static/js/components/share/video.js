// The video of the night's highlights. The page draws it, and Feltwatch adds the footage and makes it an MP4.

import { ask, postQuietly, sleep, submit } from "../../lib/api.js";
import { TABLE_ROOT } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { handScene } from "./hand_scene.js";
import { eased, MARGIN, Painter, TONES, WIDTH } from "./painter.js";
import { countsOf, dateOf, drawRows, drawWinners, layOutRows, titleOf, WINNER_HEIGHT, winnersOf } from "./results.js";

/** @import { Ranking, SharedNight } from "../../api.d.ts" */
/** @import { loadArt } from "./painter.js" */

/**
 * A scene moves from step 0 to 1, rests for the first of its `rests` in seconds, moves on to step 2, and so on. The
 * hand whose id is its `footage` plays through its last rest. One that `isStill` has only its rests.
 * @typedef {object} Scene
 * @property {number[]} rests
 * @property {(painter: Painter, step: number) => void} draw
 * @property {number | null} [footage]
 * @property {boolean} [isStill]
 */

const HEIGHT = 1280;
const RATE = 24; // frames a second, as the encoder takes them
const MOVE = 13; // frames from one step to the next
const MOST_RANKINGS = 3; // of the night's own
const DRAWING_SHARE = 0.35; // of the time that the whole video takes
const USUAL_MS = 50; // to draw a frame; any longer, and the machine is taken to be busy
const POLL_MS = 300;

/**
 * It is whole from its first frame, which is what a chat shows of the video.
 * @param {SharedNight} night
 * @returns {Scene}
 */
const titleScene = (night) => ({
  rests: [2],
  isStill: true,
  draw(painter) {
    const cards = night.recap.best?.cards ?? Array(5).fill(null);
    painter.logo({ x: 160, y: 130, width: 400, height: 130 }, 0.5);
    for (const [n, card] of cards.entries())
      painter.moved({ x: WIDTH / 2, y: 1130, turn: (n - 2) * 0.17 }, () => painter.card(card, 0, -690, 138));
    const centred = /** @type {const} */ ({ align: "center" });
    painter.label("The highlights", WIDTH / 2, 650, { size: 28, ...centred });
    painter.text(titleOf(night), WIDTH / 2, 732, { size: 76, weight: 700, serif: true, ...centred });
    painter.text(dateOf(night), WIDTH / 2, 820, { size: 33, weight: 600, ...centred });
    painter.text(countsOf(night).join(" · "), WIDTH / 2, 870, { size: 29, colour: TONES.quiet, ...centred });
    painter.signature();
  },
});

/**
 * @param {Ranking} ranking
 * @param {string} note
 * @param {boolean} hasTheWinner
 * @returns {Scene}
 */
function rankingScene(ranking, note, hasTheWinner) {
  const { winners, others } = hasTheWinner ? winnersOf(ranking) : { winners: [], others: ranking.rows };
  const above = 140 + (winners.length ? WINNER_HEIGHT + 20 : 0);
  const layout = layOutRows(others, 15, 88, HEIGHT - above - 150);
  const top = 0.42 * (HEIGHT - above - layout.height);
  return {
    rests: [Math.min(5, 3 + others.length / 8)],
    draw(painter, step) {
      const entered = eased(step, 0, 0.6);
      painter.moved({ y: top - 30 * (1 - entered), opacity: entered }, () => {
        painter.text(ranking.title, MARGIN, 36, { size: 62, weight: 700, serif: true, colour: TONES.gold });
        painter.text(note, MARGIN, 94, { size: 26, colour: TONES.quiet });
        if (winners.length) drawWinners(painter, ranking, winners, 140);
      });
      drawRows(painter, ranking, layout, top + above, step);
      painter.signature();
    },
  };
}

/**
 * @param {SharedNight} night
 * @param {boolean} withFootage
 */
const scenesOf = (night, withFootage) => [
  titleScene(night),
  ...night.highlights.map((hand) => handScene(hand, withFootage)),
  ...night.rankings.slice(0, MOST_RANKINGS).map((ranking, n) => rankingScene(ranking, dateOf(night), n === 0)),
  ...(night.season ? [rankingScene(night.season, `After ${counted(night.season.nights, "night")}`, false)] : []),
];

/**
 * The pictures that a scene needs: one for each frame of a movement, and one for all of a rest.
 * @param {Scene} scene
 */
const shotsOf = ({ rests, draw, footage = null, isStill = false }) =>
  rests.flatMap((seconds, n) => [
    ...Array.from({ length: isStill ? 0 : MOVE - 1 }, (_, k) => ({
      draw,
      step: n + (k + 1) / MOVE,
      frames: 1,
      footage: null,
    })),
    { draw, step: n + 1, frames: Math.round(seconds * RATE), footage: n === rests.length - 1 ? footage : null },
  ]);

/**
 * Resolves to the MP4, or to null if it was stopped or has failed.
 * @param {SharedNight} night
 * @param {Awaited<ReturnType<typeof loadArt>>} art
 * @param {boolean} withFootage
 * @param {{ signal: AbortSignal, onProgress: (share: number) => void, onFailure: (reason: string) => void }} watcher
 */
export async function makeVideo(night, art, withFootage, { signal, onProgress, onFailure }) {
  const [painter, shots] = [new Painter(night, art, HEIGHT), scenesOf(night, withFootage).flatMap(shotsOf)];
  /** @type {Blob[]} */
  const pictures = [];
  for (const { draw, step, footage } of shots) {
    const began = performance.now();
    painter.clear();
    draw(painter, step);
    pictures.push(await painter.file(footage ? "image/png" : "image/jpeg"));
    // A page cannot lower its priority, so on a busy machine it rests, which leaves room for a live camera.
    const late = performance.now() - began - USUAL_MS;
    if (late > 0 && !document.hidden) await sleep(late);
    if (signal.aborted) return null;
    onProgress((DRAWING_SHARE * pictures.length) / shots.length);
  }
  const listed = shots.map(({ frames, footage }, n) => ({ frames, footage, size: pictures[n].size }));
  let progress = await submit("/api/highlights", {}, new Blob([JSON.stringify(listed), "\n", ...pictures]), onFailure);
  if (!progress) return null;
  const address = `/api/highlights/${progress.id}`;
  while (progress?.stage === "encoding" && !signal.aborted) {
    onProgress(DRAWING_SHARE + (1 - DRAWING_SHARE) * progress.done);
    await sleep(POLL_MS);
    progress = await ask("/api/highlights/:video", { video: progress.id }, onFailure);
  }
  const response =
    progress?.stage === "ready" ? await fetch(`${TABLE_ROOT + address}/video.mp4`).catch(() => null) : null;
  const video = response?.ok ? await response.blob().catch(() => null) : null;
  if (progress && !video && !signal.aborted) onFailure("the video could not be made. Check that the disk has room.");
  await postQuietly(/** @type {"/api/highlights/:video/stop"} */ (`${address}/stop`), { stop: true });
  return signal.aborted ? null : video;
}
