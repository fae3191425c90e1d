// Steps through the timeline that timeline.py writes. Its words enter the page as text nodes only.

import { at, byId, html, markers, piles, spaced, svg, tray } from "../drawing.js";

/** @import { Piece, Point } from "../drawing.js" */
/** @typedef {[rule: string, text: string, trace: string[]]} Told */
/** @typedef {[id: string, place?: string, look?: number]} Change */
/**
 * @typedef {object} Timeline
 * @property {[name: string, scenes: number[]][]} views
 * @property {[string, string, number, Told[], Change[], [string, string][], [string, number?][]][]} scenes
 * @property {[turn: number, phase: string][]} stages
 * @property {[face: number, marks: number, title: string][]} looks
 * @property {[rule: string, title: string][]} rules
 * @property {[hex: string, xy: string][]} centres
 * @property {string} outline
 */
/** @typedef {ReturnType<typeof situation>} Situation */

const HIDDEN = "?";
const LOG_LENGTH = 60;

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @type {Timeline} */
const timeline = JSON.parse(byId("timeline").textContent);
const rules = new Map(timeline.rules);
const centres = new Map(
  timeline.centres.map(([hex, xy]) => [hex, /** @type {Point} */ (xy.split(" ").map(Number))]),
);
const scenes = timeline.scenes.map(([player, action, stage, events, units, markers, hexes]) => {
  const [turn, phase] = timeline.stages[stage];
  return { player, action, turn, phase: spaced(phase), events, units, markers, hexes };
});
const tracks = timeline.views.map(([, numbers]) => numbers.map((number) => scenes[number]));
const map = /** @type {SVGSVGElement} */ (document.querySelector("#map > svg"));
/** @param {string} name */
const layer = (name) => /** @type {Element} */ (map.querySelector(`[data-layer="${name}"]`));

let track = tracks[0],
  now = 0,
  picked = "";

/**
 * The units by place and the markers after an action, and the moves that it made.
 * @param {number} index
 */
function situation(index) {
  /** @type {Map<string, Piece & {place: string}>} */
  const units = new Map();
  /** @type {Map<string, string>} */
  const tracked = new Map();
  /** @type {Map<string, number>} */
  const marked = new Map();
  /** @type {[from: string, to: string][]} */
  let moves = [];
  for (const scene of track.slice(0, index + 1)) {
    moves = scene.units.map(([id, place]) => [units.get(id)?.place ?? "", place ?? ""]);
    for (const [id, place, look = 0] of scene.units) {
      const [face, marks, title] = timeline.looks[look];
      if (place === undefined) units.delete(id);
      else units.set(id, { id, place, title, face: `face${face}`, marks: `marks${marks}` });
    }
    for (const [name, value] of scene.markers) tracked.set(name, value);
    for (const [hex, words] of scene.hexes) {
      if (words === undefined) marked.delete(hex);
      else marked.set(hex, words);
    }
  }
  const places = Map.groupBy(units.values(), (unit) => unit.place);
  return { units, places, tracked, marked, moves: index ? moves : [] };
}

/** @param {Situation} current */
function drawPieces({ places, marked }) {
  layer("units").replaceChildren(...piles(places, centres));
  const boxes = [...places].filter(([place]) => !centres.has(place));
  byId("boxes").replaceChildren(...boxes.map(([box, units]) => tray(box, units)));
  const stack = places.get(picked);
  byId("picked").replaceChildren(stack ? tray(picked, stack) : "");
  const drawn = [...marked].flatMap(([hex, words]) => {
    const centre = centres.get(hex);
    return centre ? [markers(hex, centre, `words${words}`, places.has(hex))] : [];
  });
  layer("markers").replaceChildren(...drawn);
}

/**
 * Outline the hexes that an action names or changes, and draw its moves.
 * @param {Situation} current
 */
function drawChanges({ units, moves }) {
  const { action, events } = track[now];
  const words = [action, ...events.map(([, text]) => text)].join(" ").split(/[\s,:;()]+/);
  const named = words.map((word) => units.get(word)?.place ?? word);
  const points = (/** @type {Iterable<string>} */ places) =>
    [...places].map((place) => centres.get(place)).filter((centre) => centre !== undefined);
  const outlines = points(new Set([...moves.map(([, to]) => to), ...named])).map((centre) =>
    svg("path", { ...at(centre), class: "changed", d: timeline.outline }),
  );
  const lines = moves
    .map((ends) => points(new Set(ends)))
    .filter((ends) => ends.length === 2)
    .map(([[x1, y1], [x2, y2]]) => svg("line", { x1, y1, x2, y2, class: "changed" }));
  layer("strokes").replaceChildren(...lines, ...outlines);
  if (outlines.length && input("follow").checked) bringIntoSight(outlines[0]);
}

/** @param {Element} element */
function bringIntoSight(element) {
  const box = element.getBoundingClientRect(),
    pane = byId("map").getBoundingClientRect();
  const margins = [
    box.left - pane.left,
    pane.right - box.right,
    box.top - pane.top,
    pane.bottom - box.bottom,
  ];
  if (Math.min(...margins) > box.width) return;
  byId("map").scrollBy((margins[0] - margins[1]) / 2, (margins[2] - margins[3]) / 2);
}

/** @param {Told} told */
function explained([rule, text, trace]) {
  const title = rules.has(rule) ? `: ${rules.get(rule)}` : "";
  const citation = html("span", { class: "faint" }, rule ? ` (rule ${rule}${title})` : "");
  const terms = trace.map((term) => html("li", {}, term));
  return [html("p", {}, text, citation), ...(terms.length ? [html("ul", {}, ...terms)] : [])];
}

/** @param {number} index */
function entry(index) {
  const { player, action, events } = track[index];
  const deed = index ? `${player}: ${action === HIDDEN ? "(secret)" : action}` : "The start";
  return html("li", { "data-index": index }, html("b", {}, deed), ...events.flatMap(explained));
}

function drawLog() {
  const first = Math.max(0, now - LOG_LENGTH),
    log = byId("log");
  log.replaceChildren(...Array.from({ length: now - first + 1 }, (_, n) => entry(first + n)));
  const latest = /** @type {HTMLElement} */ (log.lastChild);
  latest.setAttribute("aria-current", "step");
  log.scrollTop = latest.offsetTop;
}

/** @param {number} index */
function show(index) {
  const last = track.length - 1;
  now = Math.max(0, Math.min(last, index));
  const current = situation(now);
  drawPieces(current);
  drawChanges(current);
  const tracked = [...current.tracked].filter(([, value]) => value);
  byId("markers").replaceChildren(
    ...tracked.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
  );
  drawLog();
  byId("stage").textContent = `Turn ${track[now].turn}, ${track[now].phase}`;
  byId("count").textContent = `${now} of ${last}`;
  Object.assign(byId("time"), { max: last, value: now });
  for (const button of byId("steps").querySelectorAll("button")) {
    button.disabled = next(button.dataset.by ?? "", Number(button.dataset.way)) === now;
  }
}

/** @param {number} n */
const isEnd = (n) => n === 0 || n === track.length - 1;
/** @type {Record<string, (n: number) => unknown>} */
const stopsAt = {
  action: () => true,
  combat: (n) => track[n].events.some(([, , trace]) => trace.length),
  phase: (n) => stopsAt.turn(n) || track[n].phase !== track[n - 1].phase,
  turn: (n) => isEnd(n) || track[n].turn !== track[n - 1].turn,
};

/**
 * @param {string} by
 * @param {number} way
 */
function next(by, way) {
  for (let n = now + way; track[n]; n += way) if (stopsAt[by](n)) return n;
  return now;
}

function zoom() {
  map.style.maxWidth = "none";
  map.style.width = `${map.viewBox.baseVal.width * input("zoom").valueAsNumber}px`;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const inControl =
    /** @type {Element} */ (event.target).matches("select, input[type=range]") &&
    event.key.length > 1;
  if (inControl || event.altKey || event.ctrlKey || event.metaKey) return;
  const stride = event.shiftKey ? "phase" : "action";
  const target = {
    ArrowLeft: () => next(stride, -1),
    ArrowRight: () => next(stride, 1),
    PageUp: () => next("turn", -1),
    PageDown: () => next("turn", 1),
    C: () => next("combat", -1),
    c: () => next("combat", 1),
    Home: () => 0,
    End: () => track.length,
  }[event.key];
  if (!target) return;
  event.preventDefault();
  show(target());
}

/**
 * @param {string} id
 * @param {string} selector
 * @param {(data: DOMStringMap) => void} act
 */
function onClick(id, selector, act) {
  byId(id).addEventListener("click", (event) => {
    const found = /** @type {Element} */ (event.target).closest(selector);
    if (found instanceof HTMLElement || found instanceof SVGElement) act(found.dataset);
  });
}

byId("view").append(...timeline.views.map(([name]) => html("option", {}, name)));
byId("view").addEventListener("change", (event) => {
  track = tracks[/** @type {HTMLSelectElement} */ (event.target).selectedIndex];
  show(now);
});
byId("time").addEventListener("input", () => show(input("time").valueAsNumber));
byId("zoom").addEventListener("input", zoom);
onClick("steps", "button", ({ by = "", way }) => show(next(by, Number(way))));
onClick("log", "[data-index]", ({ index }) => show(Number(index)));
onClick("map", "[data-hex]", ({ hex = "" }) => {
  picked = hex;
  drawPieces(situation(now));
  byId("details").scrollTop = 0;
});
document.addEventListener("keydown", onKey);
zoom();
show(0);
const stacks = layer("units").children;
if (stacks.length) bringIntoSight(stacks[Math.floor(stacks.length / 2)]);
