"""Games as learning environments. This module imports neither PettingZoo nor numpy."""

from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from hexwar.bots.seating import Lineup
from hexwar.engine import Game, Position, State, Verb, load
from hexwar.errors import MissingExtra, UsageError

if TYPE_CHECKING:
    from hexwar.rl.environment import Environment
    from hexwar.rl.solo import SoloEnvironment


def env(
    game: Game[Any] | str,
    scenario: str | Position | State[Any, Any],
    options: Mapping[str, object] | None = None,
    *,
    verbs: Iterable[Verb] = (),
    render_mode: str | None = None,
    compact: bool = False,
    score_reward: float = 0,
) -> "Environment":
    """Make an environment for learning agents, with an agent for each seat.

    Args:
        game: A game, or its name.
        scenario: Where each episode begins: a scenario's name, a position or a state.
        options: A value for any of the game's optional rules.
        verbs: Any verbs that house rules add.
        render_mode: How `render` shows the game.
        compact: Keep only the scenario's area, units and actions.
        score_reward: What each victory point that a seat gains on the others is worth, beside
            the 1 for winning.

    Returns:
        A PettingZoo AEC environment.

    Raises:
        MissingExtra: The `rl` extra is not installed.

    Examples:
        >>> import hexwar
        >>> hexwar.rl.env("sicily", "gela", compact=True).possible_agents
        ['allied', 'axis']
    """
    if not find_spec("pettingzoo"):
        raise MissingExtra("a learning environment needs the `rl` extra: pip install pettingzoo")
    from hexwar.rl.environment import Environment

    start = _start(load(game) if isinstance(game, str) else game, scenario, options)
    return Environment(start, verbs, render_mode, compact=compact, score_reward=score_reward)


def solo_env(
    game: Game[Any] | str,
    scenario: str | Position | State[Any, Any],
    seat: str,
    *,
    bots: Lineup = "greedy",
    options: Mapping[str, object] | None = None,
    verbs: Iterable[Verb] = (),
    render_mode: str | None = None,
    score_reward: float = 0,
) -> "SoloEnvironment":
    """Make a Gymnasium environment in which one agent plays a `seat` against `bots`.

    It is always compact. The other arguments are those of `env`.

    Raises:
        MissingExtra: The `rl` extra is not installed.
        UnknownName: The game has no such seat.
    """
    table = env(
        game,
        scenario,
        options,
        verbs=verbs,
        render_mode=render_mode,
        compact=True,
        score_reward=score_reward,
    )
    from hexwar.rl.solo import SoloEnvironment

    return SoloEnvironment(table, seat, bots)


def _start(
    game: Game[Any],
    scenario: str | Position | State[Any, Any],
    options: Mapping[str, object] | None,
) -> State[Any, Any]:
    start: State[Any, Any]
    if isinstance(scenario, Position):
        start = game.position(scenario, options={**scenario.options, **(options or {})})
    elif not isinstance(scenario, State):
        start = game.start(scenario, options)
    elif options or scenario.game.name != game.name:
        raise UsageError(f"a state brings its own game and options: this one is {scenario!r}")
    else:
        start = scenario
    return start
