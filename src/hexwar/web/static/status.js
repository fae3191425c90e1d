// The turn, the phase, the score, and the game's tracks and hands.

import { byId, html, spaced } from "../../render/drawing.js";
import { explained } from "./glossary.js";
import { capital, nameOf } from "./names.js";

/** @import { Plain, View } from "./types.js" */

const LONGEST_SHOWN = 90;

/**
 * @param {Plain} value
 * @returns {string}
 */
function inWords(value, nested = false) {
  if (typeof value === "boolean") return value ? "yes" : "";
  if (value === null || typeof value !== "object") return nameOf(String(value ?? ""));
  const parts = Array.isArray(value)
    ? value.map((item) => inWords(item, true))
    : Object.entries(value).map(([key, item]) => `${nameOf(key)} ${inWords(item, true) || "none"}`);
  return nested && parts.length > 1 ? `(${parts.join(", ")})` : parts.join(", ");
}

/** @param {View} view */
export function drawStatus(view) {
  byId("turn").replaceChildren(
    `Turn ${view.turn} of ${view.last_turn}`,
    html("progress", { value: view.turn, max: view.last_turn }),
  );
  byId("phase").textContent = view.result ? "Game over" : capital(spaced(view.phase));
  const points = Object.entries(view.score).map(([side, n]) => `${capital(spaced(side))} ${n}`);
  byId("score").textContent = points.length ? `Score: ${points.join(" · ")}` : "";
  const cards = Object.entries(view.cards);
  byId("hand").replaceChildren(
    ...cards.map(([id, text]) => html("li", {}, html("b", {}, id), ` ${text}`)),
  );
  const tracks = Object.entries(view.markers)
    .map(([name, value]) => ({ name, value, words: value === 0 ? "" : inWords(value) }))
    .filter(({ words }) => words);
  const groups = Map.groupBy(
    tracks,
    ({ value, words }) => isTrack(value) && words.length <= LONGEST_SHOWN,
  );
  for (const [id, brief] of Object.entries({ tracks: true, records: false })) {
    const rows = (groups.get(brief) ?? []).flatMap(({ name, value, words }) => [
      html("dt", {}, capital(spaced(name))),
      html("dd", { title: explained("weather", name === "weather" ? `${value}` : name) }, words),
    ]);
    byId(id).replaceChildren(...rows);
  }
}

/**
 * Whether a marker is one that a table would have a track for: a word, or a count for each side.
 * @param {Plain} value
 */
const isTrack = (value) =>
  typeof value !== "object" ||
  (!Array.isArray(value) && Object.values(value ?? {}).every((item) => typeof item === "number"));
