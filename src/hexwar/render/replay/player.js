// Steps through the timeline that timeline.py writes. Its words enter the page as text nodes only.
"use strict";

const HIDDEN = "?";
const LOG_LENGTH = 60;
// A pile is laid out as in counters.py.
const SIDE = 44, MARK_HEIGHT = 9, STACK_STEP = 3.5, STACK_SPREAD = 9;

const byId = (id) => document.getElementById(id);
const timeline = JSON.parse(byId("timeline").textContent);
const rules = new Map(timeline.rules);
const centres = new Map(timeline.centres.map(([hex, xy]) => [hex, xy.split(" ").map(Number)]));
const scenes = timeline.scenes.map(([player, action, stage, events, units, markers, hexes]) => {
  const [turn, phase] = timeline.stages[stage];
  return { player, action, turn, phase: phase.replaceAll("_", " "), events, units, markers, hexes };
});
const tracks = timeline.views.map(([, numbers]) => numbers.map((number) => scenes[number]));
const map = document.querySelector("#map > svg");
const layer = (name) => map.querySelector(`[data-layer="${name}"]`);

let track = tracks[0], now = 0, picked = null;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(map.namespaceURI, tag), attributes, children);
const at = (x, y) => ({ transform: `translate(${x} ${y})` });

/** The units by place and the markers after an action, and the moves that it made. */
function situation(index) {
  const units = new Map(), markers = new Map(), places = new Map(), marked = new Map();
  let moves = [];
  for (const scene of track.slice(0, index + 1)) {
    moves = scene.units.map(([id, place]) => [units.get(id)?.place, place]);
    for (const [id, place, look] of scene.units) {
      if (place === undefined) units.delete(id);
      else units.set(id, { id, place, look });
    }
    for (const [name, value] of scene.markers) markers.set(name, value);
    for (const [hex, words] of scene.hexes) {
      if (words === undefined) marked.delete(hex);
      else marked.set(hex, words);
    }
  }
  for (const unit of units.values()) {
    places.set(unit.place, [...(places.get(unit.place) ?? []), unit]);
  }
  return { units, places, markers, marked, moves: index ? moves : [] };
}

function counter(unit, x, y, marked) {
  const [face, marks, words] = timeline.looks[unit.look];
  const parts = [svg("title", {}, words), svg("use", { href: `#face${face}` })];
  if (marked) parts.push(svg("use", { href: `#marks${marks}` }));
  return svg("g", { ...at(x, y), "text-anchor": "middle", "data-unit": unit.id }, ...parts);
}

function pile(hex, units) {
  const below = units.length - 1;
  const step = Math.min(STACK_STEP, STACK_SPREAD / Math.max(below, 1));
  const shift = (depth) => step * (depth - below / 2);
  const parts = units.map((unit, n) => counter(unit, shift(n), -shift(n) / 2, n === 0)).reverse();
  if (below) {
    const style = { y: 3, fill: "#fff", "font-size": 8, "text-anchor": "middle" };
    const tally = [svg("circle", { r: 6, stroke: "#fff" }), svg("text", style, units.length)];
    parts.push(svg("g", at(shift(0) + SIDE / 2 + 1, -2), ...tally));
  }
  return svg("g", { ...at(...centres.get(hex)), "data-hex": hex }, ...parts);
}

function tray(place, units) {
  const counters = units.map((unit) => {
    const marks = byId(`marks${timeline.looks[unit.look][1]}`).querySelectorAll("text").length;
    const size = { width: SIDE + 5, height: SIDE + 5 + marks * MARK_HEIGHT };
    return svg("svg", size, counter(unit, SIDE / 2, SIDE / 2, true));
  });
  return html("div", { class: "tray" }, html("h3", {}, place.replaceAll("_", " ")), ...counters);
}

function drawUnits(places) {
  // From the foot of the page up, so that no stack covers the marks that hang from another.
  const hexes = [...places.keys()].filter((place) => centres.has(place));
  hexes.sort((a, b) => centres.get(b)[1] - centres.get(a)[1]);
  layer("units").replaceChildren(...hexes.map((hex) => pile(hex, places.get(hex))));
  const boxes = [...places].filter(([place]) => !centres.has(place));
  byId("boxes").replaceChildren(...boxes.map(([box, units]) => tray(box, units)));
  byId("picked").replaceChildren(places.has(picked) ? tray(picked, places.get(picked)) : "");
}

/** Markers lie as in markers.py. */
function drawHexMarkers({ marked, places }) {
  const drawn = [...marked].filter(([hex]) => centres.has(hex)).map(([hex, words]) => {
    const [x, y] = centres.get(hex), rows = byId(`words${words}`).querySelectorAll("text").length;
    const spot = at(x, places.has(hex) ? y : y + rows * MARK_HEIGHT);
    return svg("use", { ...spot, href: `#words${words}`, "data-markers": hex });
  });
  layer("markers").replaceChildren(...drawn);
}

/** Outline the hexes that an action names or changes, and draw its moves. */
function drawChanges({ units, moves }) {
  const { action, events } = track[now];
  const words = [action, ...events.map(([, text]) => text)].join(" ").split(/[\s,:;()]+/);
  const named = words.map((word) => units.get(word)?.place ?? word);
  const hexes = new Set([...moves.map(([, to]) => to), ...named].filter((p) => centres.has(p)));
  const outlines = [...hexes].map((hex) =>
    svg("path", { ...at(...centres.get(hex)), class: "changed", d: timeline.outline }));
  const lines = moves
    .filter(([from, to]) => from !== to && centres.has(from) && centres.has(to))
    .map((ends) => ends.map((hex) => centres.get(hex)))
    .map(([[x1, y1], [x2, y2]]) => svg("line", { x1, y1, x2, y2, class: "changed" }));
  layer("strokes").replaceChildren(...lines, ...outlines);
  if (outlines.length && byId("follow").checked) bringIntoSight(outlines[0]);
}

function bringIntoSight(element) {
  const box = element.getBoundingClientRect(), pane = byId("map").getBoundingClientRect();
  const margins = [
    box.left - pane.left, pane.right - box.right, box.top - pane.top, pane.bottom - box.bottom,
  ];
  if (Math.min(...margins) > box.width) return;
  byId("map").scrollBy((margins[0] - margins[1]) / 2, (margins[2] - margins[3]) / 2);
}

function explained([rule, text, trace]) {
  const title = rules.has(rule) ? `: ${rules.get(rule)}` : "";
  const citation = html("span", { class: "faint" }, rule ? ` (rule ${rule}${title})` : "");
  const terms = trace.map((term) => html("li", {}, term));
  return [html("p", {}, text, citation), ...(terms.length ? [html("ul", {}, ...terms)] : [])];
}

function entry(index) {
  const { player, action, events } = track[index];
  const deed = index ? `${player}: ${action === HIDDEN ? "(secret)" : action}` : "The start";
  return html("li", { "data-index": index }, html("b", {}, deed), ...events.flatMap(explained));
}

function drawLog() {
  const first = Math.max(0, now - LOG_LENGTH), log = byId("log");
  log.replaceChildren(...Array.from({ length: now - first + 1 }, (_, n) => entry(first + n)));
  log.lastChild.setAttribute("aria-current", "step");
  log.scrollTop = log.lastChild.offsetTop;
}

function show(index) {
  const last = track.length - 1;
  now = Math.max(0, Math.min(last, index));
  const current = situation(now);
  drawUnits(current.places);
  drawHexMarkers(current);
  drawChanges(current);
  const markers = [...current.markers].filter(([, value]) => value);
  byId("markers").replaceChildren(
    ...markers.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
  drawLog();
  byId("stage").textContent = `Turn ${track[now].turn}, ${track[now].phase}`;
  byId("count").textContent = `${now} of ${last}`;
  Object.assign(byId("time"), { max: last, value: now });
  for (const button of document.querySelectorAll("nav button")) {
    button.disabled = next(button.dataset.by, Number(button.dataset.way)) === now;
  }
}

const isEnd = (n) => n === 0 || n === track.length - 1;
const stopsAt = {
  action: () => true,
  combat: (n) => track[n].events.some(([, , trace]) => trace.length),
  phase: (n) => stopsAt.turn(n) || track[n].phase !== track[n - 1].phase,
  turn: (n) => isEnd(n) || track[n].turn !== track[n - 1].turn,
};

function next(by, way) {
  for (let n = now + way; track[n]; n += way) if (stopsAt[by](n)) return n;
  return now;
}

function zoom() {
  map.style.maxWidth = "none";
  map.style.width = `${map.viewBox.baseVal.width * byId("zoom").value}px`;
}

function onKey(event) {
  const inControl = event.target.matches("select, input[type=range]") && event.key.length > 1;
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

function onClick(id, selector, act) {
  byId(id).addEventListener("click", (event) => {
    const found = event.target.closest(selector);
    if (found) act(found.dataset);
  });
}

byId("view").append(...timeline.views.map(([name]) => html("option", {}, name)));
byId("view").addEventListener("change", (event) => {
  track = tracks[event.target.selectedIndex];
  show(now);
});
byId("time").addEventListener("input", (event) => show(Number(event.target.value)));
byId("zoom").addEventListener("input", zoom);
onClick("steps", "button", ({ by, way }) => show(next(by, Number(way))));
onClick("log", "[data-index]", ({ index }) => show(Number(index)));
onClick("map", "[data-hex]", ({ hex }) => {
  picked = hex;
  drawUnits(situation(now).places);
  byId("details").scrollTop = 0;
});
document.addEventListener("keydown", onKey);
zoom();
show(0);
const piles = layer("units").children;
if (piles.length) bringIntoSight(piles[Math.floor(piles.length / 2)]);
