// What the game's own words mean: the figures and marks on counters and hexes, weather and results.

import { byId, html, spaced } from "../../render/drawing.js";
import { button } from "./controls.js";
import { parsed } from "./map.js";

/** @import { Components, Glossary } from "./types.js" */

/** @type {Glossary} */
let glossary = {};

/**
 * Take in a game's glossary, and let the Key button open it beside the key to the map.
 * @param {Components} game
 */
export function offerKey(game) {
  glossary = game.glossary;
  const dialog = /** @type {HTMLDialogElement} */ (byId("key"));
  const section = (/** @type {keyof Glossary} */ name, /** @type {string} */ title) =>
    glossary[name] ? [html("h3", {}, title), defined(Object.entries(glossary[name]))] : [];
  const sources = game.caveat || `The map’s source: ${game.board.provenance}.`;
  byId("map-key").append(parsed(game.key), html("p", { class: "how" }, sources));
  byId("glossary").append(
    ...section("counters", "Figures and marks on a counter"),
    ...section("map", "Markers and signs on the map"),
    ...section("weather", "Weather"),
  );
  dialog.prepend(button("Close", () => dialog.close(), { class: "primary" }));
  byId("open-key").addEventListener("click", () => dialog.showModal());
}

/**
 * The terms of one section that some phrases use, each with its meaning. A phrase that is no term
 * is taken word by word, as "A1/D2R" or "dry storm" is.
 * @param {keyof Glossary} section
 * @param {string[]} phrases
 * @returns {[term: string, meaning: string][]}
 */
export function meanings(section, phrases) {
  const known = new Map(Object.entries(glossary[section] ?? {}));
  const terms = new Set(
    phrases.flatMap((whole) => (known.has(whole) ? whole : whole.split(/[ /]/))),
  );
  return [...terms].flatMap((term) => (known.has(term) ? [[term, `${known.get(term)}`]] : []));
}

/**
 * What one phrase means, in a line.
 * @param {keyof Glossary} section
 * @param {string} phrase
 */
export const explained = (section, phrase) =>
  meanings(section, [phrase])
    .map(([, meaning]) => meaning)
    .join("; ");

/** @param {[term: string, meaning: string][]} terms */
export const defined = (terms) =>
  html(
    "dl",
    { class: "terms" },
    ...terms.flatMap(([term, meaning]) => [html("dt", {}, spaced(term)), html("dd", {}, meaning)]),
  );
