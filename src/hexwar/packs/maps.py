"""Reading a map from `hexes.csv` and `hexsides.csv`."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from keyword import kwlist
from typing import Any

import attrs
from attrs import evolve, frozen

from hexwar.board import Ground, Layout, MapKey
from hexwar.errors import Fault, PackError
from hexwar.grid import Grid, Hex, Hexside, Numbering, hexside
from hexwar.grid.grid import shared_grid
from hexwar.packs import cells
from hexwar.packs.pack import MANIFEST, Pack
from hexwar.packs.rows import WrongCell
from hexwar.packs.source import Sheet
from hexwar.packs.text import keyword
from hexwar.provenance import Provenance

HEXES = "hexes.csv"
HEXSIDES = "hexsides.csv"

_APART = "do not touch"
_MANY = 4
_OTHER = {
    one: other
    for pair in (("odd", "even"), ("column", "row"), ("flat", "pointy"))
    for one, other in (pair, pair[::-1])
}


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


def read_numbering(pack: Pack, own: Numbering) -> Numbering:
    """Return a game's own numbering, with the changes that a user's `pack.toml` makes."""
    changes: dict[str, Any] = dict(pack.numbering)
    if len(own.sheets) > 1 and changes.pop("first", own.first) != own.first:
        problem = f"[numbering]: the map's sheets join only with the {own.first} first; change top"
        pack.findings.refuse(Fault(MANIFEST, problem))
    return evolve(own, **changes)


def read_layout(pack: Pack, numbering: Numbering, key: MapKey) -> Layout:
    """Return a pack's map.

    A hex's tags stand in a `tags` column, or in columns named after tags, where a cell says yes
    or names another tag: `city` in a `town` column.
    """
    hexes = _read_hexes(pack, numbering, key)
    try:
        grid = shared_grid(numbering, tuple(hexes))
    except ValueError as error:
        raise PackError(Fault(HEXES, str(error))) from None
    pack.needs.define("hex", hexes, HEXES, find=grid.resolve)
    pack.needs.define("area", (), find=partial(_tidy_area, numbering))
    pack.needs.define("town", (ground.name for ground in hexes.values()), HEXES)
    provenance = Provenance.weakest(pack.sources(HEXES) | pack.sources(HEXSIDES))
    return Layout(hexes, _read_hexsides(pack, grid, key), provenance)


def _tidy_area(numbering: Numbering, text: str) -> str:
    """Return an area in its standard spelling. Its corners need not lie on the map."""
    return "-".join(map(numbering.tidy, numbering.area(text)))


def _read_hexes(pack: Pack, numbering: Numbering, key: MapKey) -> dict[Hex, Ground]:
    # A tag that cannot be a field's name, such as `pass`, can stand only in the `tags` column.
    taken = (*kwlist, "self", *attrs.fields_dict(_HexRow))
    named = {tag.replace("-", "_"): tag for tag in key.tags}
    columns = {
        name: tag for name, tag in named.items() if name.isidentifier() and name not in taken
    }
    tag_columns = {name: attrs.field(default="", type=str) for name in columns}
    schema = attrs.make_class("HexRow", tag_columns, bases=(_HexRow,), frozen=True)

    def tags_of(row: _HexRow) -> Iterable[str]:
        yield from (cells.one_of("tag", key.tags, tag) for tag in row.tags)
        for column, tag in columns.items():
            if text := getattr(row, column):
                try:
                    yield from [tag] if cells.flag(text) else []
                except ValueError:
                    yield cells.one_of(f"value for {column}", key.tags, text)

    def check(row: _HexRow) -> _HexRow:
        terrain = cells.one_of("terrain", key.terrain, row.terrain)
        tags = tuple(sorted(set(tags_of(row))))
        # The tag columns go blank, so that `x` and `yes` in one make the same row.
        tidied: _HexRow = schema(numbering.tidy(row.hex), terrain, row.name, tags)
        return tidied

    rows = pack.rows(HEXES, schema, check, key="hex")
    if not rows:
        raise PackError(Fault(HEXES, "lists no hex"))
    # The hexes of one town share its first spelling.
    names = {keyword(row.name): row.name for row in reversed(rows)}
    grounds = [Ground(r.terrain, frozenset(r.tags), names[keyword(r.name)]) for r in rows]
    shared = {ground: ground for ground in grounds}  # Fewer objects make the collector quicker.
    return {row.hex: shared[ground] for row, ground in zip(rows, grounds, strict=True)}


def _read_hexsides(pack: Pack, grid: Grid, key: MapKey) -> dict[Hexside, frozenset[str]]:
    def on_the_map(column: str, number: str) -> Hex:
        if number in grid:
            return number
        if hex := grid.at(grid.numbering.parse(number)):
            return hex
        raise WrongCell(column, f"unknown hex {number!r}: {HEXES} does not list it")

    def check(row: _HexsideRow) -> _HexsideRow:
        a, b = on_the_map("hex", row.hex), on_the_map("neighbour", row.neighbour)
        if grid.direction(a, b) is None:
            raise WrongCell("neighbour", f"hexes {a} and {b} {_APART}")
        return _HexsideRow(*hexside(a, b), cells.one_of("feature", key.features, row.feature))

    before = len(pack.findings.faults)
    try:
        rows = pack.rows(HEXSIDES, _HexsideRow, check)
    except PackError as error:
        raise PackError(
            *error.faults, *_numbering_advice(pack, grid.numbering, error.faults)
        ) from None
    pack.findings.refuse(*_numbering_advice(pack, grid.numbering, pack.findings.faults[before:]))
    hexsides: dict[Hexside, frozenset[str]] = {}
    for row in rows:
        side = (row.hex, row.neighbour)
        hexsides[side] = hexsides.get(side, frozenset()) | {row.feature}
    return hexsides


def _numbering_advice(pack: Pack, numbering: Numbering, faults: Iterable[Fault]) -> list[Fault]:
    """Suggest another numbering, if many hexsides join hexes that do not touch under this one."""
    if sum(_APART in fault.problem for fault in faults) < _MANY:
        return []
    rows = Sheet.parse(HEXSIDES, pack.text(HEXSIDES), ("hex", "neighbour")).rows.values()

    def misfits(candidate: Numbering) -> int:
        count = 0
        for row in rows:
            with suppress(LookupError):
                count += (
                    candidate.parse(row["hex"]).distance(candidate.parse(row["neighbour"])) != 1
                )
        return count

    # Changing `top` makes the same hexes touch as changing `first`, and keeps sheets joined.
    turn = "top" if len(numbering.sheets) > 1 else "first"
    candidates: list[dict[str, Any]] = [
        {key: _OTHER[getattr(numbering, key)] for key in keys}
        for keys in ((), ("shifted",), (turn,), (turn, "shifted"))
    ]
    counts = [misfits(evolve(numbering, **changes)) for changes in candidates]
    if min(counts) * _MANY > counts[0]:
        return []
    best = candidates[counts.index(min(counts))]
    lines = " and ".join(f'{key} = "{value}"' for key, value in best.items())
    problem = (
        f"{counts[0] - min(counts)} of these hexsides would fit a numbering with "
        f"{_described(evolve(numbering, **best))}; this game's has {_described(numbering)}. "
        f"To use it, write {lines} under the heading [numbering] at the end of {MANIFEST}"
    )
    if pack.numbering and HEXSIDES not in pack.overrides:
        problem = f"is the game's own, and does not fit the [numbering] in {MANIFEST}: supply yours"
    return [Fault(HEXSIDES, problem)]


def _described(numbering: Numbering) -> str:
    lines = "columns" if numbering.top == "flat" else "rows"
    return (
        f"the {numbering.first} first and the {numbering.shifted} {lines} shifted half a hex "
        "toward the higher numbers"
    )
