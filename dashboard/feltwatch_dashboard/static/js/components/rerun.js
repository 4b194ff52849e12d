// Steps through the last showdown between hands, over and over.

/** @import { HandView } from "../api.d.ts" */

const STREET_MS = 3000;
const RESULT_MS = 9000;
/** @type {{ id: number | null | undefined, since: number }} */
let playing = { id: null, since: 0 };

/**
 * The step to show now, and the milliseconds until the next. Call it with no steps while nothing is replayed.
 * @param {HandView[]} steps
 * @returns {[HandView | undefined, number]}
 */
export function rerunStep(steps) {
  if (steps[0]?.id !== playing.id) playing = { id: steps[0]?.id, since: performance.now() };
  if (!steps.length) return [undefined, Infinity];
  const streets = (steps.length - 1) * STREET_MS;
  const time = (performance.now() - playing.since) % (streets + RESULT_MS);
  if (time >= streets) return [steps[steps.length - 1], streets + RESULT_MS - time];
  return [steps[Math.floor(time / STREET_MS)], STREET_MS - (time % STREET_MS)];
}
