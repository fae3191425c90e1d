// The page on which a game is played.

import { byId, html, spaced } from "../../render/drawing.js";
import { Clicks } from "./clicks.js";
import { button, closePopup, input, onKeys } from "./controls.js";
import { drawDecision, drawLights } from "./decision.js";
import { offerKey } from "./glossary.js";
import { Log, placesOf, termsOf } from "./log.js";
import { HexMap } from "./map.js";
import { capital, learnWords } from "./names.js";
import { Overlays } from "./overlays.js";
import { drawPieces, inspect, placeOf } from "./pieces.js";
import { openSeats } from "./seats.js";
import { ask, attempt, notify } from "./server.js";
import { Session } from "./session.js";
import { drawStatus } from "./status.js";

/** @import { About, Action, Entry, Table } from "./types.js" */

/** @type {[About, Table]} */
const [about, first] = await Promise.all([ask("about"), ask("watch", { version: -1 })]);
learnWords(about.words);
const map = new HexMap(about);
map.shade(about.out_of_play);
const session = new Session(about, new Log(map, about.rules), first);
const clicks = new Clicks(session, map);
const overlays = new Overlays(map, about);

/** The places that the decision is about. */
function concerned() {
  const { choices } = session;
  return choices.view.actions.map((action) => choices.where(action));
}

session.onChange = (news, clicked) => {
  const { table, choices } = session;
  const { view } = table;
  const boxes = [...choices.byPlace.keys()].filter((place) => !map.centres.has(place));
  closePopup();
  drawPieces(map, view.units, view.hex_markers, (unit) => clicks.look(unit), boxes);
  drawStatus(view);
  drawDecision(clicks);
  drawLights(clicks);
  map.layer("pointer").replaceChildren();
  byId("inspector").hidden = true;
  byId("seat").textContent = `You are ${capital(spaced(view.seat))}`;
  byId("trouble").textContent = table.trouble;
  byId("hinted").replaceChildren();
  input("undo").disabled = !table.can_undo;
  input("hint").disabled = !view.actions.length;
  document.title = `${view.actions.length ? "● " : ""}${about.title}`;
  document.body.dataset.version = `${table.version}`;
  const onMap = (/** @type {string[]} */ places) =>
    places.filter((place) => map.centres.has(place));
  if (view.actions.length) map.reveal(onMap(choices.inHand).length ? choices.inHand : concerned());
  else if (!clicked) map.reveal(onMap(news.flatMap(placesOf)).slice(-1));
  announce(news);
  if (overlays.slow && (!view.actions.length || table.can_put_down)) return;
  overlays.refresh();
};

/**
 * Tell of the latest die, and of what came of it, over the map.
 * @param {Entry[]} news
 */
function announce(news) {
  const index = news.findLastIndex(({ kind, data }) => kind === "combat" || data.roll != null);
  if (index < 0) return;
  const [first, ...rest] = news
    .slice(index, index + 4)
    .filter(({ phase }) => phase === news[index].phase);
  const die = first.data.roll == null ? "" : `Die ${first.data.roll}: `;
  const more = [...termsOf(first).map(([, meaning]) => meaning), ...rest.map(({ text }) => text)];
  notify(`${die}${first.text}`, more.map(capital).join(". "), "news");
}

async function showHint() {
  const { version } = session.table;
  /** @type {Action[]} */
  const line = await ask("hint", {});
  if (version !== session.table.version) return;
  const places = line.map((action) => session.choices.where(action));
  const odds = line.findLast((action) => action.odds)?.odds;
  const words = line.map((action) => action.label).join(" → ");
  map.reveal(places);
  map.layer("lights").append(...map.shapes(places, "hinted"));
  byId("hinted").replaceChildren(
    html("p", {}, html("b", {}, "A bot would: "), words, odds ? ` (${odds.ratio})` : ""),
    button("Do that", () => session.play(line.map((action) => action.action))),
  );
}

const undo = () => session.table.can_undo && session.send("undo");

byId("title").textContent = `${about.title} · ${first.view.scenario}`;
offerKey(about);
const showObjectives = () => overlays.choose(`objectives ${about.sides[0]}`);
byId("goal").append(about.goal, " ", button("Show the objectives", showObjectives));
byId("score").title = about.goal;
byId("winning").hidden = !about.goal;
byId("host").hidden = !about.host;
byId("unsaved").hidden = about.host?.record !== "";
byId("undo").addEventListener("click", undo);
byId("hint").addEventListener("click", () => attempt(showHint));
byId("open-seats").addEventListener("click", () => openSeats(session));
byId("hex-by-hex").addEventListener("change", () => drawLights(clicks));
map.onHover = (hex) => {
  const { choices } = session;
  const onUnits = choices.stack(hex ?? "").flatMap((unit) => choices.byUnit.get(unit.id) ?? []);
  const actions = [...choices.at(hex ?? "", input("hex-by-hex").checked), ...onUnits];
  const deeds = actions.map(({ label, odds }) => (odds ? `${label} (${odds.ratio})` : label));
  inspect(map, hex, choices.view, deeds);
};
onKeys({
  Escape: () => (byId("popup").hidden ? clicks.putDown() : closePopup()),
  "Ctrl+z": undo,
});

await session.show(first, false);
const lit = concerned().filter((place) => map.centres.has(place));
map.frame(lit.length ? lit : first.view.units.map(placeOf));
document.body.ariaBusy = "false";
session.watch();
