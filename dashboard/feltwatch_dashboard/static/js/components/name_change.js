// A name typed over a player's may rename them, merge two records, or seat someone else.

import { h } from "../lib/dom.js";

/** @import { PersonView } from "../api.d.ts" */
/** @import { Action } from "../lib/api.js" */

/** @param {string} name */
export const normalised = (name) => name.trim().replace(/\s+/g, " ").normalize("NFC").toLowerCase();

/**
 * The one or two actions that the typed name may stand for.
 * @param {PersonView[]} people
 * @param {{ player: number, name: string }} sitting
 * @param {string} typed
 * @returns {{ label: string, about: string, action: Action }[]}
 */
export function nameChangeOptions(people, { player, name }, typed) {
  const known = people.find((person) => normalised(person.name) === normalised(typed));
  const newName = typed.trim();
  /** @type {ReturnType<typeof nameChangeOptions>[number]} */
  const same =
    known && known.player !== player
      ? {
          label: "The same person",
          about: `Merge ${name}'s record into ${known.name}'s.`,
          action: { do: "merge", player, into: known.player },
        }
      : {
          label: "The same person",
          about: `Rename ${name} to ${newName}, on every night.`,
          action: { do: "rename", player, name: typed },
        };
  /** @type {typeof same} */
  const other = {
    label: "Someone else",
    about: `${newName} takes the seat. ${name} keeps their own points and money.`,
    action: { do: "replace", player, name: typed },
  };
  if (people.find((person) => person.name === name)?.unnamed)
    same.about = `What ${name} has played becomes ${newName}'s.`;
  if (known?.player === player) return [same];
  return people.find((person) => person.name === name)?.played ? [same, other] : [other];
}

/**
 * Offers everyone who has played as a name is typed.
 * @param {PersonView[]} people
 */
export const knownNames = (people) =>
  h(
    "datalist",
    { id: "known-names" },
    people.filter((person) => person.played && !person.unnamed).map((person) => h("option", { value: person.name })),
  );
