// Lays seats round the table as they really sit, and sizes the table to fit the page.

/** @import { SeatView } from "../api.d.ts" */

/** @typedef {{ seat: SeatView, bearing: number }} Placed */

const IN_A_ROW = 4; // seats along one side, at most
const AT_AN_END = 17; // degrees from the very end, within which a seat is better there than in a row
const STEP = 0.06; // em, between the sizes that are tried
const TIGHTEST = 0.5; // the smallest size, in em; text stops shrinking sooner
/** @type {Map<string, number>} */
const lastSteps = new Map();

/**
 * @param {number} first
 * @param {number} second
 */
const apart = (first, second) => Math.abs(((first - second + 540) % 360) - 180);

/**
 * Clockwise from the near side. Seats that no camera has placed are spaced evenly.
 * @param {SeatView[]} seats
 */
export function clockwise(seats) {
  /** @param {number} n */
  const even = (n) => (360 * (n + (seats.length > 2 ? 0.5 : 0))) / seats.length;
  return seats.map((seat, n) => ({ seat, bearing: seat.bearing ?? even(n) })).sort((a, b) => a.bearing - b.bearing);
}

/**
 * The seats on each side, clockwise: the way to cut the ring into two rows and two ends that moves them least.
 * @param {Placed[]} ring
 */
export function sides(ring) {
  /** @type {Record<"left" | "far" | "right" | "near", Placed[]>} */
  let best = { left: [], far: ring, right: [], near: [] };
  let least = Infinity;
  for (const start of ring.keys())
    for (let inFar = 0; inFar <= IN_A_ROW; inFar++)
      for (const ends of [0, 1, 2, 3]) {
        const near = [...ring.slice(start), ...ring.slice(0, start)];
        const [left, far, right] = [ends & 1, inFar, ends >> 1].map((count) => near.splice(0, count));
        const cost = [
          ...left.map(({ bearing }) => apart(bearing, 90) - AT_AN_END),
          ...right.map(({ bearing }) => apart(bearing, 270) - AT_AN_END),
          ...far.map(({ bearing }) => Math.max(0, apart(bearing, 180) - 90)),
          ...near.map(({ bearing }) => Math.max(0, apart(bearing, 0) - 90)),
        ].reduce((sum, part) => sum + part, 0);
        if (near.length <= IN_A_ROW && cost < least) [best, least] = [{ left, far, right, near }, cost];
      }
  return best;
}

/**
 * The room before, between and after the seats of a row that runs from left to right, in proportion.
 * @param {Placed[]} row
 */
export function gaps(row) {
  const across = row.map(({ bearing }) => Math.min(1, Math.max(0, 0.5 - 0.6 * Math.sin((bearing * Math.PI) / 180))));
  return [...across, 1].map((edge, n) => Math.max(0.001, edge - (across[n - 1] ?? 0)));
}

/**
 * Gives the table the largest size at which it fits, leaving out the lesser details if that is too small to read.
 * @param {HTMLElement | null} table
 * @param {number} largest
 */
export function fit(table, largest) {
  if (!table) return;
  table.classList.remove("overfull");
  for (const { tight, smallest } of [
    { tight: false, smallest: 0.78 },
    { tight: true, smallest: TIGHTEST },
  ]) {
    table.classList.toggle("tight", tight);
    /** @param {number} steps */
    const resize = (steps) => table.style.setProperty("--fit", `${largest - STEP * steps}em`);
    /** @param {number} steps */
    const fitsAfter = (steps) => {
      resize(steps);
      return table.scrollHeight <= table.clientHeight && table.scrollWidth <= table.clientWidth;
    };
    // Each try lays the whole table out, and one change seldom moves the size far, so it starts from the last.
    const [kind, most] = [`${largest} ${tight}`, Math.ceil((largest - smallest) / STEP) - 1];
    let steps = lastSteps.get(kind) ?? 0;
    let fits = fitsAfter(steps);
    if (fits) while (steps > 0 && fitsAfter(steps - 1)) steps--;
    else while (!fits && steps < most) fits = fitsAfter(++steps);
    lastSteps.set(kind, steps);
    resize(steps);
    if (fits) return;
  }
  table.classList.add("overfull");
}
