// What a seat may do now, sorted by what each action is about. It knows verbs, and no rule.

import { placeOf } from "./pieces.js";

/** @import { Action, Unit, View } from "./types.js" */

/** What anyone would expect a click on a unit or a hex to do. */
const EXPECTED = ["select", "add", "move", "step", "retreat", "advance", "attack"];

export class Choices {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.units = new Map(view.units.map((unit) => [unit.id, unit]));
    const aboutUnits = view.actions.filter((a) => a.takes !== "place" && this.units.has(a.target));
    const aboutPlaces = view.actions.filter((action) => action.takes === "place");
    this.byUnit = Map.groupBy(aboutUnits, (action) => action.target);
    this.byPlace = Map.groupBy(aboutPlaces, (action) => action.target);
    this.others = view.actions.filter((a) => a.takes !== "place" && !this.units.has(a.target));
    const verbs = new Set([...aboutUnits, ...aboutPlaces].map((action) => action.verb));
    this.mixed = verbs.size > 1;
    this.canStep = aboutPlaces.some((action) => action.verb === "step");
  }

  /** @param {string} place */
  stack(place) {
    return this.view.units.filter((unit) => placeOf(unit) === place);
  }

  /** @param {Unit} unit */
  holds(unit) {
    return this.view.in_hand.units.includes(unit.id);
  }

  /**
   * Whether a unit is one to choose. One that can only be left behind counts as in hand.
   * @param {Unit} unit
   */
  offers(unit) {
    return (this.byUnit.get(unit.id) ?? []).some((action) => action.verb !== "drop");
  }

  /**
   * Whether an action may leave no choice about its attack, as the last unit to join does.
   * @param {Action} action
   */
  mayCommit({ verb, odds }) {
    const adds = this.view.actions.filter((action) => action.verb === "add");
    return odds?.commits || verb === "attack" || (verb === "add" && adds.length === 1);
  }

  /**
   * The actions that a click on a place may mean. A step stands in for a whole move on request.
   * @param {string} place
   * @param {boolean} hexByHex
   */
  at(place, hexByHex) {
    const all = this.byPlace.get(place) ?? [];
    const steps = all.filter((action) => action.verb === "step");
    const rest = all.filter((action) => action.verb !== "step");
    return steps.length && (hexByHex || !rest.length) ? steps : rest;
  }

  /**
   * Whether a click can play these actions unasked: there is one, and it could mean nothing else.
   * @param {Action[]} actions
   */
  plain(actions) {
    return actions.length === 1 && (!this.mixed || EXPECTED.includes(actions[0].verb));
  }

  /**
   * The actions on some units that have one of these verbs.
   * @param {Unit[]} units
   * @param {string} verb
   */
  each(units, verb) {
    return units.flatMap((unit) => this.byUnit.get(unit.id) ?? []).filter((a) => a.verb === verb);
  }

  /**
   * What a click on something unlit was meant to do, so that the rules can say why not.
   * @param {string} place
   * @param {Unit | undefined} unit
   */
  meant(place, unit) {
    const onPlace = this.view.actions.find((action) => action.takes === "place");
    const onUnit = this.view.actions.find((action) => action.takes === "unit");
    const mine = [...this.byUnit.keys()].some((id) => this.units.get(id)?.side === unit?.side);
    if (unit && onUnit && (mine || !onPlace)) return `${onUnit.verb} ${unit.id}`;
    if (onPlace) return `${onPlace.verb} ${place}`;
    return unit ? `select ${unit.id}` : null;
  }

  /**
   * The place that an action is about, if any.
   * @param {Action} action
   */
  where(action) {
    const unit = action.takes === "place" ? undefined : this.units.get(action.target);
    return unit ? placeOf(unit) : action.target;
  }

  /** The places of all that is in hand. */
  get inHand() {
    const units = this.view.units.filter((unit) => this.holds(unit));
    return [...this.view.in_hand.hexes, ...units.map(placeOf)];
  }
}
