"""An action in words that a player understands."""

from typing import TYPE_CHECKING, Any

from hexwar.engine.actions import Action

if TYPE_CHECKING:
    from hexwar.engine.state import State

_USUAL = {
    "move": "Move to {}",
    "step": "Step to {}",
    "place": "Place in {}",
    "resolve": "Fight for {}",
    "lead": "Lead with {}",
    "support": "Commit {}",
    "lose": "Take a step from {}",
    "retreat": "Retreat to {}",
    "advance": "Advance to {}",
    "replace": "Give a step to {}",
    "choose": "{}",
    "end": "End the phase",
}


def label(state: "State[Any, Any]", action: Action) -> str:
    """Return the words for one of the actions that a state lists."""
    text = _USUAL.get(action.verb, f"{action.verb} {{}}").format(action.target).strip()
    return text[:1].upper() + text[1:]
