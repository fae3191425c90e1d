// The log by phase, with its dice, and the trails of the latest moves on the map.

import { byId, html, spaced, svg } from "../../render/drawing.js";
import { defined, meanings } from "./glossary.js";
import { capital, sentence } from "./names.js";
import { traced } from "./odds.js";
import { cited } from "./server.js";

/** @import { HexMap } from "./map.js" */
/** @import { Entry, Table } from "./types.js" */

const TRAILS_KEPT = 6;

/** @param {Entry} entry */
export const placesOf = ({ data }) => data.path ?? data.hexes ?? [data.hex ?? data.to ?? ""];

/**
 * The result or the weather that an entry tells of, in plain words.
 * @param {Entry} entry
 */
export function termsOf({ data, text }) {
  if (data.result) return meanings("results", [data.result]);
  return text.includes("weather") ? meanings("weather", [text]) : [];
}

export class Log {
  edition = "";
  /** @type {Entry[]} */
  entries = [];

  /**
   * @param {HexMap} map
   * @param {Record<string, string>} rules
   */
  constructor(map, rules) {
    this.map = map;
    this.rules = rules;
    const list = byId("log");
    new ResizeObserver(() => list.scrollTo(0, list.scrollHeight)).observe(list);
  }

  /**
   * Take in what the server has sent, and return the entries that are new.
   * @param {Table["log"]} sent
   */
  update({ edition, first, entries }) {
    const list = byId("log");
    if (edition !== this.edition) {
      [this.edition, this.entries] = [edition, []];
      list.replaceChildren();
    }
    const fresh = entries.slice(this.entries.length - first);
    for (const entry of fresh) {
      const last = this.entries.at(-1);
      if (last?.turn !== entry.turn || last.phase !== entry.phase) {
        list.append(html("h3", {}, `Turn ${entry.turn} · ${capital(spaced(entry.phase))}`));
      }
      list.append(this.#line(entry));
      if (termsOf(entry).length) list.append(defined(termsOf(entry)));
      this.entries.push(entry);
    }
    if (fresh.length) list.scrollTop = list.scrollHeight;
    this.#drawTrails();
    return fresh;
  }

  /** @param {Entry} entry */
  #line(entry) {
    const { roll } = entry.data;
    const words = [
      roll == null ? "" : html("span", { class: "die", title: "The die" }, `${roll}`),
      ...sentence(entry.text),
      " ",
      html("small", { class: "rule", title: cited(entry.rule, this.rules) }, entry.rule),
    ];
    const line = entry.trace.length
      ? html("details", {}, html("summary", {}, ...words), traced(entry.trace))
      : html("p", {}, ...words);
    line.dataset.kind = entry.kind;
    line.addEventListener("pointerenter", () =>
      this.map.layer("pointer").replaceChildren(...this.map.shapes(placesOf(entry), "hinted")),
    );
    line.addEventListener("click", () => this.map.reveal(placesOf(entry)));
    return line;
  }

  #drawTrails() {
    const recent = this.entries.slice(-TRAILS_KEPT);
    const latest = recent.findLast((entry) => entry.data.path || entry.data.hexes);
    const drawn = recent
      .filter((entry) => entry.phase === latest?.phase)
      .flatMap((entry) => {
        if (entry.kind === "combat") return this.map.shapes(placesOf(entry), "fought");
        const points = (entry.data.path ?? []).flatMap((hex) => this.map.centres.get(hex) ?? []);
        return points.length > 2
          ? [svg("polyline", { points: points.join(" "), class: "trail" })]
          : [];
      });
    this.map.layer("trails").replaceChildren(...drawn);
  }
}
