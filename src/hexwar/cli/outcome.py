"""How a match stands, as `play` and `replay` report it."""

from typing import Any

from hexwar.cli.basis import Basis
from hexwar.cli.output import counted, say, say_json
from hexwar.engine import Match


def report(match: Match[Any], as_json: bool, warning: str = "", **more: object) -> None:
    """Print a match's result. `turns` is the last turn reached; `actions` counts rolls too."""
    state = match.state
    game, result, actions = state.game, state.result, len(match.history)
    basis = Basis(state)
    if as_json:
        answer = {
            "game": game.name,
            "scenario": state.scenario,
            "options": state.options,
            "seed": match.seed,
            "finished": result is not None,
            "winner": result and result.winner,
            "level": result and result.level,
            "turns": state.turn,
            "actions": actions,
            "differences": [difference._asdict() for difference in match.differences],
            **basis.plain(),
        }
        say_json(answer | more | ({"warning": warning} if warning else {}))
        return
    say(
        f"{game.title}, {state.scenario}, seed {match.seed}",
        f"Turn {state.turn}, after {counted(actions, 'action')}: {result or 'unfinished'}",
        "It was played under earlier rules, and today's differ:" if match.differences else "",
        *(f"  {difference}" for difference in match.differences),
        warning,
        basis.note,
    )
