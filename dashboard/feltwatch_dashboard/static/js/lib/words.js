// Counts, places and lists in English.

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} place */
export const ordinal = (place) => place.toLocaleString("en") + ENDINGS[ORDINALS.select(place)];

/**
 * Such as "Ann, Bob and Cy", or with "disjunction" "Ann, Bob or Cy".
 * @param {string[]} items
 * @param {Intl.ListFormatType} type
 */
export const listing = (items, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(items);
