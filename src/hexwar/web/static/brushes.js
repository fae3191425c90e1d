// What each tool of the map editor does to a map.

/** @import { Point } from "../../render/drawing.js" */
/** @import { HexMap } from "./map.js" */
/** @import { Board } from "./types.js" */

/**
 * A map as it is edited. A hex with no terrain is erased.
 * @typedef {object} Layout
 * @property {Record<string, {terrain: string, name: string, tags: string[]}>} hexes
 * @property {Record<string, string[]>} hexsides By their two hexes, with a space between.
 */
/**
 * @typedef {object} Brush
 * @property {"pan" | "name" | "terrain" | "tag" | "along" | "across"} kind
 * @property {string} word
 * @property {string} [colour]
 */

export const HOW = {
  pan: "Drag to pan, and turn the wheel to zoom. Pick a brush below to paint.",
  name: "Click a hex to name it.",
  terrain: "Click or drag over hexes. Drag with the right button to pan.",
  tag: "Click or drag over hexes. Begin on one that has it to take it off.",
  along: "Click or drag along hexsides. Begin on one that has it to take it off.",
  across: "Drag from hex to hex, or click a hexside. Do it again to take it off.",
};

/**
 * @param {Board} board
 * @returns {Layout}
 */
export const layoutOf = ({ hexes, hexsides }) => ({
  hexes: Object.fromEntries(
    hexes.map(({ hex, terrain, name, tags }) => [hex, { terrain, name, tags }]),
  ),
  hexsides: Object.fromEntries(hexsides.map((side) => [sideOf(side.hexes), side.features])),
});

/**
 * @param {Board} board
 * @returns {Record<string, Brush[]>}
 */
export function brushesOf({ key }) {
  return {
    Tools: [
      { kind: "pan", word: "pan" },
      { kind: "name", word: "name a hex" },
      { kind: "terrain", word: "" },
    ],
    Terrain: Object.entries(key.terrain).map(([word, colour]) => ({
      kind: "terrain",
      word,
      colour,
    })),
    "In a hex": Object.entries(key.tags).map(([word, { colour }]) => ({
      kind: "tag",
      word,
      colour,
    })),
    "On a hexside": Object.entries(key.features).map(([word, { colour, runs }]) => ({
      kind: runs,
      word,
      colour,
    })),
  };
}

/** @param {string[]} hexes */
const sideOf = (hexes) => hexes.toSorted().join(" ");

/** The hexes or hexsides that one drag of a brush passes over. */
export class Stroke {
  /** @type {Set<string>} */
  touched = new Set();

  /**
   * @param {HexMap} map
   * @param {Brush} brush
   * @param {Point} start
   */
  constructor(map, brush, start) {
    this.map = map;
    this.brush = brush;
    this.start = start;
    /** @type {Point} */
    this.last = start;
    this.hex = map.near(start)[0];
    this.#touch(start);
  }

  /**
   * Go on to a point, by way of those between, which a quick hand skips.
   * @param {Point} point
   */
  extend([x, y]) {
    const [fromX, fromY] = this.last;
    const steps = Math.ceil(Math.hypot(x - fromX, y - fromY) / (this.map.radius / 4));
    for (let n = 1; n <= steps; n++)
      this.#touch([fromX + ((x - fromX) * n) / steps, fromY + ((y - fromY) * n) / steps]);
    this.last = [x, y];
  }

  /** A click that touched no hexside means the nearest. */
  finish() {
    const pair = this.map.near(this.start, 1.6).slice(0, 2);
    const onSides = this.brush.kind === "along" || this.brush.kind === "across";
    if (onSides && !this.touched.size && this.hex && this.#touching(pair))
      this.touched.add(sideOf(pair));
  }

  /** @param {Layout} layout */
  apply({ hexes, hexsides }) {
    const { kind, word } = this.brush;
    const [first] = this.touched;
    const wordsOf = (/** @type {string} */ key) =>
      kind === "tag" ? hexes[key].tags : (hexsides[key] ?? []);
    const added = kind === "terrain" || wordsOf(first).includes(word) ? [] : [word];
    for (const key of this.touched) {
      const words = [...wordsOf(key).filter((other) => other !== word), ...added];
      if (kind === "terrain") hexes[key].terrain = word;
      else if (kind === "tag") hexes[key].tags = words;
      else hexsides[key] = words;
    }
  }

  /**
   * @param {string} side
   * @returns {Point}
   */
  middle(side) {
    const [a, b] = side.split(" ").map((hex) => this.map.centres.get(hex) ?? [0, 0]);
    return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  }

  /** @param {string[]} pair */
  #touching(pair) {
    const centre = this.map.centres.get(pair[0]);
    return (
      pair[0] !== pair[1] && centre !== undefined && this.map.near(centre, 1.8).includes(pair[1])
    );
  }

  /** @param {Point} point */
  #touch(point) {
    const { map, brush } = this;
    if (brush.kind === "along") {
      const pair = map.near(point, 1.3).slice(0, 2);
      if (pair.length < 2) return;
      const [x, y] = this.middle(sideOf(pair));
      if (Math.hypot(x - point[0], y - point[1]) < map.radius * 0.3) this.touched.add(sideOf(pair));
      return;
    }
    // A road goes only to a hex that the pointer is well inside, and not to one that it grazes.
    const [hex] = map.near(point, brush.kind === "across" ? 0.7 : 1);
    if (!hex) return;
    if (brush.kind !== "across") this.touched.add(hex);
    else if (this.#touching([this.hex, hex])) this.touched.add(sideOf([this.hex, hex]));
    this.hex = hex;
  }
}
