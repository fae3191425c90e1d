"""Whether an answer rests on printed, reconstructed or the user's figures."""

from typing import Any

from hexwar.engine import State
from hexwar.packs.pack import SCENARIOS
from hexwar.provenance import Provenance


class Basis:
    """The components that are in play in some states of one game."""

    def __init__(self, *states: State[Any, Any]) -> None:
        sources = {source for state in states for source in _sources(state)}
        self.provenance = Provenance.weakest(source for _, source in sources)
        self.reconstructed = sorted({n for n, s in sources if s is Provenance.RECONSTRUCTED})
        self.caveat = states[0].game.caveat

    def plain(self) -> dict[str, object]:
        """Return the fields for an answer in JSON."""
        return {
            "provenance": self.provenance,
            "reconstructed": self.reconstructed,
            "caveat": self.caveat,
        }

    @property
    def note(self) -> str:
        """One line on what is reconstructed, in the game's own words if it has some."""
        return self.caveat or ("This rests on reconstructed figures." if self.reconstructed else "")


def _sources(state: State[Any, Any]) -> set[tuple[str, Provenance]]:
    """Return each component in play with its provenance. One changed in part has two."""
    game, played = state.game, f"{SCENARIOS}{state.scenario}.toml"
    files = [name for name in game.provenance if name == played or not name.startswith(SCENARIOS)]
    found = {(name, source) for name in files for source in game.pack.sources(name)}
    for table in game.tables:  # A house rule may change one, and a game may build one from others.
        name = file if (file := f"{table.chart.name}.csv") in files else f"the {table.name} table"
        found |= {(name, source) for source in table.chart.sources.values()}
    return found | {("units.csv", unit.counter.provenance) for unit in state.units}
