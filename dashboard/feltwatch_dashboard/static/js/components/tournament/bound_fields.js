// Fields that write what is typed straight into an object. They have no names, so a form's own values leave them out.

import { h } from "../../lib/dom.js";

/** @import { Attributes } from "../../lib/dom.js" */

/**
 * @template {string} Key
 * @param {Record<Key, string>} owner
 * @param {Key} key
 * @param {Attributes} attributes
 */
export function textInput(owner, key, attributes = {}) {
  const usual = { value: owner[key], inputmode: "decimal", autocomplete: "off", maxlength: 100 };
  const input = h("input", { ...usual, ...attributes });
  input.addEventListener("input", () => {
    owner[key] = input.value;
  });
  return input;
}
