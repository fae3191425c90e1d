"""The board: beaches, entry areas, named places, roads and rivers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from attrs import frozen

from hexwar.board import Board, Box, Layout
from hexwar.grid import Crossings, Grid, Hex, HexSet, Numbering
from hexwar.packs import Pack
from hexwar.packs.declared import HexName, Named
from hexwar.pieces import DUE, ELIMINATED, WITHDRAWN
from hexwar.values import map_cache
from hexwar_june6.model.map_key import KEY
from hexwar_june6.model.units import REFORMING, SPARE

UTAH, OMAHA, SWORD, WEST = "utah", "omaha", "sword", "west"
COMMONWEALTH_BEACHES = ("gold", "juno", SWORD)
BEACHES = (UTAH, OMAHA, *COMMONWEALTH_BEACHES, WEST)
WEST_BEACHES = ("flamanville", "vauville")
AREAS = ("A", "B", "C", "D", "E", "F")
EDGE = "edge"
"""The box of the reinforcements that enter by hexes that their scenario names."""
ENTRY_BOXES = (*BEACHES, *AREAS, EDGE)
BOXES = (DUE, SPARE, REFORMING, WITHDRAWN)
CHERBOURG, CAEN, ST_LO = "Cherbourg", "Caen", "St-Lo"
ODON = "Odon"
"""The crossing of that river, which Epsom counts among the captured objectives."""
SUPPLY, BY_SEA = "supply", "A-naval"
INTERDICTION = {SUPPLY: "", "AB": "AB", "CDE": "CDE", "F": "F", BY_SEA: "A"}
"""Each interdiction box, with the entry areas that it covers."""
ROADS = ("primary_road", "secondary_road")

_SHORES = (*BEACHES[:-1], *WEST_BEACHES)
_RANGERS_RANGE = 3
_NAVAL_RANGE = 7  # 18.13 counts the coastal hex as the first of eight.
_FORTRESS_RADIUS = 3


@frozen(kw_only=True)
class Place:
    """A row of `places.csv`."""

    hex: HexName
    beach: Annotated[str, Named("beach", among=_SHORES)] = ""
    entry_area: Annotated[str, Named("entry area", among=AREAS)] = ""


def read_places(pack: Pack) -> list[Place]:
    """The beach hexes and the entry hexes."""
    places = pack.rows("places.csv", Place, key="hex")
    pack.needs.define("beach", (place.beach for place in places), "places.csv")
    pack.needs.define("entry area", (place.entry_area for place in places), "places.csv")
    pack.needs.require("beach", *_SHORES)
    pack.needs.require("entry area", *AREAS)
    return places


def _found(grid: Grid, numbers: Iterable[str]) -> HexSet:
    return grid.set(grid.at(grid.numbering.parse(number)) for number in numbers)


@map_cache(256)
def _marked(grid: Grid, hexes: frozenset[Hex]) -> HexSet:
    return grid.set(hexes)


class June6Board(Board):
    """A map with the places that the rules name, as far as they lie on it."""

    def __init__(
        self,
        numbering: Numbering,
        layout: Layout,
        places: Sequence[Place],
        gates: Iterable[str],
        towns: Mapping[str, str],
    ) -> None:
        bare = Board(numbering, KEY, layout)
        shores = {
            name: bare.land & _found(bare.grid, (p.hex for p in places if p.beach == name))
            for name in _SHORES
        }
        shores[WEST] = shores[WEST_BEACHES[0]] | shores[WEST_BEACHES[1]]
        touched = {name: shores[name] for name in BEACHES}
        for name in (OMAHA, WEST):
            touched[name] |= shores[name].within(_RANGERS_RANGE) & bare.hexes("coastal")
        for area in AREAS:
            touched[area] = _found(bare.grid, (p.hex for p in places if p.entry_area == area))
        touched[EDGE] = _found(bare.grid, gates)
        linked = [Box(name, tuple(hexes & bare.land)) for name, hexes in touched.items()]
        super().__init__(numbering, KEY, layout, [*linked, *map(Box, (*BOXES, ELIMINATED))])

        grid = self.grid
        self.beaches = {name: grid.set(hexes) for name, hexes in shores.items()}
        self.ranger_coast = {
            name: self.beaches[name].within(_RANGERS_RANGE) & self.hexes("coastal")
            for name in (OMAHA, *WEST_BEACHES)
        }
        self.roads = self.crossings(*ROADS)
        self.road_hexes = self.roads.leading_from(grid.hexes)
        self.major_rivers = self.crossings("major_river")
        self.major_banks = self.major_rivers.leading_from(grid.hexes)
        self.rivers = self.crossings("major_river", "minor_river")
        self.bridges = self.rivers & self.crossings("bridge", *ROADS)
        dry = grid.crossings.into(self.land).out_of(self.land)
        self.open_steps = dry - self.crossings("sea", "cliff")
        self.motorized_zone = grid.crossings - (
            grid.crossings.into(self.hexes("marsh")) - self.roads
        )
        self.naval_range = self.hexes("coastal")
        for _ in range(_NAVAL_RANGE):
            self.naval_range = self.naval_range.within(1)
        inner = grid.set(hex for hex in grid.hexes if len(grid.neighbours(hex)) == 6)
        self.rim = self.land - inner - self.hexes("coastal")
        self._towns = towns
        names: dict[str, list[Hex]] = {}
        for hex, ground in layout.hexes.items():
            if ground.name:
                names.setdefault(self.town(hex), []).append(hex)
        self.towns = {name: grid.set(hexes) for name, hexes in names.items()}
        city = self.named(CHERBOURG)
        self.fortress = city | city.within(_FORTRESS_RADIUS) & self.hexes("strongpoint")

    def town(self, hex: Hex) -> str:
        """The name of a hex's town, spelt as the rules spell it."""
        return self._towns.get(self[hex].name, self[hex].name)

    def named(self, name: str) -> HexSet:
        """The hexes of a town or a city. Only a made-up map can lack one that the rules name."""
        return self.towns.get(name, self.grid.nowhere)

    def found(self, numbers: Iterable[str]) -> HexSet:
        """Those of some hex numbers, of either sheet, that this map has."""
        return _found(self.grid, numbers)

    def marked(self, hexes: frozenset[Hex]) -> HexSet:
        """The hexes of one kind of marker."""
        return _marked(self.grid, hexes)

    def spans(self, hexsides: Iterable[str]) -> Crossings:
        """The steps over some hexsides, each written as two hexes with a slash between."""
        pairs = (side.partition("/") for side in hexsides)
        return self.grid.across((self.resolve(a), self.resolve(b)) for a, _, b in pairs)
