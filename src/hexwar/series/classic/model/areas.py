"""Hexes as the settings name them: by number, by two corners, or by what the map shows."""

from contextlib import suppress

from hexwar.board import Board
from hexwar.engine.plain import meant
from hexwar.errors import UnknownName
from hexwar.grid import HexSet
from hexwar.values import map_cache


@map_cache(512)
def area(board: Board, words: tuple[str, ...]) -> HexSet:
    """Return the land that some words name. What a made-up map lacks is left out."""
    hexes = board.grid.nowhere
    for word in words:
        with suppress(UnknownName):
            hexes |= _named(board, word)
    return hexes & board.land


def checked_area(board: Board, word: str) -> str:
    """Return a word that names some land on a board, or raise `ValueError`."""
    if not _named(board, word) & board.land:
        raise ValueError(f"{word!r} names no land on the map")
    return word


def _named(board: Board, word: str) -> HexSet:
    grid, (first, to, last) = board.grid, word.partition(" to ")
    names = {ground.name for ground in board.layout.hexes.values() if ground.name}
    shown = (*board.key.terrain, *board.key.tags)
    if (spelt := meant(word, names)) in names:
        return grid.set(hex for hex, ground in board.layout.hexes.items() if ground.name == spelt)
    if (spelt := meant(word, shown)) in shown:
        return board.hexes(spelt)
    if to:
        spot = grid.numbering.column_and_row
        corners = [spot(grid.numbering.parse(corner)) for corner in (first, last)]
        (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        spots = ((hex, *spot(grid.axial(hex))) for hex in grid.hexes)
        return grid.set(hex for hex, x, y in spots if left <= x <= right and top <= y <= bottom)
    try:
        return grid.set([grid.resolve(word)])
    except UnknownName:
        raise UnknownName("hex or place", word, (*sorted(names), *shown, *grid.hexes)) from None
