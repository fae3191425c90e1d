"""Reading a map from `hexes.csv` and `hexsides.csv`."""

from collections.abc import Iterable

import attrs
from attrs import evolve, frozen

from hexwar.board import Ground, Layout, MapKey
from hexwar.errors import Fault, PackError
from hexwar.grid import Grid, Hex, Hexside, Numbering, hexside
from hexwar.packs import cells
from hexwar.packs.pack import Pack
from hexwar.provenance import Provenance

HEXES = "hexes.csv"
HEXSIDES = "hexsides.csv"


@frozen
class _HexRow:
    hex: str
    terrain: str
    name: str = ""
    tags: tuple[str, ...] = ()


@frozen
class _HexsideRow:
    hex: str
    neighbour: str
    feature: str


def read_layout(pack: Pack, numbering: Numbering, key: MapKey) -> Layout:
    """A pack's map.

    A hex's tags stand in a `tags` column, or in columns named after tags, where a cell says yes
    or names another tag: `city` in a `town` column.
    """
    hexes = _read_hexes(pack, numbering, key)
    try:
        grid = Grid(numbering, hexes)
    except ValueError as error:
        raise PackError(Fault(HEXES, str(error))) from None
    provenance = Provenance.weakest(pack.provenance(name) for name in (HEXES, HEXSIDES))
    return Layout(hexes, _read_hexsides(pack, grid, key), provenance)


def _read_hexes(pack: Pack, numbering: Numbering, key: MapKey) -> dict[Hex, Ground]:
    tag_columns = {tag: attrs.field(default="", type=str) for tag in key.tags}
    schema = attrs.make_class("HexRow", tag_columns, bases=(_HexRow,), frozen=True)

    def tags_of(row: _HexRow) -> Iterable[str]:
        yield from (cells.one_of("tag", key.tags, tag) for tag in row.tags)
        for column in key.tags:
            if text := getattr(row, column):
                try:
                    yield from [column] if cells.flag(text) else []
                except ValueError:
                    yield cells.one_of(f"value for {column}", key.tags, text)

    def check(row: _HexRow) -> _HexRow:
        terrain = cells.one_of("terrain", key.terrain, row.terrain)
        return _HexRow(numbering.tidy(row.hex), terrain, row.name, tuple(tags_of(row)))

    rows = pack.rows(HEXES, schema, check, key="hex")
    if not rows:
        raise PackError(Fault(HEXES, "lists no hex"))
    return {row.hex: Ground(row.terrain, frozenset(row.tags), row.name) for row in rows}


def _read_hexsides(pack: Pack, grid: Grid, key: MapKey) -> dict[Hexside, frozenset[str]]:
    def check(row: _HexsideRow) -> _HexsideRow:
        a, b = grid.resolve(row.hex), grid.resolve(row.neighbour)
        if grid.direction(a, b) is None:
            raise ValueError(f"hexes {a} and {b} do not touch")
        feature = cells.one_of("feature", key.features, row.feature)
        return evolve(row, hex=a, neighbour=b, feature=feature)

    hexsides: dict[Hexside, frozenset[str]] = {}
    for row in pack.rows(HEXSIDES, _HexsideRow, check):
        side = hexside(row.hex, row.neighbour)
        hexsides[side] = hexsides.get(side, frozenset()) | {row.feature}
    return hexsides
