"""Games as PettingZoo environments. This module imports neither PettingZoo nor numpy."""

from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from hexwar.engine import Game, Verb, load
from hexwar.errors import MissingExtra

if TYPE_CHECKING:
    from hexwar.rl.environment import Environment


def env(
    game: Game[Any] | str,
    scenario: str,
    options: Mapping[str, object] | None = None,
    *,
    verbs: Iterable[Verb] = (),
    render_mode: str | None = None,
) -> "Environment":
    """A scenario as a PettingZoo AEC environment, with an agent for each seat.

    `options` switches optional rules, and `verbs` names any that house rules add to the notation.
    This needs the `rl` extra.
    """
    if not find_spec("pettingzoo"):
        raise MissingExtra("a learning environment needs the `rl` extra: pip install pettingzoo")
    from hexwar.rl.environment import Environment

    rules = load(game) if isinstance(game, str) else game
    return Environment(rules.start(scenario, options), verbs, render_mode)
