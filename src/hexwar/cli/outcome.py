"""How a match stands, as `play` and `replay` report it."""

from typing import Any

from hexwar.cli.output import counted, say, say_json
from hexwar.engine import Match, State
from hexwar.packs.pack import SCENARIOS
from hexwar.provenance import Provenance


def report(match: Match[Any], as_json: bool, warning: str = "", **more: object) -> None:
    """Print a match's result. `turns` is the last turn reached; `actions` counts rolls too."""
    state = match.state
    game, result, actions = state.game, state.result, len(match.history)
    sources = sources_of(state)
    guessed = sorted({name for name, source in sources if source is Provenance.RECONSTRUCTED})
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
            "provenance": Provenance.weakest(source for _, source in sources),
            "reconstructed": guessed,
            "caveat": game.caveat,
        }
        say_json(answer | more | ({"warning": warning} if warning else {}))
        return
    say(
        f"{game.title}, {state.scenario}, seed {match.seed}",
        f"Turn {state.turn}, after {counted(actions, 'action')}: {result or 'unfinished'}",
        warning,
        f"This rests on reconstructed figures: {', '.join(guessed)}." if guessed else "",
        game.caveat,
    )


def sources_of(state: State[Any, Any]) -> set[tuple[str, Provenance]]:
    """Each component in play with its provenance. One that a user changed in part has two."""
    game, played = state.game, f"{SCENARIOS}{state.scenario}.toml"
    files = [(name, source) for name in game.provenance for source in game.pack.sources(name)]
    charts = [table.chart for table in game.tables]
    return {
        *(file for file in files if file[0] == played or not file[0].startswith(SCENARIOS)),
        *((f"{chart.name}.csv", source) for chart in charts for source in chart.sources.values()),
        *(("units.csv", unit.counter.provenance) for unit in state.units),
    }
