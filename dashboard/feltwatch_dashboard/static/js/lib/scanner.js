// Has the laptop read what a player shows their phone, and gathers one hand from a few pictures.

import { proof, sleep } from "./api.js";
import { Lens } from "./lens.js";
import { whyNoCamera } from "./paired.js";

/** @import { CardsRead } from "../api.d.ts" */

/** @typedef {{ size: number, ignored: string[], stale: string[] }} Sought one hand, and cards that are not it */

const LONGEST = 640; // pixels, which is all that the laptop reads
const BUSY_MS = 300; // between pictures, while the view changes or has cards in it
const IDLE_MS = 3000; // the same otherwise
const REMEMBERED_MS = 6000; // long enough to peel a hand a card at a time
const PATIENCE_MS = 4000; // for an answer
const AGREEING = 2; // pictures, before a card counts

export class Scanner {
  /** @type {Map<string, number[]>} when each card was lately read */
  #seen = new Map();
  #sentAt = -Infinity;
  #lens;

  /**
   * @param {HTMLVideoElement} video
   * @param {() => Sought | null} sought null rests the camera
   * @param {(hand: string[]) => void} onHand
   * @param {(advice: string, failed?: boolean) => void} onAdvice
   * @param {() => boolean} isWanted false closes it
   */
  constructor(video, sought, onHand, onAdvice, isWanted) {
    this.#lens = new Lens(video, { facingMode: localStorage.getItem("facing") ?? "user", width: { ideal: 1280 } });
    this.sought = sought;
    this.onHand = onHand;
    this.onAdvice = onAdvice;
    this.isWanted = isWanted;
    this.#keepScanning();
  }

  get facesThePlayer() {
    return this.#lens.wanted.facingMode === "user";
  }

  turnRound() {
    this.#lens.wanted.facingMode = this.facesThePlayer ? "environment" : "user";
    localStorage.setItem("facing", this.#lens.wanted.facingMode);
    this.#lens.close();
  }

  async #keepScanning() {
    for (;;) await Promise.all([this.#step().catch(reportError), sleep(BUSY_MS)]);
  }

  async #step() {
    if (document.hidden || !this.sought()) {
      this.#seen.clear();
      return this.isWanted() ? this.#lens.rest() : this.#lens.close();
    }
    const failure = await this.#lens.keepOpen().catch((/** @type {Error} */ error) => error);
    if (failure) return this.onAdvice(whyNoCamera(failure), true);
    const isDue = this.#seen.size > 0 || performance.now() - this.#sentAt > IDLE_MS;
    if (!this.#lens.isFresh || !(isDue || this.#lens.hasChanged)) return;
    this.#sentAt = performance.now();
    const sending = { method: "POST", headers: proof, signal: AbortSignal.timeout(PATIENCE_MS) };
    const response = await fetch("/seat/picture", { ...sending, body: this.#lens.take(LONGEST).jpeg }).catch(
      () => null,
    );
    /** @type {CardsRead | null} */
    const answer = response?.ok ? await response.json().catch(() => null) : null;
    const sought = this.sought();
    if (answer && sought) this.#takeIn(answer.cards, sought);
  }

  /**
   * @param {string[]} read
   * @param {Sought} sought
   */
  #takeIn(read, { size, ignored, stale }) {
    const now = performance.now();
    const cards = read.filter((card) => !ignored.includes(card));
    for (const card of cards) this.#seen.set(card, [now, ...(this.#seen.get(card) ?? [])].slice(0, AGREEING));
    for (const [card, [latest]] of this.#seen)
      if (now - latest > REMEMBERED_MS || ignored.includes(card)) this.#seen.delete(card);
    // A whole hand in one picture outranks whatever else was glimpsed.
    const known = cards.length === size ? cards : [...this.#seen.keys()];
    const hand = known.filter((card) => this.#seen.get(card)?.length === AGREEING);
    if (known.length > size) return this.onAdvice(`That is more than ${size} cards. Show one hand, and no others.`);
    if (hand.length < size)
      return this.onAdvice(hand.length ? `${hand.length} of ${size} read. Spread the corners.` : "");
    this.#seen.clear();
    if (hand.every((card) => stale.includes(card))) return this.onAdvice("Those are the last hand's cards.");
    this.onAdvice("");
    this.onHand(hand);
  }
}
