// The counters and markers on the board. The server draws each face once, when it first shows.

import { byId, html, markers, piles, spaced, tray } from "../../render/drawing.js";
import { defined, meanings } from "./glossary.js";
import { parsed } from "./map.js";
import { ask } from "./server.js";

/** @import { Piece } from "../../render/drawing.js" */
/** @import { HexMap } from "./map.js" */
/** @import { Face, Unit } from "./types.js" */

/** @type {Map<string, number>} */
const numbers = new Map();

/** @param {Face | string[]} thing */
const numberOf = (thing) => numbers.get(JSON.stringify(thing));

/**
 * @template {Face | string[]} T
 * @param {T[]} things
 */
const undrawn = (things) => [
  ...new Map(
    things.filter((t) => numberOf(t) === undefined).map((t) => [JSON.stringify(t), t]),
  ).values(),
];

/**
 * Fetch the drawings that some units and hex markers need.
 * @param {Unit[]} units
 * @param {Record<string, string[]>} hexMarkers
 */
export async function fetchDrawings(units, hexMarkers) {
  const wanted = {
    faces: undrawn(units.map((unit) => unit.face)),
    markers: undrawn(Object.values(hexMarkers)),
  };
  if (!wanted.faces.length && !wanted.markers.length) return;
  /** @type {{faces: string[], markers: string[]}} */
  const drawn = await ask("drawings", wanted);
  const drawings = [...drawn.faces, ...drawn.markers];
  for (const [n, thing] of [...wanted.faces, ...wanted.markers].entries()) {
    if (numberOf(thing) !== undefined) continue;
    const parts = [...parsed(drawings[n]).children];
    for (const [k, part] of parts.entries()) part.id = `drawing-${numbers.size}-${k}`;
    byId("drawings").append(...parts);
    numbers.set(JSON.stringify(thing), numbers.size);
  }
}

/** @param {Unit} unit */
export const placeOf = (unit) => unit.hex ?? unit.box ?? "";

/** @param {Unit} unit */
export function described({ id, name, face }) {
  const notes = [face.values, face.reduced ? "reduced" : "", ...face.marks];
  return [name === id ? id : `${name} (${id})`, ...notes].filter(Boolean).join(", ");
}

/**
 * @param {Unit} unit
 * @param {string} [look] Classes of the style sheet.
 * @returns {Piece}
 */
export function piece(unit, look = "") {
  const drawing = `drawing-${numberOf(unit.face)}`;
  return {
    id: unit.id,
    title: described(unit),
    face: `${drawing}-0`,
    marks: `${drawing}-1`,
    class: look,
  };
}

/**
 * Put the units on the map and in the boxes. Those that have a look come to the top of a pile.
 * @param {HexMap} map
 * @param {Unit[]} units
 * @param {Record<string, string[]>} hexMarkers
 * @param {(unit: Unit) => string} lookOf
 * @param {string[]} emptyBoxes Boxes to show even with nothing in them.
 */
export function drawPieces(map, units, hexMarkers, lookOf, emptyBoxes) {
  /** @type {Map<string, Piece[]>} */
  const places = new Map(emptyBoxes.map((box) => [box, []]));
  const rank = (/** @type {Unit} */ unit) =>
    unit.hex ? ["held", "lit", ""].indexOf(lookOf(unit)) : 0;
  for (const unit of units.toSorted((a, b) => rank(a) - rank(b))) {
    places.set(placeOf(unit), [...(places.get(placeOf(unit)) ?? []), piece(unit, lookOf(unit))]);
  }
  renew(map.layer("units"), piles(places, map.centres));
  const marked = Object.entries(hexMarkers).flatMap(([hex, words]) => {
    const centre = map.centres.get(hex);
    return centre ? [markers(hex, centre, `drawing-${numberOf(words)}-0`, places.has(hex))] : [];
  });
  renew(map.layer("markers"), marked);
  // The boxes keep their order, so that no counter moves from under the mouse.
  const trays = [...places]
    .filter(([place]) => !map.centres.has(place))
    .sort(([a, inA], [b, inB]) => Number(!inA.length) - Number(!inB.length) || a.localeCompare(b))
    .map(([box, held]) => {
      const made = tray(box, held);
      if (held.length > 1) made.firstElementChild?.append(html("small", {}, ` ${held.length}`));
      return made;
    });
  renew(byId("boxes"), trays);
}

/**
 * Give a parent these children, but keep those that it has already, since drawing is slow.
 * @param {Element} parent
 * @param {Element[]} children
 */
function renew(parent, children) {
  const old = new Map([...parent.children].map((child) => [child.outerHTML, child]));
  const kept = children.map((child) => old.get(child.outerHTML) ?? child);
  const staying = new Set(kept);
  for (const child of old.values()) if (!staying.has(child)) child.remove();
  for (const [n, child] of kept.entries()) {
    if (parent.children[n] !== child) parent.insertBefore(child, parent.children[n] ?? null);
  }
}

/**
 * Show what is in a hex, its stack spread out, in the corner of the map.
 * @param {HexMap} map
 * @param {string | null} hex
 * @param {{units: Unit[], hex_markers: Record<string, string[]>}} board
 * @param {string[]} [deeds] What a click there can do.
 */
export function inspect(map, hex, { units, hex_markers }, deeds = []) {
  const ground = hex && map.hexes.get(hex);
  byId("inspector").hidden = !ground;
  if (!ground) return;
  const words = [ground.terrain, ...ground.tags].map(spaced).join(", ");
  const here = units.filter((unit) => unit.hex === hex);
  const terms = [
    ...meanings(
      "counters",
      here.flatMap((unit) => unit.face.marks),
    ),
    ...meanings("map", [...(hex_markers[ground.hex] ?? []), ...ground.tags]),
  ];
  const shown = tray(
    `${ground.hex} ${ground.name}`,
    here.map((unit) => piece(unit)),
  );
  shown.firstElementChild?.append(html("small", {}, ` ${words}`));
  byId("inspector").replaceChildren(
    shown,
    defined(terms),
    ...deeds.slice(0, 5).map((deed) => html("p", { class: "deed" }, deed)),
  );
}
