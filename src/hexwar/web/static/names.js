// Events and refusals speak of units and of a game's words by their ids. A player knows their names.

import { html, spaced } from "../../render/drawing.js";

/** @import { Unit } from "./types.js" */

/** @type {Map<string, Unit>} */
const units = new Map();
/** @type {Map<string, string>} */
let words = new Map();

/** @param {Unit[]} known */
export function learnUnits(known) {
  for (const unit of known) units.set(unit.id, unit);
}

/** @param {Record<string, string>} names */
export function learnWords(names) {
  words = new Map(Object.entries(names));
}

/** @param {string} word */
export const nameOf = (word) => words.get(word) ?? spaced(word);

/** @param {string} text */
const split = (text) => text.split(/([\s,:;()']+)/);

/** @param {string} text */
export const unitsIn = (text) => split(text).flatMap((word) => units.get(word) ?? []);

/**
 * A text with a name in the place of each id.
 * @param {string} text
 */
export const named = (text) =>
  split(text).map((word) => {
    const unit = units.get(word);
    return unit ? html("span", { class: "name", title: word }, unit.name) : nameOf(word);
  });

/**
 * As `named`, with a capital to begin it.
 * @param {string} text
 */
export function sentence(text) {
  const [first, ...rest] = named(text);
  return [typeof first === "string" ? capital(first) : first, ...rest];
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
