// "That was wrong": says what a hand's saved case will hold, and then downloads it.

import { ask } from "../lib/api.js";
import { button, buttonRow, dialogButton, h, openDialog, quietText, toast } from "../lib/dom.js";

/**
 * @param {number} id
 * @param {number} number
 */
async function openCase(id, number) {
  const held = await ask("/api/hands/:hand/case", { hand: id }, toast);
  if (!held) return;
  const amend = h("a", { href: `/hands/${id}` }, "Amend the hand");
  const contents = [
    held.video
      ? `${held.video} seconds of video, without sound. It shows whoever was in the picture, and any card that was flashed.`
      : "No video: only the latest hands that were filmed keep theirs.",
    held.sightings > 0 && "Where the camera saw cards and when, with the name of any that was face up.",
    held.corrected
      ? "The camera's result, and your correction."
      : ["The camera's result, which has no correction yet. ", amend, " first, so that the file says what was right."],
    "The game and where the seats are. No names and no money.",
  ];
  const save = () => h("a", { href: `/api/hands/${id}/case.zip`, download: "" }).click();
  openDialog(
    `Hand ${number} was wrong`,
    h("p", {}, "Save one file that shows what happened. It holds:"),
    h(
      "ul",
      { class: "contents" },
      contents.filter(Boolean).map((line) => h("li", {}, line)),
    ),
    quietText("Nothing is sent anywhere. Keep the file, or attach it when you report the mistake."),
    buttonRow(dialogButton("Save the file", save, { class: "primary" })),
  );
}

/** @param {{ id: number | null, number: number }} hand a finished one */
export const wrongButton = ({ id, number }) => id !== null && button("That was wrong", () => openCase(id, number));
