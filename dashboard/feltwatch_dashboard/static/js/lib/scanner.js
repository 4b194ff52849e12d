// Has the laptop read what a player shows their phone, and gathers one hand from a few pictures.

import { sleep } from "./api.js";
import { PhoneCamera } from "./lens.js";
import { whyNoCamera } from "./paired.js";

/** @import { CardsRead } from "../api.d.ts" */

/** @typedef {{ size: number, ignored: string[], stale: string[] }} WantedCards a hand's size, and cards to skip */

const LONGEST = 640; // pixels, which is all that the laptop reads
const BUSY_MS = 300; // between pictures, while the view changes or has cards in it
const IDLE_MS = 3000; // the same otherwise
const REMEMBERED_MS = 6000; // long enough to peel a hand a card at a time
const TIMEOUT_MS = 4000; // for an answer
const READINGS_NEEDED = 2; // pictures, before a card counts

export class Scanner {
  /** @type {Map<string, number[]>} when each card was lately read */
  #seen = new Map();
  #sentAt = -Infinity;
  #camera;

  /**
   * @param {HTMLVideoElement} video
   * @param {() => WantedCards | null} wantedCards returns null to pause the camera
   * @param {(hand: string[]) => void} onHand
   * @param {(advice: string, failed?: boolean) => void} onAdvice
   * @param {() => boolean} isWanted returns false to close the camera
   */
  constructor(video, wantedCards, onHand, onAdvice, isWanted) {
    this.#camera = new PhoneCamera(video, {
      facingMode: localStorage.getItem("facing") ?? "user",
      width: { ideal: 1280 },
    });
    this.wantedCards = wantedCards;
    this.onHand = onHand;
    this.onAdvice = onAdvice;
    this.isWanted = isWanted;
    this.#keepScanning();
  }

  get facesThePlayer() {
    return this.#camera.wanted.facingMode === "user";
  }

  turnRound() {
    this.#camera.wanted.facingMode = this.facesThePlayer ? "environment" : "user";
    localStorage.setItem("facing", this.#camera.wanted.facingMode);
    this.#camera.close();
  }

  async #keepScanning() {
    for (;;) await Promise.all([this.#step().catch(reportError), sleep(BUSY_MS)]);
  }

  async #step() {
    if (document.hidden || !this.wantedCards()) {
      this.#seen.clear();
      return this.isWanted() ? this.#camera.pause() : this.#camera.close();
    }
    const failure = await this.#camera.keepOpen().catch((/** @type {Error} */ error) => error);
    if (failure) return this.onAdvice(whyNoCamera(failure), true);
    const isDue = this.#seen.size > 0 || performance.now() - this.#sentAt > IDLE_MS;
    if (!this.#camera.isFresh || !(isDue || this.#camera.hasChanged)) return;
    this.#sentAt = performance.now();
    const sending = { method: "POST", signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await fetch("/seat/picture", { ...sending, body: this.#camera.take(LONGEST).jpeg }).catch(
      () => null,
    );
    /** @type {CardsRead | null} */
    const answer = response?.ok ? await response.json().catch(() => null) : null;
    const wantedCards = this.wantedCards();
    if (answer && wantedCards) this.#addReading(answer.cards, wantedCards);
  }

  /**
   * @param {string[]} read
   * @param {WantedCards} wantedCards
   */
  #addReading(read, { size, ignored, stale }) {
    const now = performance.now();
    const cards = read.filter((card) => !ignored.includes(card));
    for (const card of cards) this.#seen.set(card, [now, ...(this.#seen.get(card) ?? [])].slice(0, READINGS_NEEDED));
    for (const [card, [latest]] of this.#seen)
      if (now - latest > REMEMBERED_MS || ignored.includes(card)) this.#seen.delete(card);
    // A whole hand in one picture outranks whatever else was glimpsed.
    const known = cards.length === size ? cards : [...this.#seen.keys()];
    const hand = known.filter((card) => this.#seen.get(card)?.length === READINGS_NEEDED);
    if (known.length > size) return this.onAdvice(`That is more than ${size} cards. Show one hand, and no others.`);
    if (hand.length < size)
      return this.onAdvice(hand.length ? `${hand.length} of ${size} read. Spread the corners.` : "");
    this.#seen.clear();
    if (hand.every((card) => stale.includes(card))) return this.onAdvice("Those are the last hand's cards.");
    this.onAdvice("");
    this.onHand(hand);
  }
}
