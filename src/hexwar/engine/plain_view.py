"""A seat's view as plain data. All of it is read from the redacted state, which has no secret."""

from typing import TYPE_CHECKING, Any

from hexwar.engine.actions import Action, Verb
from hexwar.engine.events import Event
from hexwar.engine.labels import label
from hexwar.pieces import Unit

if TYPE_CHECKING:
    from hexwar.engine.state import State
    from hexwar.engine.view import View


def plain_view(view: "View") -> dict[str, Any]:
    """Return what `View.to_plain` does."""
    from hexwar.engine.plain import own_fields, to_plain
    from hexwar.engine.state import State

    state = view.known
    step: Any = None if state.result else state.stack[0]
    markers = own_fields(type(state), State)
    return {
        "game": state.game.name,
        "scenario": state.scenario,
        "seat": view.seat,
        "turn": state.turn,
        "last_turn": state.rules.last_turn,
        "phase": state.phase,
        "phase_kind": str(state.phase_kind),
        "side": state.side or None,
        "player": view.player,
        "result": state.result and state.result._asdict(),
        "score": dict(state.score()),
        "markers": {name: to_plain(getattr(state, name)) for name in markers},
        "hex_markers": to_plain(state.hex_markers()),
        "prompt": step and step.prompt,
        "in_hand": {"units": list(getattr(step, "units", ())), "hexes": []},
        "units": [_unit(unit) for unit in state.units],
        "events": [_event(event) for event in state.events],
        "actions": [_action(state, action) for action in view.actions()],
    }


def _unit(unit: Unit) -> dict[str, Any]:
    from hexwar.engine.plain import own_fields, plain_fields

    face = unit.face()
    return {
        "id": unit.id,
        "name": unit.counter.name or unit.id,
        "side": unit.side,
        "hex": unit.hex,
        "box": unit.box,
        "steps": unit.steps,
        "face": face._asdict() | {"marks": list(face.marks)},
        "markers": plain_fields(unit, own_fields(type(unit), Unit)),
    }


def _event(event: Event) -> dict[str, Any]:
    return {
        "kind": str(event.kind),
        "rule": event.rule,
        "text": event.text,
        "data": event.data,
        "trace": [term._asdict() | {"stage": str(term.stage)} for term in event.trace],
    }


def _action(state: "State[Any, Any]", action: Action) -> dict[str, Any]:
    assert isinstance(action.verb, Verb)
    return {
        "action": str(action),
        "verb": str(action.verb),
        "target": action.target,
        "takes": action.verb.takes,
        "label": label(state, action),
    }
