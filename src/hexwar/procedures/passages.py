"""The `Passage` that judges a retreat or an advance, unless a game gives its own."""

from typing import Any

from hexwar.engine import State
from hexwar.mechanics import Bar, Passage


def bare_passage(state: State[Any, Any], unit: Any, rule: str) -> Passage:
    """Return a unit's terrain costs, with the enemy's stacks laid over them but not its zones."""
    enemy = Bar(rule, "the enemy holds that hex", state.occupied(state.enemy(unit.side)))
    return Passage.shared(state.passage(unit).costs, enemy, rule=rule)
