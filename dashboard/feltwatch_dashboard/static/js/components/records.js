// Renaming a player and merging two players, on the Season page, and the list of past renamings and merges.

import { act } from "../lib/api.js";
import { button, clock, day, dialogButton, h, openDialog, quietText } from "../lib/dom.js";
import { labelled, openForm, selectField } from "./forms.js";

/** @import { Career, PeopleChange } from "../api.d.ts" */

/** @param {Career} career */
function openRename({ player, name }) {
  const field = labelled("Name", h("input", { name: "name", value: name, maxlength: 40, autofocus: true }));
  const about = quietText("It is the same person, and the name changes on every night.");
  openForm(`Rename ${name}`, "Rename", [field, about], (data, request) =>
    act({ do: "rename", player, name: data.get("name") ?? "" }, null, request),
  );
}

/**
 * @param {Career} career
 * @param {Career[]} everyone
 */
function openMerge({ player, name }, everyone) {
  const others = everyone.filter((other) => other.player !== player).map((other) => [other.player, other.name]);
  const field = selectField(`${name} is the same person as`, "into", [["", "Choose…"], ...others]);
  field.querySelector("select")?.toggleAttribute("required");
  const about = quietText(
    "Their points, money and debts are added together, under the name that you choose. It can be undone.",
  );
  openForm(`Merge ${name}`, "Merge", [field, about], (data, request) =>
    act({ do: "merge", player, into: Number(data.get("into")) }, null, request),
  );
}

/**
 * @param {Career} career
 * @param {Career[]} everyone
 */
export function openRecord(career, everyone) {
  const merge = everyone.length > 1 && dialogButton("Merge with another player", () => openMerge(career, everyone));
  openDialog(
    career.name,
    h(
      "div",
      { class: "menu" },
      dialogButton("Rename", () => openRename(career)),
      merge,
    ),
  );
}

/** @param {PeopleChange[]} changes */
export function changesPanel(changes) {
  /** @param {PeopleChange} change */
  const row = ({ time, kind, player, was, name, stands }) => {
    const words = {
      renamed: `${was} was renamed ${name}.`,
      merged: `${was} was merged into ${name}.`,
      unmerged: `${was} was made separate again.`,
    };
    const undo = button("Undo", () => act({ do: "unmerge", player }), {
      "aria-label": `Undo the merge of ${was}`,
      "data-key": `unmerge${player}`,
    });
    return h(
      "li",
      {},
      h("span", {}, words[kind], h("small", { class: "quiet under" }, `${day(time)}, ${clock(time)}`)),
      stands && undo,
    );
  };
  return (
    changes.length > 0 &&
    h(
      "section",
      { class: "panel", "aria-label": "Names" },
      h("h2", {}, "Names"),
      h("ol", { class: "name-changes" }, changes.map(row)),
    )
  );
}
