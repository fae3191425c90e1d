// An attack's odds, the chance of each result, and the trace that leads to them.

import { html } from "../../render/drawing.js";
import { defined, explained, meanings } from "./glossary.js";
import { named, unitsIn } from "./names.js";

/** @import { Odds, Term } from "./types.js" */

const LONGEST_IN_A_ROW = 10;

/** @param {number} n */
const signed = (n) => (n < 0 ? `−${-n}` : `+${n}`);

/** @param {Term[]} trace */
export const traced = (trace) =>
  html(
    "ul",
    { class: "trace" },
    ...trace.map(({ stage, value, text, rule }) =>
      html(
        "li",
        {},
        html(
          "b",
          {},
          `${stage === "drm" ? "die" : stage}${value && stage !== "ratio" ? ` ${signed(value)}` : ""}`,
        ),
        " ",
        ...named(text),
        " ",
        html("small", { class: "rule" }, rule),
      ),
    ),
  );

/**
 * Why some odds are not yet those that will be rolled.
 * @param {Odds} odds
 */
function doubts({ trace }) {
  const units = new Set(trace.flatMap(({ text }) => unitsIn(text)));
  const unknown = [...units]
    .filter(({ face }) => face.values.includes("?"))
    .map(({ name }) => name);
  return html(
    "p",
    { class: "unsettled" },
    "Not final: a later choice, or a check that fails, may change these odds.",
    unknown.length
      ? html("b", {}, ` The true strength of ${unknown.join(", ")} is not known yet.`)
      : "",
  );
}

/** @param {Odds} odds */
export function oddsCard(odds) {
  const modifier = odds.modifier ? `, die ${signed(odds.modifier)}` : "";
  const results = Object.entries(odds.outcomes).map(([result, chance]) =>
    html(
      "div",
      { style: `flex-grow: ${chance}`, title: explained("results", result) },
      html("b", {}, result),
      `${Math.round(chance * 100)}%`,
    ),
  );
  const wordy = Object.keys(odds.outcomes).some((result) => result.length > LONGEST_IN_A_ROW);
  const codes = meanings("results", Object.keys(odds.outcomes));
  return html(
    "div",
    { class: "odds" },
    html(
      "h3",
      {},
      html("strong", {}, odds.ratio),
      ` ${odds.attack} against ${odds.defense}${modifier}`,
    ),
    html("div", { class: wordy ? "chances wordy" : "chances" }, ...results),
    odds.settled ? "" : doubts(odds),
    traced(odds.trace),
    codes.length
      ? html("details", {}, html("summary", {}, "What the results mean"), defined(codes))
      : "",
  );
}
