// The page on which a map is drawn.

import { byId, html, spaced, svg } from "../../render/drawing.js";
import { brushesOf, HOW, layoutOf, Stroke } from "./brushes.js";
import { askForText, button, closePopup, input, onKeys } from "./controls.js";
import { Edits } from "./edits.js";
import { HexMap } from "./map.js";
import { capital } from "./names.js";
import { Scan } from "./scan.js";
import { ask, attempt, notify } from "./server.js";

/** @import { Brush } from "./brushes.js" */
/** @import { Drawn } from "./types.js" */

/** @type {Drawn & {title: string, folder: string}} */
const drawn = await ask("map");
const map = new HexMap(drawn);
const scan = new Scan(map);
const edits = new Edits(layoutOf(drawn.board), repaint);
const brushes = brushesOf(drawn.board);
let brush = brushes.Tools[0];
let painting = false;

/** Have the renderer draw the map. Edits that are made meanwhile are drawn together afterwards. */
async function repaint() {
  if (painting) return;
  painting = true;
  const layout = edits.value;
  await attempt(async () => {
    map.repaint(await ask("paint", layout));
    const erased = Object.keys(layout.hexes).filter((hex) => !layout.hexes[hex].terrain);
    map.layer("costs").replaceChildren(...map.shapes(erased, "erased"));
    if (layout === edits.value) map.layer("trails").replaceChildren();
  });
  painting = false;
  if (layout !== edits.value) repaint();
}

/**
 * Show a stroke as wet paint, until the renderer has drawn it.
 * @param {Stroke} stroke
 */
function wet(stroke) {
  const colour = stroke.brush.colour ?? "#59625c";
  const onHexes = stroke.brush.kind === "terrain" || stroke.brush.kind === "tag";
  const dabs = onHexes
    ? map.shapes(stroke.touched, "")
    : [...stroke.touched]
        .map((side) => stroke.middle(side))
        .map(([cx, cy]) => svg("circle", { cx, cy, r: 9 }));
  return svg("g", { fill: colour, opacity: 0.7 }, ...dabs);
}

map.onPress = (press) => {
  if (scan.aligning || brush.kind === "pan" || brush.kind === "name") return false;
  const stroke = new Stroke(map, brush, map.point(press));
  const paint = map.layer("trails").appendChild(svg("g", {}, wet(stroke)));
  const dragging = new AbortController();
  const { signal } = dragging;
  addEventListener(
    "pointermove",
    (event) => {
      stroke.extend(map.point(event));
      paint.replaceChildren(wet(stroke));
    },
    { signal },
  );
  addEventListener(
    "pointerup",
    () => {
      dragging.abort();
      stroke.finish();
      if (stroke.touched.size) edits.change((layout) => stroke.apply(layout));
    },
    { signal },
  );
  return true;
};

map.onClick = (hex, click) => {
  closePopup();
  if (scan.aligning) return scan.pin(click);
  if (brush.kind !== "name" || !hex) return;
  askForText(map.rect(hex), `Name of ${hex}`, edits.value.hexes[hex].name, (name) =>
    edits.change((layout) => Object.assign(layout.hexes[hex], { name })),
  );
};

map.onHover = (hex) => {
  const ground = hex && edits.value.hexes[hex];
  const words = ground ? [ground.terrain || "erased", ...ground.tags].map(spaced).join(", ") : "";
  byId("under").textContent = ground ? `${hex} ${ground.name} · ${words}` : "";
};

/** @param {Brush} each */
function brushButton(each) {
  const swatch = each.colour ? html("span", { class: "swatch" }) : "";
  if (swatch) swatch.style.backgroundColor = each.colour ?? "";
  const made = button([swatch, capital(spaced(each.word || "erase a hex"))], () => {
    brush = each;
    for (const other of byId("brushes").querySelectorAll("button"))
      other.ariaPressed = String(other === made);
    byId("how").textContent = HOW[each.kind];
    map.pane.classList.toggle("painting", each.kind !== "pan");
  });
  return made;
}

async function check() {
  byId("sound").textContent = "Checking…";
  /** @type {{faults: string[], warnings: string[]}} */
  const { faults, warnings } = await ask("faults");
  const items = (/** @type {string[]} */ lines) => lines.map((line) => html("li", {}, line));
  byId("sound").textContent = faults.length ? "" : "The saved map has no faults.";
  byId("faults").replaceChildren(...items(faults));
  byId("warnings").hidden = !warnings.length;
  byId("warnings").lastElementChild?.replaceChildren(...items(warnings));
  map
    .layer("lights")
    .replaceChildren(...map.shapes(new Set(faults.join(" ").split(/[\s,:;']+/)), "target"));
}

/** @param {string} grow Two corners of an area to fill with hexes. */
async function save(grow = "") {
  const layout = edits.value;
  await ask("keep", { ...layout, grow });
  edits.saved = layout;
  // The map's frame has changed, and with it the place of every hex.
  if (grow || Object.values(layout.hexes).some((hex) => !hex.terrain)) return location.reload();
  notify(`Saved to ${drawn.folder}.`, "", "good");
  await check();
}

byId("title").textContent = drawn.title;
for (const [heading, some] of Object.entries(brushes).filter(([, some]) => some.length)) {
  byId("brushes").append(
    html("h2", {}, heading),
    html("div", { class: "buttons" }, ...some.map(brushButton)),
  );
}
byId("brushes").querySelector("button")?.click();
input("area").placeholder = `${drawn.board.hexes[0].hex}-${drawn.board.hexes.at(-1)?.hex}`;
byId("save").addEventListener("click", () => attempt(save));
byId("grow").addEventListener("click", () => attempt(() => save(input("area").value.trim())));
onKeys({ "Ctrl+s": () => attempt(save) });
map.zoom(0.7);
map.reveal([...map.centres.keys()].slice(0, 1));
await attempt(check);
