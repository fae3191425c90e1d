// Events and refusals speak of units by their ids, and a player knows them by their counters.

import { html } from "../../render/drawing.js";

/** @type {Map<string, string>} */
const names = new Map();

/** @param {import("./types.js").Unit[]} units */
export function learnNames(units) {
  for (const { id, name } of units) names.set(id, name);
}

/**
 * A text with the name of each unit in the place of its id.
 * @param {string} text
 */
export const named = (text) =>
  text.split(/([\s,:;()']+)/).map((word) => {
    const name = names.get(word);
    return name ? html("span", { class: "name", title: word }, name) : word;
  });
