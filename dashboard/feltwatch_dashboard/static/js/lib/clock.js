// A tournament's clock, counted down against the server's time, so that every screen shows the same second.

import { money } from "./money.js";

/** @import { LevelView, PublicTournament, ServerTime } from "../api.d.ts" */

/** @typedef {Pick<PublicTournament, "clock" | "levels" | "entry_ends">} Timed */
/** @typedef {ReturnType<typeof clockNow>} Reading */

const CHECK_EVERY_S = 5; // after which a server whose own clock has been set is noticed
const ANSWER_WITHIN_MS = 3000;
const SLEPT_S = 0.5; // by which the device's two clocks part when it sleeps, or when its time is set
const PAST_THE_TURN_MS = 5; // since a timer may fire a little early

// Nobody can set this clock, but it may stand still while the device sleeps.
const uptime = () => performance.now() / 1000;
const openedAt = () => Date.now() / 1000 - uptime();

/** @type {{ least: number, most: number } | null} how far the server's time is ahead of `uptime` */
let ahead = null;
let checked = { at: -Infinity, openedAt: 0 };
let isChecking = false;
let latest = 0;
/** @type {Set<() => void>} */
const followers = new Set();

const isKnown = () => ahead !== null && Math.abs(openedAt() - checked.openedAt) < SLEPT_S;

/** In Unix seconds. Until `followClock` has had the server's first answer, it is only the device's own guess. */
export function serverNow() {
  const now = uptime() + (ahead ? (ahead.least + ahead.most) / 2 : openedAt());
  if (now > latest || now < latest - 1) latest = now; // a small correction must not bring a second round twice
  return latest;
}

/** The server read its clock between the question and the answer, so each answer narrows what the ones before gave. */
async function checkTime() {
  if (isChecking || (isKnown() && uptime() - checked.at < CHECK_EVERY_S)) return;
  isChecking = true;
  const asked = uptime();
  const response = await fetch("/api/time", { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }).catch(() => null);
  /** @type {ServerTime | null} */
  const answer = response?.ok ? await response.json().catch(() => null) : null;
  isChecking = false;
  if (!answer) return;
  const found = { least: answer.now - uptime(), most: answer.now - asked };
  const both = ahead && { least: Math.max(ahead.least, found.least), most: Math.min(ahead.most, found.most) };
  ahead = both && both.least <= both.most ? both : found;
  checked = { at: uptime(), openedAt: openedAt() };
  for (const tick of followers) tick();
}

/**
 * Where the clock stands. `level` may be a break, and `next` is the next level that is played. All times are in whole
 * seconds. The last level never ends, so it has no `secondsLeft`.
 * @param {Timed} tournament
 */
export function clockNow({ clock, levels, entry_ends: entryEnds }, now = serverNow()) {
  let { index } = clock;
  let elapsed = clock.elapsed + (clock.since === null ? 0 : Math.max(0, now - clock.since));
  for (; index < levels.length - 1 && elapsed >= 60 * levels[index].minutes; index++)
    elapsed -= 60 * levels[index].minutes;
  const secondsIn = Math.floor(elapsed);
  /** @param {(level: LevelView) => boolean} isIt */
  const coming = (isIt) => {
    const at = levels.findIndex((level, n) => n > index && isIt(level));
    const seconds = levels.slice(index, at).reduce((sum, level) => sum + 60 * level.minutes, -secondsIn);
    return at < 0 ? null : { level: levels[at], seconds };
  };
  const [nextBreak, level] = [coming((later) => later.is_break), levels[index]];
  const afterEntry = levels.findIndex((later) => (later.number ?? 0) > entryEnds);
  return {
    state: clock.state,
    index,
    level,
    next: coming((later) => !later.is_break)?.level ?? null,
    nextBreak: nextBreak?.level ?? null,
    secondsIn,
    secondsLeft: coming(() => true)?.seconds ?? null,
    secondsToBreak: nextBreak?.seconds ?? null,
    secondsToEnter: coming((later) => later === levels[afterEntry])?.seconds ?? null,
    turnsInMs: 1000 * (1 - (elapsed - secondsIn)),
  };
}

/**
 * Returns a function, to be given each new state's tournament, or null. While there is one, `onSecond` is called at
 * once, and then as each second turns. A running clock is not read until the server has given its time.
 * @template {Timed} [Tournament=PublicTournament]
 * @param {(reading: Reading, tournament: Tournament) => void} onSecond
 * @returns {(tournament: Tournament | null) => void}
 */
export function followClock(onSecond) {
  /** @type {Tournament | null} */
  let followed = null;
  let [timer, told] = [0, ""];
  const tick = () => {
    clearTimeout(timer);
    if (!followed) return;
    checkTime();
    const reading = clockNow(followed);
    const isRunning = reading.state === "running";
    timer = setTimeout(tick, isRunning ? reading.turnsInMs + PAST_THE_TURN_MS : 1000);
    const second = `${reading.index} ${reading.secondsIn}`;
    if (second === told || (isRunning && !isKnown())) return;
    told = second;
    onSecond(reading, followed);
  };
  followers.add(tick);
  document.addEventListener("visibilitychange", tick); // a hidden tab's timers are slowed
  return (tournament) => {
    [followed, told] = [tournament, ""];
    tick();
  };
}

/**
 * As 7:05, or 1:07:05.
 * @param {number} seconds
 */
export function countdown(seconds) {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const [minutes, last] = rest.map((part) => String(part).padStart(2, "0"));
  return hours ? `${hours}:${minutes}:${last}` : `${rest[0]}:${last}`;
}

/** @param {number} amount of tournament chips */
export const chipCount = (amount) => money(amount, { symbol: "", digits: 0 });

/** @param {Pick<LevelView, "small_blind" | "big_blind">} level */
export const blindsOf = (level) => `${chipCount(level.small_blind)} / ${chipCount(level.big_blind)}`;
