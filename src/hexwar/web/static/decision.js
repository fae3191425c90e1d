// The prompt with its buttons, and the lights on the hexes that it concerns.

import { byId, html, spaced } from "../../render/drawing.js";
import { button, input } from "./controls.js";
import { capital, sentence } from "./names.js";
import { oddsCard } from "./odds.js";
import { cited } from "./server.js";

/** @import { Clicks } from "./clicks.js" */
/** @import { Action } from "./types.js" */

/** With no more actions on the map than this, each has a button too. */
const FEW = 5;
const FRACTIONS = new Map([
  [25, "¼"],
  [33, "⅓"],
  [50, "½"],
  [67, "⅔"],
  [75, "¾"],
]);

/** @param {number} cost */
function points(cost) {
  const part = FRACTIONS.get(Math.round((cost % 1) * 100));
  return part ? `${Math.floor(cost) || ""}${part}` : `${Math.round(cost * 10) / 10}`;
}

/** @param {Clicks} clicks */
export function drawLights({ choices, map }) {
  const hexByHex = input("hex-by-hex").checked && choices.canStep;
  const actions = [...choices.byPlace.keys()]
    .flatMap((place) => choices.at(place, hexByHex).slice(0, 1))
    .filter((action) => !hexByHex || action.verb === "step");
  const hostile = (/** @type {Action} */ action) => ["attack", "resolve"].includes(action.verb);
  const targets = (/** @type {Action[]} */ some) => some.map((action) => action.target);
  map
    .layer("lights")
    .replaceChildren(
      ...map.shapes(targets(actions.filter((action) => !hostile(action))), "open"),
      ...map.shapes(targets(actions.filter(hostile)), "target"),
      ...map.shapes(choices.view.in_hand.hexes, "contested"),
    );
  /** @type {[string, string][]} */
  const costs = actions.flatMap(({ target, cost }) =>
    cost === undefined ? [] : [[target, points(cost)]],
  );
  map.layer("costs").replaceChildren(...map.figures(costs));
  for (const box of byId("boxes").children) {
    box.classList.toggle("open", choices.byPlace.has(box.getAttribute("data-place") ?? ""));
  }
}

/** @param {Clicks} clicks */
export function drawDecision(clicks) {
  const { view, outcomes, players } = clicks.session.table;
  const panel = byId("decision");
  const mine = view.actions.length > 0;
  const who = capital(spaced(view.player ?? ""));
  let [heading, prompt] = [`${who} to act`, view.prompt ?? ""];
  if (view.result) {
    const { winner, level } = view.result;
    [heading, prompt] = [
      "Game over",
      winner ? `${spaced(winner)} wins: ${level}` : level || "a draw",
    ];
  } else if (outcomes) heading = "Your die or draw";
  else if (!mine)
    heading = `Waiting for ${who}${players[view.player ?? ""] === "human" ? "" : "’s bot"}`;
  panel.dataset.state = view.result ? "over" : mine || outcomes ? "mine" : "waiting";
  panel.replaceChildren(
    html("small", { id: "player" }, heading),
    html(
      "h2",
      { id: "prompt" },
      ...sentence(prompt),
      " ",
      html(
        "small",
        { class: "rule", title: cited(view.rule ?? "", clicks.session.about.rules) },
        view.rule ?? "",
      ),
    ),
    ...(mine ? decision(clicks) : []),
    outcomes ? dice(clicks, outcomes) : "",
    view.odds ? oddsCard(view.odds) : "",
  );
  byId("stepping").hidden = !clicks.choices.canStep;
}

/** @param {Clicks} clicks */
function decision(clicks) {
  const { choices, map, session } = clicks;
  const { view } = choices;
  const held = view.units.filter((unit) => choices.holds(unit) && !choices.offers(unit));
  const lit = view.units.filter((unit) => choices.offers(unit));
  const shown = lit.length <= 2 * FEW ? lit : lit.filter((unit) => !unit.hex);
  const onPlaces = [...choices.byPlace.keys()].flatMap((place) => choices.at(place, false));
  const offered = onPlaces.filter((a) => onPlaces.length <= FEW || !map.centres.has(a.target));
  const buttons = [...offered, ...choices.others].map((action) => {
    const made = pointing(clicks, clicks.button(action), action);
    made.classList.toggle("primary", action.verb === "done" || action.verb === "end");
    return made;
  });
  if (choices.each(lit, "add").length > 1)
    buttons.push(button("Add them all", () => clicks.takeAll(lit)));
  if (session.canPutDown) buttons.push(button("Cancel", () => clicks.putDown(), { title: "Esc" }));
  const row = (/** @type {string} */ title, /** @type {typeof lit} */ units) => {
    const counters = units.map((unit) =>
      pointing(clicks, clicks.counter(unit), choices.byUnit.get(unit.id)?.[0]),
    );
    return units.length
      ? html("div", { class: "counters" }, html("h3", {}, title), ...counters)
      : "";
  };
  const things = [
    lit.length && "a unit with a yellow edge",
    onPlaces.some((action) => map.centres.has(action.target)) && "a lit hex on the map",
  ].filter(Boolean);
  const verbs = new Set(
    shown.flatMap((unit) => choices.byUnit.get(unit.id) ?? []).map((a) => a.verb),
  );
  return [
    things.length ? html("p", { class: "how" }, `Click ${things.join(", or ")}.`) : "",
    row(view.in_hand.hexes.length ? "In this combat" : "In hand", held),
    row(capital([...verbs].join(" or ")), shown),
    html("div", { class: "buttons" }, ...buttons),
    everything(clicks),
  ];
}

/**
 * Every action on the map as a button, for the keyboard and for what is hard to find.
 * @param {Clicks} clicks
 */
function everything(clicks) {
  const actions = clicks.choices.view.actions.filter(
    (action) => !clicks.choices.others.includes(action),
  );
  if (!actions.length) return "";
  const list = html("details", { id: "everything" }, html("summary", {}, "List every choice"));
  const fill = () => actions.map((action) => pointing(clicks, clicks.button(action), action));
  list.addEventListener("toggle", () => list.append(html("div", { class: "buttons" }, ...fill())), {
    once: true,
  });
  return list;
}

/**
 * Let a button point at its action's hex while the pointer is on it.
 * @param {Clicks} clicks
 * @param {HTMLButtonElement} made
 * @param {Action | undefined} action
 */
function pointing({ choices, map }, made, action) {
  const hexes = action ? [choices.where(action)] : [];
  made.addEventListener("pointerenter", () =>
    map.layer("pointer").replaceChildren(...map.shapes(hexes, "hinted")),
  );
  made.addEventListener("pointerleave", () => map.layer("pointer").replaceChildren());
  return made;
}

/**
 * @param {Clicks} clicks
 * @param {string[]} outcomes
 */
function dice({ session }, outcomes) {
  const entered = outcomes.map((outcome) =>
    button(outcome.replace(/^\S+ /, ""), () => session.send("roll", { outcome }), {
      "data-outcome": outcome,
    }),
  );
  const rolled = button("Leave it to chance", () => session.send("roll"), { class: "primary" });
  return html("div", { class: "buttons" }, ...entered, rolled);
}
