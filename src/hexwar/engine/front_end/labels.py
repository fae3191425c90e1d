"""An action in words that a player understands."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from hexwar.engine.actions import Action, Verb
from hexwar.engine.verbs import PASS

if TYPE_CHECKING:
    from hexwar.engine.state import State
    from hexwar.engine.steps import Decision

_OR_PASS = ", or pass"


def label(step: "Decision[Any]", state: "State[Any, Any]", action: Action) -> str:
    """Return the words for one of a step's actions, from its `labels` or else from the verb."""
    held = list(step.in_hand(state))
    text = _wording(step, action).format(
        name_of(state, action.target),
        units=_listed(name_of(state, id) for id in held if id in state.units),
        hexes=_listed(name_of(state, hex) for hex in held if hex in state.board.grid),
        phase=state.phase,
    )
    return text[:1].upper() + text[1:]


def _wording(step: "Decision[Any]", action: Action) -> str:
    for cls in type(step).__mro__:
        own: Mapping[str, str] = vars(cls).get("labels", {})
        if wording := own.get(str(action)) or own.get(action.verb):
            return wording
    if action.verb == PASS and step.prompt.endswith(_OR_PASS):
        return f"Do not {step.prompt.removesuffix(_OR_PASS)}".replace("{", "{{").replace("}", "}}")
    if isinstance(action.verb, Verb) and action.verb.label:
        return action.verb.label
    return f"{action.verb} {{}}" if action.target else action.verb


def name_of(state: "State[Any, Any]", target: str) -> str:
    """Return what a player calls a unit, a place or one of the game's words."""
    if target in state.units:
        name = state.units[target].counter.name or target
        shared = any(unit.counter.name == name for unit in state.units if unit.id != target)
        return name if name == target or not (shared or name.isdecimal()) else f"{name} ({target})"
    if target in state.board.grid:
        return f"{name} ({target})" if (name := state.board[target].name) else target
    if target in state.board.boxes:
        return f"the {target.replace('_', ' ')} box"
    word: str = state.game.name_of(target)
    return word


def _listed(names: Iterable[str]) -> str:
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last
