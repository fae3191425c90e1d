// What a click on the map or in a box means.

import { byId, html, loose, spaced } from "../../render/drawing.js";
import { button, closePopup, input, openPopup } from "./controls.js";
import { capital, sentence } from "./names.js";
import { oddsCard } from "./odds.js";
import { piece, placeOf } from "./pieces.js";
import { ask, attempt, notify } from "./server.js";

/** @import { HexMap } from "./map.js" */
/** @import { Session } from "./session.js" */
/** @import { Action, Unit } from "./types.js" */

export class Clicks {
  /**
   * @param {Session} session
   * @param {HexMap} map
   */
  constructor(session, map) {
    this.session = session;
    this.map = map;
    map.onClick = (hex, event) => {
      closePopup();
      if (hex) this.place(hex, map.rect(hex), event.shiftKey);
    };
    byId("boxes").addEventListener("click", (event) => event.detail < 2 && this.#box(event));
  }

  get choices() {
    return this.session.choices;
  }

  /** @param {Unit} unit */
  look(unit) {
    if (this.choices.offers(unit)) return "lit";
    return this.choices.holds(unit) ? "held" : "";
  }

  /**
   * Play an action. One that commits an attack, or ends a phase at a cost, first asks for a yes.
   * @param {Action} action
   * @param {DOMRect} beside
   */
  async choose(action, beside) {
    const { version } = this.session.table;
    const commit = () => {
      closePopup();
      if (version === this.session.table.version) return this.session.play([action.action]);
    };
    const buttons = [
      button(action.label, commit, { class: "primary", "data-confirm": action.action }),
      button("Not yet", closePopup),
    ];
    await attempt(async () => {
      const warning = await this.#warning(action);
      if (!warning.length) return commit();
      openPopup(beside, ...warning, html("div", { class: "buttons" }, ...buttons));
    });
  }

  /**
   * What a player should see before an action is played, if anything.
   * @param {Action} action
   */
  async #warning(action) {
    if (action.verb === "end") {
      /** @type {string[]} */
      const forfeits = await ask("forfeits", { action: action.action });
      const lines = forfeits.map((text) => html("li", {}, ...sentence(text)));
      return lines.length ? [html("h3", {}, "If you end it now:"), html("ul", {}, ...lines)] : [];
    }
    const onShow = action.takes === "nothing" && this.choices.view.odds;
    if (!action.odds || onShow || !this.choices.mayCommit(action)) return [];
    const words = action.odds.commits ? "This commits the attack." : "This may commit the attack.";
    return [html("h3", {}, words), oddsCard(action.odds)];
  }

  /**
   * @param {Action} action
   * @param {DOMRect} [beside]
   */
  button(action, beside) {
    const odds =
      action.odds && action.odds.ratio !== this.choices.view.odds?.ratio
        ? ` (${action.odds.ratio})`
        : "";
    const made = button(
      `${action.label}${odds}`,
      () => this.choose(action, beside ?? made.getBoundingClientRect()),
      { "data-action": action.action },
    );
    return made;
  }

  /**
   * @param {Unit} unit
   * @param {DOMRect} [beside]
   */
  counter(unit, beside) {
    const drawn = piece(unit, this.look(unit));
    const made = button(
      loose(drawn),
      () => this.unit(unit, beside ?? made.getBoundingClientRect()),
      {
        class: "counter",
        "aria-label": drawn.title,
      },
    );
    return made;
  }

  /**
   * @param {string} place
   * @param {DOMRect} beside
   * @param {boolean} shifted
   */
  place(place, beside, shifted) {
    const { choices } = this;
    const actions = choices.at(place, shifted !== input("hex-by-hex").checked);
    const stack = choices.stack(place);
    const lit = stack.some((unit) => choices.byUnit.has(unit.id));
    const friends = stack.some((unit) => this.#couldTakeInstead(unit));
    if (choices.plain(actions) && !lit && !friends) return this.choose(actions[0], beside);
    if (actions.length || (stack.length > 1 && (lit || friends || !choices.byPlace.size))) {
      return attempt(() => this.#spread(place, actions, beside));
    }
    return stack.length ? this.unit(stack[0], beside) : this.#whyNot(place, undefined);
  }

  /**
   * @param {Unit} unit
   * @param {DOMRect} beside
   */
  async unit(unit, beside) {
    const actions = this.choices.byUnit.get(unit.id) ?? [];
    if (actions.length && !this.choices.plain(actions)) {
      const buttons = actions.map((action) => this.button(action, beside));
      return openPopup(beside, html("div", { class: "buttons" }, ...buttons));
    }
    closePopup();
    if (actions.length) return this.choose(actions[0], beside);
    if (this.choices.holds(unit)) return this.putDown();
    if (this.#couldTakeInstead(unit)) return this.session.play([`select ${unit.id}`], true);
    return this.#whyNot(placeOf(unit), unit);
  }

  putDown() {
    closePopup();
    if (this.session.canPutDown) return this.session.play([], true);
  }

  /**
   * Select some units of one stack, or add them to what is in hand, as far as the rules allow.
   * @param {Unit[]} units
   */
  async takeAll(units) {
    closePopup();
    const [first] = this.choices.each(units, "select");
    if (first) await this.session.play([first.action]);
    for (const unit of units) {
      const [add] = this.choices.each([unit], "add");
      if (add) await this.choose(add, this.map.rect(placeOf(unit)));
    }
  }

  /**
   * Whether a unit is a friend of one that is only just selected, and could be picked instead.
   * @param {Unit} unit
   */
  #couldTakeInstead(unit) {
    const { units, hexes } = this.choices.view.in_hand;
    const held = this.choices.units.get(units[0]);
    return this.session.canPutDown && !hexes.length && held?.side === unit.side;
  }

  /**
   * Whether several units of a stack can be in hand at once.
   * @param {Unit[]} stack
   */
  async #goTogether(stack) {
    const selects = this.choices.each(stack, "select");
    if (selects.length < 2) return this.choices.each(stack, "add").length > 1;
    /** @type {string[]} */
    const next = await ask("following", { action: selects[0].action });
    return stack.some((unit) => next.includes(`add ${unit.id}`));
  }

  /**
   * Spread a stack out, with whatever can be done in its hex.
   * @param {string} place
   * @param {Action[]} actions
   * @param {DOMRect} beside
   */
  async #spread(place, actions, beside) {
    const stack = this.choices.stack(place);
    const buttons = actions.map((action) => this.button(action, beside));
    if (actions.length) buttons[0].className = "primary";
    if (await this.#goTogether(stack)) {
      buttons.push(button("The whole stack", () => this.takeAll(stack), { "data-stack": place }));
    }
    const name = this.map.hexes.get(place)?.name ?? "";
    openPopup(
      beside,
      html("h3", {}, `${spaced(place)} ${name}`),
      html("div", { class: "counters" }, ...stack.map((unit) => this.counter(unit, beside))),
      html("div", { class: "buttons" }, ...buttons),
    );
  }

  /**
   * @param {string} place
   * @param {Unit | undefined} unit
   */
  #whyNot(place, unit) {
    const { view } = this.choices;
    const meant = this.choices.meant(place, unit);
    if (view.result) notify("The game is over.");
    else if (!view.actions.length) notify(`${capital(spaced(view.player ?? ""))} is to act.`);
    else if (meant) return this.session.play([meant]);
    else if (this.choices.byUnit.size) notify("Click a unit with a yellow edge first.");
    else notify(`Nothing can be done there now: ${view.prompt}.`);
  }

  /** @param {MouseEvent} event */
  #box(event) {
    const target = /** @type {Element} */ (event.target);
    const place = target.closest("[data-place]")?.getAttribute("data-place");
    const unit = this.choices.units.get(
      target.closest("[data-unit]")?.getAttribute("data-unit") ?? "",
    );
    if (!place) return;
    const [action] = this.choices.at(place, false);
    const beside = target.getBoundingClientRect();
    if (action && !(unit && this.choices.byUnit.has(unit.id))) this.choose(action, beside);
    else if (unit) this.unit(unit, beside);
    else attempt(() => this.#spread(place, [], beside));
  }
}
