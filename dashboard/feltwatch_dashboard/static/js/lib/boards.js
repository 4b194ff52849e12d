// What a hand's boards are called, and how full each is.

/** @import { HandView } from "../api.d.ts" */

export const BOARD_NAMES = ["Board", "Second board", "Third board"];
export const BOARD_PLACES = BOARD_NAMES.map((_, n) => `board:${n + 1}`);
export const ORDINALS = ["1st", "2nd", "3rd"];

/**
 * How many cards a board has, with those that it shares.
 * @param {HandView} hand
 * @param {number} number from 0
 */
export const boardSize = (hand, number) => hand.boards[number].length + (number ? (hand.shared ?? 0) : 0);
