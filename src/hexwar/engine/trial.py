"""A quick game of a scenario, to find what no check of the files foresaw."""

from random import Random
from typing import Any

from hexwar.engine.game import Game
from hexwar.engine.state import State
from hexwar.errors import HexwarError, PluginError

_LIVELY_ACTIONS = 150
_MOST_ACTIONS_IN_A_TURN = 10_000
_IDLE = ("pass", "done")


def trial(game: Game[Any], scenario: str, lively: int = _LIVELY_ACTIONS) -> State[Any, Any]:
    """Return the last state of a game that opens with some random actions, and then passes.

    Passing is quick, and still meets every turn's tracks and arrivals, and the victory conditions.
    Raises `PluginError` for a crash or a dead end, saying where it came.
    """
    rng, where = Random(scenario), "as it begins"
    try:
        state: State[Any, Any] = game.start(scenario)
        left = _MOST_ACTIONS_IN_A_TURN
        while not state.result:
            turn, where = state.turn, f"in turn {state.turn}, {state.phase}"
            if not (actions := state.actions()):
                raise PluginError(f"{state.player} has nothing to do")
            idle = [action for action in actions if action.verb in _IDLE and lively <= 0]
            state = state.apply(rng.choice(idle or actions))
            lively, left = lively - 1, left - 1 if state.turn == turn else _MOST_ACTIONS_IN_A_TURN
            if not left:
                raise PluginError("the turn never ends")
    except Exception as error:
        cause = str(error) if isinstance(error, HexwarError) else repr(error)
        raise PluginError(f"a trial game stops {where}: {cause}") from error
    return state
