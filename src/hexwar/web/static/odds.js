// An attack's odds, the chance of each result, and the trace that leads to them.

import { html } from "../../render/drawing.js";

import { named } from "./names.js";

/** @import { Odds, Term } from "./types.js" */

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

/** @param {Odds} odds */
export function oddsCard(odds) {
  const modifier = odds.modifier ? `, die ${signed(odds.modifier)}` : "";
  const results = Object.entries(odds.outcomes).map(([result, chance]) =>
    html(
      "div",
      { style: `flex-grow: ${chance}` },
      html("b", {}, result),
      `${Math.round(chance * 100)}%`,
    ),
  );
  return html(
    "div",
    { class: "odds" },
    html(
      "h3",
      {},
      html("strong", {}, odds.ratio),
      ` ${odds.attack} against ${odds.defense}${modifier}`,
    ),
    html("div", { class: "chances" }, ...results),
    traced(odds.trace),
    odds.settled
      ? ""
      : html("small", {}, "An estimate: choices, dice and hidden strengths may yet change it."),
  );
}
