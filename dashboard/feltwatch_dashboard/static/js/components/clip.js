// Plays a showdown's video, and gives the ways to send it.

import { ask } from "../lib/api.js";
import { button, h, openDialog, quietText, toast } from "../lib/dom.js";
import { chosenRoot, copyField } from "./invitation.js";

/** @param {{ id: number, number: number }} hand */
async function openClip({ id, number }) {
  const clip = await ask("/api/hands/:hand/clip", { hand: id }, toast);
  if (!clip) return;
  const [src, root] = [`/api/hands/${id}/clip.mp4`, chosenRoot(clip)];
  const video = h("video", { class: "clip", src, controls: true, autoplay: true, playsinline: true });
  video.muted = true;
  const code = `/api/hands/${id}/clip.svg?${new URLSearchParams({ root })}`;
  const toAGuest = root
    ? [h("img", { class: "qr", src: code, alt: "QR code for the video" }), copyField("Link", root + clip.path)]
    : quietText("For a link that a guest's phone can open, switch on ", h("a", { href: "/phones" }, "Phones"), ".");
  openDialog(
    `Hand ${number}: the showdown`,
    video,
    h(
      "details",
      {},
      h("summary", {}, "Send it"),
      h(
        "div",
        { class: "stack" },
        h(
          "p",
          {},
          "It shows whatever the camera saw, even a card that was flashed. ",
          h("a", { href: src, download: true }, "Save it as a file"),
        ),
        toAGuest,
      ),
    ),
  );
}

/** @param {{ id: number, number: number }} hand */
export const clipButton = (hand) =>
  button("▶ Video", () => openClip(hand), {
    "aria-label": `Play the video of hand ${hand.number}`,
    "data-key": `clip-${hand.id}`,
  });
