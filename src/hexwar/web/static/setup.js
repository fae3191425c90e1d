// The page on which a position is set up.

import { byId, html, loose, spaced } from "../../render/drawing.js";
import { button, choice, input, labelled, onKeys } from "./controls.js";
import { drag } from "./dragging.js";
import { Edits } from "./edits.js";
import { changed, fillForm } from "./form.js";
import { offerKey } from "./glossary.js";
import { HexMap } from "./map.js";
import { capital } from "./names.js";
import { Overlays } from "./overlays.js";
import { described, drawPieces, fetchDrawings, inspect, piece, placeOf } from "./pieces.js";
import { ask, attempt, download, notify } from "./server.js";

/** @import { Draft, Examined, Fields, Overlay, Position } from "./types.js" */

/** @type {Draft} */
const draft = await ask("draft");
const map = new HexMap(draft);
const edits = new Edits(draft.position, () => attempt(examine));
const overlays = new Overlays(map, draft, (question) => about("survey", question));
/** @type {Examined} */
let shown = { units: [], hex_markers: {}, faults: [] };
let selected = "";

/**
 * Ask the server about the position.
 * @template T
 * @param {string} path
 * @param {object} [more]
 * @returns {Promise<T>}
 */
const about = (path, more = {}) => ask(path, { position: edits.value, ...more });

/**
 * @param {Position} position
 * @param {string} id
 * @returns {Fields}
 */
function fieldsOf({ units }, id) {
  const given = units[id] ?? {};
  return typeof given === "object" ? given : { at: given };
}

/**
 * @param {string[]} ids
 * @param {Fields} changes
 */
function setUnits(ids, changes) {
  edits.change((position) => {
    for (const id of ids) {
      const fields = changed(draft.unit_fields, fieldsOf(position, id), changes);
      position.units[id] = Object.keys(fields).length > 1 ? fields : String(fields.at);
    }
  });
}

/** @param {string[]} ids */
function remove(ids) {
  edits.change((position) => {
    for (const id of ids) delete position.units[id];
  });
}

const inPlay = () => shown.units.find((unit) => unit.id === selected);
const flip = () =>
  inPlay() && attempt(async () => setUnits([selected], await about("flip", { unit: selected })));

async function examine() {
  const position = edits.value;
  /** @type {Examined} */
  const answer = await about("examine");
  await fetchDrawings(answer.units, answer.hex_markers);
  if (position !== edits.value) return;
  shown = answer;
  drawUnits();
  drawFaults();
  drawMarkers();
  drawSpares();
  if (shown.faults.length) overlays.clear();
  else await overlays.refresh();
}

function drawUnits() {
  const boxes = draft.board.boxes.map((box) => box.name);
  drawPieces(
    map,
    shown.units,
    shown.hex_markers,
    (unit) => (unit.id === selected ? "held" : ""),
    boxes,
  );
  for (const subject of Object.keys(draft.questions)) byId(`${subject}-answer`).replaceChildren();
  const unit = inPlay();
  byId("unit").hidden = !unit;
  if (!unit) return;
  const stack = shown.units.filter((other) => (unit.hex ? other.hex === unit.hex : other === unit));
  byId("unit-name").textContent = `${described(unit)} in ${spaced(placeOf(unit))}`;
  byId("stack").replaceChildren(
    ...stack.map((each) => loose(piece(each, each === unit ? "held" : ""))),
  );
  fillForm(byId("unit-fields"), draft.unit_fields, fieldsOf(edits.value, selected), (changes) =>
    setUnits([unit.id], changes),
  );
}

function drawFaults() {
  const { faults, units } = shown;
  const words = new Set(faults.flatMap((fault) => fault.split(/[\s,:;']+/)));
  const hexes = [...words, ...units.filter((unit) => words.has(unit.id)).map(placeOf)];
  map.layer("lights").replaceChildren(...map.shapes(new Set(hexes), "target"));
  byId("faults").replaceChildren(...faults.map((fault) => html("li", {}, capital(fault))));
  byId("sound").hidden = faults.length > 0;
  input("play-on").disabled = faults.length > 0;
}

function drawMarkers() {
  const { turn, phase, markers } = edits.value;
  const turns = Array.from({ length: draft.last_turn }, (_, n) => `${n + 1}`);
  const set = (/** @type {Partial<Position>} */ changes) =>
    edits.change((position) => Object.assign(position, changes));
  byId("when").replaceChildren(
    labelled(
      "Turn",
      choice(turns, `${turn}`, (value) => set({ turn: Number(value) })),
    ),
    labelled(
      "About to begin",
      choice(draft.phases, phase ?? draft.phases[0], (value) => set({ phase: value })),
    ),
  );
  fillForm(byId("markers"), draft.marker_fields, markers, (changes) =>
    set({ markers: changed(draft.marker_fields, edits.value.markers, changes) }),
  );
}

function drawSpares() {
  const sought = input("search").value.toLowerCase();
  const spare = draft.counters.filter(
    (unit) =>
      !(unit.id in edits.value.units) &&
      `${described(unit)} ${unit.side}`.toLowerCase().includes(sought),
  );
  byId("spares").replaceChildren(...spare.map((unit) => loose(piece(unit))));
}

/**
 * Select the counter that is pressed, and let it be dragged: with Shift, its whole stack.
 * @param {PointerEvent} press
 */
function pickUp(press) {
  const id = /** @type {Element} */ (press.target)
    .closest("[data-unit]")
    ?.getAttribute("data-unit");
  const unit = [...shown.units, ...draft.counters].find((each) => each.id === id);
  if (!unit) return false;
  const stack = shown.units.filter((other) => unit.hex && other.hex === unit.hex);
  const ids = (press.shiftKey && stack.length ? stack : [unit]).map((each) => each.id);
  drag(press, piece(unit), (event) => {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const box = under?.closest("[data-place]")?.getAttribute("data-place");
    const at = box ?? (under?.closest("#map") && map.hexAt(event));
    if (at) setUnits(ids, { at });
    else if (under?.closest("#unused")) remove(ids);
  });
  selected = unit.id;
  drawUnits();
  return true;
}

/**
 * @param {string} subject
 * @param {string} name
 */
async function answer(subject, name) {
  /** @type {Overlay & {lines: string[]}} */
  const found = await about("question", { name, unit: selected });
  overlays.lay(found);
  byId(`${subject}-answer`).replaceChildren(...found.lines.map((line) => html("li", {}, line)));
}

async function save() {
  const position = edits.value;
  if (draft.file) notify(`Saved to ${await about("keep")}.`, "", "good");
  else download("position.toml", await about("toml"));
  edits.saved = position;
}

async function playOn() {
  if (draft.replaces && !confirm("This takes the place of the game in play, which is not saved."))
    return;
  await about("play_on");
  edits.saved = edits.value;
  location.assign("./");
}

byId("title").textContent = `${draft.title} · ${draft.position.scenario ?? ""}`;
offerKey(draft);
byId("save").textContent = draft.file ? "Save" : "Download";
byId("save").addEventListener("click", () => attempt(save));
byId("play-on").addEventListener("click", () => attempt(playOn));
byId("search").addEventListener("input", drawSpares);
byId("unit-buttons").append(
  button("Flip", flip, { title: "F" }),
  button("Remove", () => remove([selected]), { title: "Delete" }),
);
for (const [subject, names] of Object.entries(draft.questions)) {
  const asking = (/** @type {string} */ name) => attempt(() => answer(subject, name), draft.rules);
  byId(`${subject}-questions`).append(...names.map((name) => button(name, () => asking(name))));
}
for (const id of ["boxes", "spares", "stack"]) byId(id).addEventListener("pointerdown", pickUp);
map.onPress = pickUp;
map.onHover = (hex) => inspect(map, hex, shown);
onKeys({ f: flip, Delete: () => inPlay() && remove([selected]) });

await attempt(async () => {
  await fetchDrawings(draft.counters, {});
  await examine();
  map.frame(shown.units.map(placeOf));
});
