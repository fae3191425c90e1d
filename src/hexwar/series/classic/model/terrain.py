"""The terrain chart, `terrain.csv`: the map's key, the movement costs and the effects on combat."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import cycle
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import attrs
from attrs import evolve, frozen

from hexwar.board import Badge, CostRule, Crossing, MapKey, Stroke
from hexwar.board.costs import Cost
from hexwar.errors import Fault, PackError, UnknownName
from hexwar.packs import Pack, cells
from hexwar.packs.rows import WrongCell
from hexwar.packs.source import Sheet
from hexwar.packs.text import keyword
from hexwar.rules import RuleList
from hexwar.series.classic.model import words
from hexwar.series.classic.model.settings import ONE, Settings
from hexwar.series.classic.model.sheets import faulty_rows, warn_of_unread_columns

TERRAIN = "terrain.csv"

Kind: TypeAlias = Literal["terrain", "water", "tag", "hexside", "road", "bridge"]

_PROHIBITED = ("no", "p", "prohibited")
_ENTERED = ("terrain", "road")
_HIGHEST = 100
_FINEST_PART = 12
_LAND_COLOURS = ("#e9e6c8", "#9cc286", "#d2b98c", "#c4d6c0", "#b9a99a", "#e6d8a8")
_COLOURS = {"water": "#9fc9e8", "hexside": "#4f93c8", "road": "#8a6a3f"}
_BADGES: dict[str, Any] = {"city": "blocks", "woods": "trees", "forest": "trees", "fort": "flag"}


@frozen(kw_only=True)
class Terrain:
    """One row of the chart. A game's own subclass adds a `move_` field for each class of unit."""

    name: str
    kind: Kind = "terrain"
    colour: str = ""
    move: str = ""
    attack: Fraction = ONE
    defense: Fraction = ONE
    shift: int = 0
    die: int = 0
    row: str = ""
    blocks_zones: bool = False
    blocks_sight: bool = False
    rule: str = ""

    @property
    def table_row(self) -> str:
        """The name of its row of the combat table, in the one spelling that code compares."""
        return _keyword(self.row or self.name)

    def cost(self, unit_class: str) -> Cost | None:
        """Return what this costs a class, or None if the class may not enter or cross it."""
        text = getattr(self, _column(unit_class), "") or self.move
        if self.kind == "water" or text.casefold() in _PROHIBITED:
            return None
        return cells.number(text) if text else int(self.kind in _ENTERED)


_keyword = lru_cache(maxsize=256)(keyword)


class Mover(NamedTuple):
    """What the cost of a step depends on: the unit's class, and whether `roads` are open."""

    unit_class: str
    roads: bool = True


def _column(unit_class: str) -> str:
    return f"move_{unit_class}".replace("-", "_")


def read_terrain(pack: Pack, settings: Settings) -> dict[str, Terrain]:
    """Return the rows of a pack's terrain chart by name, or raise `PackError`."""
    columns = {_column(each): attrs.field(default="", type=str) for each in settings.classes}
    schema = attrs.make_class("TerrainRow", columns, bases=(Terrain,), frozen=True, kw_only=True)

    def check(row: Terrain) -> Terrain:
        for column in ("move", *columns):
            _check_cost(column, getattr(row, column), may_be_free=row.kind not in _ENTERED)
        for column in ("shift", "die"):
            if abs(getattr(row, column)) > _HIGHEST:
                raise WrongCell(column, "expected a small number such as -1, or nothing")
        for column in ("attack", "defense"):
            if not 0 < getattr(row, column) <= _HIGHEST:
                raise WrongCell(column, "expected a factor such as 2 or 1/2, or nothing")
        colour = row.colour and words.colour(row.colour)
        return evolve(row, name=words.name(row.name), colour=colour)

    chart = {row.name: row for row in pack.rows(TERRAIN, schema, check, key="name")}
    pack.findings.refuse(*_unknown_classes(pack, columns))
    warn_of_unread_columns(pack, TERRAIN, "name", attrs.fields_dict(schema))
    for faulty in faulty_rows(pack, TERRAIN, "name", chart):
        with suppress(ValueError):
            kind = cells.one_of("kind", get_args(Kind), faulty.get("kind", "terrain"))
            chart.setdefault(name := words.name(faulty["name"]), Terrain(name=name, kind=kind))
    if not any(row.kind == "terrain" for row in chart.values()):
        raise PackError(Fault(TERRAIN, "has no row of the kind 'terrain'"))
    return chart


def _unknown_classes(pack: Pack, columns: Collection[str]) -> Iterator[Fault]:
    sheet = Sheet.parse(TERRAIN, pack.text(TERRAIN), ["name"])
    for column in sheet.columns:
        if column.startswith("move") and column not in ("move", *columns):
            problem = str(UnknownName("column", column, ("move", *columns)))
            yield sheet.fault(problem, column)


def _check_cost(column: str, text: str, *, may_be_free: bool) -> None:
    try:
        cost = cells.number(text) if text and text.casefold() not in _PROHIBITED else ONE
    except ValueError:
        raise WrongCell(column, f"expected a cost such as 2 or 1/2, or no, not {text!r}") from None
    if not cost and not may_be_free:
        raise WrongCell(column, "a step must cost something")
    if not 0 <= cost <= _HIGHEST or cost.denominator > _FINEST_PART:
        raise WrongCell(column, f"expected a simple cost from 0 to {_HIGHEST}, not {text!r}")


def map_key(chart: Mapping[str, Terrain]) -> MapKey:
    """Return the key of a map that has this terrain. The first land is its plain ground."""
    terrain, features, tags, spare = {}, {}, {}, cycle(_LAND_COLOURS)
    for name, row in sorted(chart.items(), key=lambda item: item[1].kind == "water"):
        colour = row.colour or _COLOURS.get(row.kind, "#333333")
        if row.kind in ("terrain", "water"):
            terrain[name] = row.colour or _COLOURS.get(row.kind) or next(spare)
        elif row.kind == "tag":
            tags[name] = Badge(_BADGES.get(name, "dot"), colour)
        elif row.kind == "hexside":
            features[name] = Stroke(colour, 3)
        else:
            features[name] = Stroke(colour, 2 if row.kind == "road" else 4, "across")
    water = tuple(name for name, row in chart.items() if row.kind == "water")
    return MapKey(terrain, features, tags, water)


def cost_rules(chart: Mapping[str, Terrain], settings: Settings) -> RuleList[CostRule[Any]]:
    """Return a cost rule for each row of the chart but the roads, and then one for those."""
    costs = {
        name: {each: row.cost(each) for each in settings.classes} for name, row in chart.items()
    }
    kinds = {name: row.kind for name, row in chart.items()}
    prices = _Prices(costs, kinds, settings.movement.roads_bridge)
    rules = [
        CostRule(
            name,
            row.rule or settings.movement.cite(),
            f"such a unit cannot {'cross' if row.kind == 'hexside' else 'enter'} {name}",
            _Price(prices, name),
        )
        for name, row in chart.items()
        if row.kind != "road"
    ]
    roads = CostRule("along a road", settings.movement.cite("roads_bridge"), "", prices.add_road)
    return RuleList(*rules, roads)


@frozen(eq=False)
class _Prices:
    """The costs by name and by class, and which of them a road or a bridge sets aside."""

    costs: Mapping[str, Mapping[str, Cost | None]]
    kinds: Mapping[str, str]
    roads_bridge: bool

    def usable(self, step: Crossing[Mover], kind: str) -> list[Cost]:
        """Return the cost of each road or each bridge by which a mover can take a step."""
        costs = (
            self.costs[f][step.mover.unit_class] for f in step.features if self.kinds[f] == kind
        )
        return [cost for cost in costs if cost is not None]

    def add_road(self, step: Crossing[Mover], cost: Cost) -> Cost:
        return cost + min(self.usable(step, "road"), default=0) if step.mover.roads else cost

    def counts(self, name: str, step: Crossing[Mover]) -> bool:
        """Return whether something that a step meets adds its cost."""
        kind, road = self.kinds[name], bool(self.usable(step, "road"))
        if kind == "hexside":
            return not (self.usable(step, "bridge") or (road and self.roads_bridge))
        if kind == "bridge":
            return self.costs[name][step.mover.unit_class] is not None
        return kind == "water" or not (road and step.mover.roads)


@frozen(eq=False)
class _Price:
    """What one row of the chart adds to the cost of a step."""

    prices: _Prices
    name: str

    def __call__(self, step: Crossing[Mover], cost: Cost) -> Cost | None:
        name, ground = self.name, step.ground
        met = name == ground.terrain or name in ground.tags or name in step.features
        if not (met and self.prices.counts(name, step)):
            return cost
        own = self.prices.costs[name][step.mover.unit_class]
        return None if own is None else cost + own
