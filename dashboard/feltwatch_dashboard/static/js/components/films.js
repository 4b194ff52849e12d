// The dialog where the host picks a video from the laptop's folders.

import { ask } from "../lib/api.js";
import { button, buttonRow, closeDialog, h, openDialog, quietText, sentence, show, toast } from "../lib/dom.js";

/** @import { Folder } from "../api.d.ts" */

/** @param {string} refusal */
const explain = (refusal) => toast(sentence(refusal));

/** @param {(path: string) => Promise<boolean>} choose says whether the file could be played */
export async function openFilms(choose) {
  const body = h("div", { class: "stack" });
  /** @param {string} folder */
  const enter = async (folder) => draw(await ask("/api/films", { folder }, explain));
  /** @param {Folder | null} listed */
  function draw(listed) {
    if (!listed) return;
    const { parent, path, places, films, folders, unlisted } = listed;
    show(
      body,
      buttonRow(
        places.map((place) =>
          button(place.name, () => enter(place.path), { "aria-pressed": String(place.path === path) }),
        ),
      ),
      h("div", { class: "row" }, parent && button("↑ Up", () => enter(parent)), quietText(path)),
      !films.length && quietText("There is no video in this folder."),
      h(
        "div",
        { class: "menu films" },
        films.map((film) => button(film.name, async () => (await choose(film.path)) && closeDialog())),
        folders.map((folder) => button(folder.name, () => enter(folder.path), { class: "folder" })),
      ),
      unlisted > 0 && quietText(`${unlisted} more are not listed.`),
    );
  }
  const first = await ask("/api/films", {}, explain);
  draw(first);
  if (first) openDialog("Pick a video", body);
}
