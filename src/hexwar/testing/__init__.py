"""Tools for testing a game's rules. Those that generate play need the `testing` extra."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hexwar.testing.examples import assert_refused, play, position
from hexwar.testing.extra import hypothesis_is_needed

if TYPE_CHECKING:
    from hexwar.testing.conformance import Conformance
    from hexwar.testing.invariants import INVARIANTS
    from hexwar.testing.machine import GameMachine
    from hexwar.testing.transition import Transition

__all__ = [
    "INVARIANTS",
    "Conformance",
    "GameMachine",
    "Transition",
    "assert_refused",
    "play",
    "position",
]

# The example helpers work without hypothesis, so the names that need it are imported on first use.
_LAZY = {
    "Conformance": "conformance",
    "GameMachine": "machine",
    "INVARIANTS": "invariants",
    "Transition": "transition",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with hypothesis_is_needed():
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
