// An attack's odds, the chance of each result, and the trace that leads to them.

import { html } from "../../render/drawing.js";

/** @import { Odds, Term } from "./types.js" */

/** @param {number} n */
export const signed = (n) => (n < 0 ? `−${-n}` : `+${n}`);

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
        ` ${text} `,
        html("small", {}, rule),
      ),
    ),
  );

/** @param {Odds} odds */
export function oddsCard(odds) {
  const modifier = odds.modifier ? `, die ${signed(odds.modifier)}` : "";
  const rows = Object.entries(odds.outcomes).map(([result, chance]) =>
    html(
      "tr",
      {},
      html("th", {}, result),
      html("td", { class: "bar" }, html("div", { style: `width: ${chance * 100}%` })),
      html("td", {}, `${Math.round(chance * 100)}%`),
    ),
  );
  return html(
    "div",
    { class: "odds" },
    html(
      "h3",
      {},
      html("big", {}, odds.ratio),
      ` ${odds.attack} against ${odds.defense}${modifier}`,
    ),
    html("table", {}, ...rows),
    traced(odds.trace),
    odds.settled ? "" : html("small", {}, "Choices still to come may change these odds."),
  );
}
