// Share: shows the night's picture and its video, with the ways to send them that this browser has.

import { ask } from "../../lib/api.js";
import { button, buttonRow, checkbox, h, openDialog, quietText, sentence, show, toast } from "../../lib/dom.js";
import { loadArt } from "./painter.js";
import { drawPicture } from "./picture.js";
import { makeVideo } from "./video.js";

/** @import { SharedNight } from "../../api.d.ts" */

/** @typedef {Awaited<ReturnType<typeof loadArt>>} Art */

const PROGRESS_STEP = 0.01; // the least that the bar moves, since the page is painted again each time

/** @type {{ of: string, video: Blob } | null} kept so that opening Share again needs no wait */
let lastMade = null;

/** @param {File} file */
async function sendBySheet(file) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const isCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!isCancelled) toast("This browser could not send it. Save it, and attach it in your chat.");
  }
}

/** @param {File} file */
const copyPicture = (file) =>
  navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]).then(
    () => toast("Copied. Paste it into your chat."),
    () => toast("This browser would not copy it. Save it, and attach it in your chat."),
  );

/**
 * A file's address, which lasts until the dialog is `closed`, and the buttons that send it, the handiest first.
 * @param {"picture" | "video"} noun
 * @param {File} file
 * @param {AbortSignal} closed
 */
function offer(noun, file, closed) {
  const address = URL.createObjectURL(file);
  closed.addEventListener("abort", () => URL.revokeObjectURL(address));
  const ways = Object.entries({
    Send: navigator.canShare?.({ files: [file] }) && (() => sendBySheet(file)),
    Copy: noun === "picture" && "ClipboardItem" in window && (() => copyPicture(file)),
    Save: () => h("a", { href: address, download: file.name }).click(),
  }).flatMap(([verb, send]) => (send ? [{ verb, send }] : []));
  const buttons = ways.map(({ verb, send }, n) =>
    button(n ? verb : `${verb} the ${noun}`, send, { class: !n && "primary", "aria-label": `${verb} the ${noun}` }),
  );
  return { address, buttons: buttonRow(buttons) };
}

/**
 * @param {SharedNight} night
 * @param {Blob} content
 * @param {string} ending
 */
const asFile = ({ day }, content, ending) =>
  new File([content], `poker-night-${day}.${ending}`, { type: content.type });

/**
 * It begins to make the video at once.
 * @param {SharedNight} night
 * @param {Art} art
 * @param {AbortSignal} closed
 */
function videoPanel(night, art, closed) {
  const result = h("div", { class: "stack" });
  let making = new AbortController();
  closed.addEventListener("abort", () => making.abort());
  /** @param {boolean} withFootage */
  const make = async (withFootage) => {
    making.abort();
    making = new AbortController();
    const [{ signal }, of] = [making, JSON.stringify([night, withFootage])];
    const bar = h("progress", { value: 0, "aria-label": "Making the video" });
    show(result, h("div", { class: "making" }, h("p", {}, "Making the video…"), bar));
    /** @param {number} share */
    const onProgress = (share) => {
      if (share - bar.value >= PROGRESS_STEP) bar.value = share;
    };
    /** @param {string} reason */
    const onFailure = (reason) => {
      const again = button("Try again", () => make(withFootage));
      if (!signal.aborted)
        show(result, h("div", { class: "making" }, h("p", { class: "trouble" }, sentence(reason)), again));
    };
    const made =
      lastMade?.of === of
        ? lastMade.video
        : await makeVideo(night, art, withFootage, { signal, onProgress, onFailure });
    if (!made) return;
    lastMade = { of, video: made };
    const { address, buttons } = offer("video", asFile(night, made, "mp4"), closed);
    show(result, buttons, h("video", { src: address, controls: true, playsinline: true }));
  };
  make(true);
  const footage = night.highlights.some((hand) => hand.has_footage) && [
    checkbox("With the camera's footage", true, make),
    quietText("Watch it first, for any flashed card."),
  ];
  return h("section", { class: "stack", "aria-label": "The video" }, result, footage);
}

/** @param {number} session */
export async function openShare(session) {
  const night = await ask("/api/sessions/:session/share", { session }, toast);
  if (!night) return;
  if (!night.rankings.length && !night.highlights.length) return toast("This night has no results to share yet.");
  const [art, closing] = [await loadArt(night), new AbortController()];
  const { address, buttons } = offer("picture", asFile(night, await drawPicture(night, art), "png"), closing.signal);
  const picture = h("img", { src: address, alt: "The night's results" });
  const dialog = openDialog(
    "Share the night",
    h(
      "div",
      { class: "share" },
      h("section", { class: "stack", "aria-label": "The picture" }, buttons, picture),
      night.highlights.length > 0 && videoPanel(night, art, closing.signal),
    ),
  );
  dialog.classList.add("wide");
  dialog.addEventListener("close", () => closing.abort());
}
