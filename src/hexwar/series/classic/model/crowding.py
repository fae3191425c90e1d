"""Whether the counters fit where the scenarios put them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexwar.engine.position import examined
from hexwar.engine.scenario import scenario_file
from hexwar.errors import Fault, HexwarError
from hexwar.packs.text import row_with
from hexwar.series.classic.model.areas import area

if TYPE_CHECKING:
    from hexwar.series.classic.game import ClassicGame


def crowding(game: "ClassicGame", name: str) -> Iterator[Fault]:
    """Yield a fault for each overstacked hex of a set-up, and each area that is too small."""
    scenario, file, rules = game.scenario(name), scenario_file(name), game.settings.stacking
    try:
        state, _ = examined(scenario.position, game)
    except HexwarError:
        return  # The check of the position says so.
    for hex in game.stacking.overstacked(state.units):
        refusal = game.stacking.refusal(state.units.at(hex))
        problem = f"{hex} is overstacked: {refusal and refusal.reason}"
        yield Fault(file, problem, row_with(file, game.pack.text(file), hex))
    for group in (group for group in scenario.setup if group.units):
        sizes = [game.counters[id].stacking if rules.count == "points" else 1 for id in group.units]
        if sum(sizes) > (room := rules.limit * len(area(state.board, group.hexes))):
            problem = f"setup: {sum(sizes)} {rules.count} must go in hexes that hold {room}"
            yield Fault(file, problem, row_with(file, game.pack.text(file), group.units[0]))
