// Tonight's list of regulars to tick, and its field for newcomers.

import { button, h, show } from "../lib/dom.js";
import { normalised } from "./name_change.js";

/** @import { Regular } from "../api.d.ts" */

const SEPARATORS = /[,;，、،\n\r\t]/;

/** @param {string} text */
export const typedNames = (text) => text.split(SEPARATORS).flatMap((name) => name.trim() || []);

/**
 * Draws the list. Returns a function that gives the names, with any that are typed and not yet added.
 * @param {HTMLElement} parent
 * @param {Regular[]} regulars
 * @param {() => void} onChange
 */
export function whoCame(parent, regulars, onChange) {
  const listed = regulars.filter((regular) => regular.recent).map((regular) => ({ ...regular }));
  const list = h("div", { class: "buttons regulars" });
  const field = h("input", {
    list: "known-names",
    autocomplete: "off",
    autocapitalize: "words",
    "aria-label": "Add players",
    placeholder: listed.length ? "Anyone new?" : "Their names, such as Ann, Bob, Cy",
  });

  /** @param {Regular} regular */
  function toggle(regular) {
    const box = h("input", { type: "checkbox", checked: regular.expected });
    box.addEventListener("change", () => Object.assign(regular, { expected: box.checked }));
    const table = regular.other_table && h("small", {}, `at table ${regular.other_table}`);
    return h("label", {}, box, h("bdi", {}, regular.name), table);
  }

  function add() {
    for (const name of typedNames(field.value)) {
      /** @param {Regular} regular */
      const isTheirs = (regular) => normalised(regular.name) === normalised(name);
      const known = listed.find(isTheirs);
      if (known) known.expected = true;
      else listed.push({ name, recent: true, other_table: null, ...regulars.find(isTheirs), expected: true });
    }
    field.value = "";
    show(list, listed.map(toggle));
    onChange();
  }

  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // or it would start the night
    add();
  });
  // A one-line field would turn a pasted list's line breaks into spaces, and so into one long name.
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    field.focus();
    document.execCommand("insertText", false, event.clipboardData?.getData("text").split(SEPARATORS).join(","));
  });
  const others = regulars.map(({ name }) => h("option", { value: name }));
  show(list, listed.map(toggle));
  show(
    parent,
    list,
    h("div", { class: "row" }, field, button("Add", add), h("datalist", { id: "known-names" }, others)),
  );
  return () => {
    const names = [
      ...listed.filter((regular) => regular.expected).map((regular) => regular.name),
      ...typedNames(field.value),
    ];
    return [...new Map(names.map((name) => [normalised(name), name])).values()];
  };
}
