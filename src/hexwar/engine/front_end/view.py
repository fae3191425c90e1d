"""A seat's view as plain data. All of it is read from the redacted state, which has no secret."""

from collections.abc import Iterator
from random import Random
from typing import Any

from hexwar.engine.actions import Verb
from hexwar.engine.front_end.odds import odds_of, quoted_odds
from hexwar.engine.plain import own_fields, plain_fields, to_plain
from hexwar.engine.state import State
from hexwar.engine.steps import Chance, Decision, Role
from hexwar.engine.verbs import ATTACK, DONE, RESOLVE
from hexwar.engine.view import View
from hexwar.pieces import Counter, Unit


def plain_view(view: View) -> dict[str, Any]:
    """Return what `View.to_plain` does."""
    state = view.known
    step = None if state.result else state.stack[0]
    waiting = step if isinstance(step, Decision | Chance) else None
    held = dict.fromkeys(step.in_hand(state) if isinstance(step, Decision) else ())
    return {
        "game": state.game.name,
        "scenario": state.scenario,
        "seat": view.seat,
        "seats": list(state.seats),
        "turn": state.turn,
        "last_turn": state.rules.last_turn,
        "phase": state.phase,
        "phase_kind": str(state.phase_kind),
        "side": state.side or None,
        "player": view.player,
        "result": state.result and state.result._asdict(),
        "score": dict(state.score()),
        "markers": _added(state, State),
        "hex_markers": to_plain(state.hex_markers()),
        "cards": dict(state.cards_held(view.seat)),
        "prompt": waiting and waiting.prompt,
        "rule": waiting and waiting.rule,
        "in_hand": {
            "units": [id for id in held if id in state.units.ids],
            "hexes": [hex for hex in held if hex in state.board.grid],
        },
        "odds": quoted_odds(state, DONE()),
        "units": [_unit(unit) for unit in state.units],
        "events": [event.to_plain() for event in state.events],
        "actions": list(_actions(view, step)) if isinstance(step, Decision) else [],
    }


def _added(value: object, base: type) -> dict[str, Any]:
    """Return the fields that a game's class adds to the core's."""
    return {name: to_plain(getattr(value, name)) for name in own_fields(type(value), base)}


def _unit(unit: Unit) -> dict[str, Any]:
    return {
        "id": unit.id,
        "name": unit.counter.name or unit.id,
        "side": unit.side,
        "hex": unit.hex,
        "box": unit.box,
        "steps": unit.steps,
        "face": to_plain(unit.face()._asdict()),
        "counter": _added(unit.counter, Counter),
        "markers": plain_fields(unit, own_fields(type(unit), Unit)),
    }


def _actions(view: View, step: Decision[Any]) -> Iterator[dict[str, Any]]:
    if not view.actions():
        return
    state, sample = view.known, view.sample(Random(0))
    costs = step.move_costs(state, view.actions())
    for action in view.actions():
        assert isinstance(action.verb, Verb)
        plain: dict[str, Any] = {
            "action": str(action),
            "verb": str(action.verb),
            "target": str(action.target),
            "takes": action.verb.takes,
            "label": step.label_of(state, action),
        }
        if (cost := costs.get(action)) is not None:
            plain["cost"] = int(cost) if cost.denominator == 1 else float(cost)
        fights = step.role is Role.COMBAT or action.verb in (ATTACK, RESOLVE)
        if fights and (odds := odds_of(view, sample, action)):
            plain["odds"] = odds
        yield plain
