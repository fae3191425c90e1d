"""Who holds the places that count for victory: the side that stands in one, or last entered it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from hexwar.board import Board
from hexwar.engine import facts
from hexwar.grid import Hex
from hexwar.series.classic.model.areas import area
from hexwar.series.classic.model.fields import Fields
from hexwar.values import map_cache

if TYPE_CHECKING:
    from hexwar.series.classic.game import ClassicGame

F = TypeVar("F", bound=Fields)


def places(state: Fields) -> dict[Hex, str]:
    """Return each hex that counts for victory, with the side that holds it at first, if any."""
    return _places(state.game, state.scenario, state.board)


@map_cache(64)
def _places(game: "ClassicGame", scenario: str, board: Board) -> dict[Hex, str]:
    victory = game.scenario(scenario).victory
    named = [*(place.hexes for place in victory.places), *(win.holds for win in victory.wins)]
    first = {hex: side for side, words in victory.held.items() for hex in area(board, words)}
    return {hex: first.get(hex, "") for words in named for hex in area(board, words)}


def holder(state: Fields, hex: Hex) -> str:
    """Return the side that holds one of the places, or an empty string."""
    stack = state.units.at(hex)
    return stack[0].side if stack else state.held.get(hex) or places(state)[hex]


def take(state: F, side: str, hexes: Iterable[str]) -> F:
    """Mark as a side's those of some hexes that are places."""
    first = places(state)
    for hex in hexes:
        if hex in first and state.held.get(hex, first[hex]) != side:
            name = state.board[hex].name or hex
            state = state.replace(held=state.held.set(hex, side))
            rule = state.rules.victory.cite("places")
            state = state.log(rule, f"{side} holds {name}", facts.control(side, [hex]))
    return state


def settle(state: F) -> F:
    """Mark each place in which a unit was set up as its side's, so that it stays so."""
    first = places(state)
    standing = {hex: state.units.at(hex)[0].side for hex in state.units.places & first.keys()}
    new = {hex: side for hex, side in standing.items() if state.held.get(hex, first[hex]) != side}
    return state.replace(held=state.held.merged(new)) if new else state
