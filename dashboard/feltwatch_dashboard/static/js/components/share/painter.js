// Draws text, cards and players on a canvas, for the night's picture and its video. The browser shapes every script.

import { $, h, isolated, present, TABLE_ROOT } from "../../lib/dom.js";
import { pictureAddress } from "../branding.js";
import { ink, printed } from "../cards.js";
import { COLOURS } from "../chart.js";

/** @import { SharedNight } from "../../api.d.ts" */

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/**
 * Text that is wider than its `room` is made smaller, and then cut short unless it `isFigure`.
 * @typedef {object} Type
 * @property {number} size
 * @property {string} [colour]
 * @property {number} [weight]
 * @property {boolean} [serif]
 * @property {CanvasTextAlign} [align]
 * @property {number} [room]
 * @property {boolean} [isFigure]
 */

export const WIDTH = 720; // of the picture and the video, in the units that they are drawn in
export const MARGIN = 32;
export const INSIDE = WIDTH - 2 * MARGIN;
export const CARD_SHAPE = 1.4; // a card's height, in widths
export const TONES = {
  text: "#f7f3e8",
  quiet: "#a9c4b8",
  gold: "#f0c35a",
  up: "#8fe0a8",
  down: "#f79a9a",
  panel: "#00000047",
  line: "#ffffff1a",
  dark: "#10201a",
  red: "#c8202f",
  black: "#191b22",
};
const SANS = 'Inter, system-ui, "Segoe UI", sans-serif';
const SERIF = 'Georgia, "Noto Serif", "Times New Roman", serif';
// Text is cut short once it has shrunk to both this share of its size and this size.
const SMALLEST = { share: 0.72, size: 28 };

/** @param {string} text */
const letters = (text) => [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);

/**
 * How far on a part of a movement is, from 0 before it begins to 1 once it has ended, slowing as it ends.
 * @param {number} at
 * @param {number} from
 * @param {number} to
 */
export const eased = (at, from, to) => 1 - (1 - Math.min(1, Math.max(0, (at - from) / (to - from)))) ** 3;

/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
export const between = (from, to, share) => from + (to - from) * share;

/**
 * The shapes of a suit, in a square of 100, from the art that every page has.
 * @param {string} suit
 */
const pipShapes = (suit) =>
  [...$(`pip-${suit}`).children].map((part) => {
    const shape = new Path2D(part.getAttribute("d") ?? "");
    if (part instanceof SVGCircleElement)
      shape.arc(part.cx.baseVal.value, part.cy.baseVal.value, part.r.baseVal.value, 0, 2 * Math.PI);
    return shape;
  });

/**
 * The logo and the players' pictures, by name. One that cannot be had is left out.
 * @param {SharedNight} night
 */
export async function loadArt({ show }) {
  /** @type {Map<string | null | undefined, HTMLImageElement>} */
  const art = new Map();
  /** @param {string} name */
  const load = async (name) => {
    const image = Object.assign(new Image(), { src: TABLE_ROOT + pictureAddress(name) });
    await image.decode();
    art.set(name, image);
  };
  await Promise.allSettled([show.logo ?? [], Object.values(show.portraits)].flat().map(load));
  return art;
}

/** Text is placed by the middle of its line. */
export class Painter {
  /**
   * @param {SharedNight} night
   * @param {Awaited<ReturnType<typeof loadArt>>} art
   * @param {number} height
   * @param {number} scale pixels to a unit
   */
  constructor(night, art, height, scale = 1) {
    this.night = night;
    this.art = art;
    this.height = height;
    this.scale = scale;
    this.canvas = h("canvas", { width: WIDTH * scale, height: Math.round(height * scale) });
    this.context = present(this.canvas.getContext("2d", { willReadFrequently: true }));
    this.context.scale(scale, scale);
    this.context.imageSmoothingQuality = "high";
    this.pips = Object.fromEntries([..."shdc"].map((suit) => [suit, pipShapes(suit)]));
    const players = night.rankings.flatMap(({ rows }) => rows.map(({ player }) => player));
    this.players = [...new Set(players)].sort((a, b) => a - b);
    this.cloth = this.#paintCloth();
  }

  #paintCloth() {
    const { context, height } = this;
    const light = context.createRadialGradient(WIDTH / 2, 140, 40, WIDTH / 2, 140, Math.max(height, WIDTH));
    light.addColorStop(0, "#17694b");
    light.addColorStop(0.45, "#0d3f2e");
    light.addColorStop(1, "#071f17");
    context.fillStyle = light;
    context.fillRect(0, 0, WIDTH, height);
    this.moved({ x: WIDTH - 70, y: 90, turn: 0.3 }, () => this.pip("s", 0, 0, 330, "#ffffff08"));
    this.moved({ x: 50, y: height - 70, turn: -0.3 }, () => this.pip("h", 0, 0, 300, "#ffffff06"));
    return context.getImageData(0, 0, this.canvas.width, this.canvas.height);
  }

  /** Leaves only the cloth. */
  clear() {
    this.context.putImageData(this.cloth, 0, 0);
  }

  /**
   * Draws something shifted, turned by radians, squeezed sideways or faded.
   * @param {{ x?: number, y?: number, turn?: number, squeeze?: number, opacity?: number }} how
   * @param {() => void} draw
   */
  moved({ x = 0, y = 0, turn = 0, squeeze = 1, opacity = 1 }, draw) {
    if (opacity <= 0) return;
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate(turn);
    context.scale(squeeze, 1);
    context.globalAlpha *= opacity;
    draw();
    context.restore();
  }

  /**
   * @param {Box} box
   * @param {number} radius
   * @param {string | CanvasGradient | null} fill
   * @param {string} [outline]
   */
  box({ x, y, width, height }, radius, fill, outline, thickness = 2) {
    const { context } = this;
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (outline) {
      context.strokeStyle = outline;
      context.lineWidth = thickness;
      context.stroke();
    }
  }

  /**
   * How wide some text is. It leaves the canvas with that font.
   * @param {string} text
   * @param {Type} type
   */
  measure(text, { size, weight = 500, serif = false }) {
    this.context.font = `${weight} ${size}px ${serif ? SERIF : SANS}`;
    return this.context.measureText(isolated(text)).width;
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Type} type
   */
  text(text, x, y, type) {
    const { context } = this;
    const { colour = TONES.text, align = "left", room = INSIDE } = type;
    const least = type.isFigure ? 0 : Math.min(SMALLEST.share, SMALLEST.size / type.size);
    const shrunk = Math.min(1, Math.max(least, room / (this.measure(text, type) + 1)));
    const fitted = { ...type, size: Math.floor(type.size * shrunk) };
    const kept = !type.isFigure && this.measure(text, fitted) > room ? letters(text) : [];
    let shown = text;
    while (this.measure(shown, fitted) > room && kept.pop()) shown = `${kept.join("").trimEnd()}…`;
    Object.assign(context, { fillStyle: colour, textAlign: align });
    context.fillText(isolated(shown), x, y + 0.35 * fitted.size);
  }

  /**
   * A small heading, in spaced capitals. It is never a name.
   * @param {string} words
   * @param {number} x
   * @param {number} y
   * @param {Partial<Type>} type
   */
  label(words, x, y, type = {}) {
    this.text([...words.toUpperCase()].join("\u200a"), x, y, { size: 19, weight: 700, colour: TONES.gold, ...type });
  }

  /**
   * @param {string} suit
   * @param {number} x of its middle
   * @param {number} y
   * @param {number} size
   * @param {string} colour
   */
  pip(suit, x, y, size, colour) {
    this.moved({ x: x - size / 2, y: y - size / 2 }, () => {
      this.context.scale(size / 100, size / 100);
      this.context.fillStyle = colour;
      for (const shape of this.pips[suit]) this.context.fill(shape);
    });
  }

  /**
   * A card with one large rank and suit, or with no name a back. It is `lit` from −1, dimmed, to 1, edged in gold.
   * @param {string | null} card
   * @param {number} x of its middle
   * @param {number} y
   * @param {number} width
   */
  card(card, x, y, width, lit = 0) {
    const face = { x: -50, y: -70, width: 100, height: 140 };
    this.moved({ x, y: y - 0.07 * width * Math.max(0, lit) }, () => {
      this.context.scale(width / 100, width / 100);
      this.box({ ...face, y: -65 }, 12, "#00000045");
      this.box(face, 11, "#fdfbf5", "#00000038", 1.5);
      if (card) {
        const [[rank, suit], colour] = [card, TONES[ink(card[1])]];
        this.text(printed(rank), 0, -31, { size: 66, weight: 800, colour, align: "center", room: 84, isFigure: true });
        this.pip(suit, 0, 31, 54, colour);
      } else {
        this.box({ x: -42, y: -62, width: 84, height: 124 }, 6, "#7d2433");
        this.pip("d", 0, 0, 54, "#a8495a");
      }
      this.moved({ opacity: -lit }, () => this.box(face, 11, "#071f1785"));
      this.moved({ opacity: lit }, () => this.box(face, 11, null, TONES.gold, 7));
    });
  }

  /**
   * A player's picture, or else a chip with the first letter of their name.
   * @param {{ player: number | null, name: string }} person
   * @param {number} x of its middle
   * @param {number} y
   * @param {number} radius
   */
  avatar({ player, name }, x, y, radius) {
    const { context } = this;
    const id = player ?? 0;
    const colour = COLOURS[(this.players.includes(id) ? this.players.indexOf(id) : id) % COLOURS.length];
    const portrait = this.art.get(this.night.show.portraits[id]);
    /** @param {number} size */
    const disc = (size) => ({ x: -size, y: -size, width: 2 * size, height: 2 * size });
    this.moved({ x, y }, () => {
      this.box(disc(radius), radius, colour);
      if (portrait) {
        context.clip();
        context.drawImage(portrait, -radius, -radius, 2 * radius, 2 * radius);
        return;
      }
      this.box(disc(0.72 * radius), radius, null, "#00000030", 0.05 * radius);
      context.setLineDash([0.27 * radius, (2 * Math.PI * 0.88 * radius) / 8 - 0.27 * radius]);
      this.box(disc(0.88 * radius), radius, null, "#ffffffe0", 0.24 * radius);
      const type = { size: 0.9 * radius, weight: 800, colour: TONES.dark, room: 1.3 * radius, isFigure: true };
      this.text(letters(name.trim().toUpperCase())[0] ?? "", 0, 0, { ...type, align: "center" });
    });
  }

  /**
   * The group's logo, as large as fits in a box. Gives its width, which is 0 if there is none.
   * @param {Box} box
   * @param {number} across 0 to put it at the box's left, 1 at its right
   */
  logo({ x, y, width, height }, across) {
    const logo = this.art.get(this.night.show.logo);
    if (!logo) return 0;
    const scale = Math.min(width / logo.width, height / logo.height);
    const [wide, high] = [logo.width * scale, logo.height * scale];
    this.context.drawImage(logo, x + (width - wide) * across, y + (height - high) / 2, wide, high);
    return wide;
  }

  /** The line at the foot. */
  signature() {
    const words = this.night.simulated ? "Feltwatch's demo: a simulated table" : "Feltwatch";
    this.text(words, WIDTH / 2, this.height - 30, {
      size: 19,
      weight: 700,
      serif: true,
      colour: "#ffffff66",
      align: "center",
    });
  }

  /**
   * @param {"image/png" | "image/jpeg"} kind
   * @returns {Promise<Blob>}
   */
  async file(kind) {
    return present(await new Promise((resolve) => this.canvas.toBlob(resolve, kind, 0.92)));
  }
}
