"""The map, with its ports, objectives, beaches and entry areas (2.2, 18.2, 21.2)."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Annotated, Literal

import attrs
from attrs import evolve, frozen

from hexwar.board import Board, Box, Ground, Layout
from hexwar.grid import Hex, Numbering
from hexwar.mechanics import Bond
from hexwar.packs import Pack, cells
from hexwar.packs.declared import Count, HexName, Named, Signed
from hexwar.pieces import DUE, ELIMINATED, WITHDRAWN
from hexwar_salerno.model.key import KEY, ROADS
from hexwar_salerno.model.tables import SpecialRules
from hexwar_salerno.model.units import OFFSHORE, RESERVE, SURRENDERED, TRANSFER

BOXES = (OFFSHORE, RESERVE, TRANSFER, DUE, WITHDRAWN, SURRENDERED)

_EDGES = ("N", "S", "E")
_NAVAL_RANGE = 2


@frozen
class Place:
    """What the printed map says of a hex, beyond its terrain."""

    hex: HexName
    name: str = ""
    town: Literal["town", "city"] | None = None
    victory_points: Signed = 0
    airfield: bool = False
    port_capacity: Count = 0
    capacity_under_fire: Count = 0
    mined: bool = False
    beach: str = ""
    entry_area: Annotated[str, Named("entry area")] = ""


@frozen
class _AreaName:
    area: str


@frozen
class EntryArea:
    """An off-map area. Its `edge` of the map is N, S or E; if blank, its name's first letter."""

    area: str
    victory_points: Signed = 0
    leads_to: tuple[Annotated[str, Named("entry area")], ...] = ()
    edge: str = ""


@frozen
class _HexFigures:
    """The columns by which a user's `hexes.csv` can overrule `places.csv`."""

    hex: HexName
    victory_points: Signed | None = None
    airfield: bool | None = None
    port_capacity: Count | None = None
    beach: str | None = None
    entry_area: Annotated[str, Named("entry area")] | None = None


def read_entry_areas(pack: Pack) -> dict[str, EntryArea]:
    """The entry areas, by name."""
    known = pack.rows("entry_areas.csv", _AreaName, key="area")
    pack.needs.define("entry area", (row.area for row in known), "entry_areas.csv")

    def check(row: EntryArea) -> EntryArea:
        return evolve(row, edge=cells.one_of("edge", _EDGES, row.edge) if row.edge else row.area[0])

    return {row.area: row for row in pack.rows("entry_areas.csv", EntryArea, check, key="area")}


def read_places(pack: Pack, layout: Layout) -> dict[Hex, Place]:
    """The places, by hex."""
    places: dict[Hex, Place] = {}
    rows: list[Place | _HexFigures] = [
        *pack.rows("places.csv", Place, key="hex"),
        *pack.rows("hexes.csv", _HexFigures, key="hex"),
    ]
    for row in rows:
        wet = row.hex in layout.hexes and not _dry(layout.hexes[row.hex])
        if wet and isinstance(row, Place) and "places.csv" in pack.overrides:
            pack.needs.refuse("places.csv", f"{row.hex} is not on land", row.hex)
        given = {name: value for name, value in attrs.asdict(row).items() if value is not None}
        if len(given) > 1:
            places[row.hex] = evolve(places.get(row.hex) or Place(row.hex), **given)
    return places


class SalernoBoard(Board):
    """A board with its places. A made-up port or objective counts for 1."""

    def __init__(
        self,
        numbering: Numbering,
        layout: Layout,
        places: Mapping[Hex, Place],
        areas: Mapping[str, EntryArea],
        special: SpecialRules,
    ) -> None:
        found = {h: p for h, p in places.items() if h in layout.hexes and _dry(layout.hexes[h])}
        marked = {hex: _marked(layout.hexes[hex], place) for hex, place in found.items()}
        linked = [Box(a, tuple(h for h, p in found.items() if p.entry_area == a)) for a in areas]
        super().__init__(
            numbering,
            KEY,
            layout._replace(hexes={**layout.hexes, **marked}),
            (*linked, *map(Box, (*BOXES, ELIMINATED))),
        )
        self.areas = areas
        self.northern_areas, self.southern_areas, self.eastern_areas = (
            tuple(name for name, area in areas.items() if area.edge == edge) for edge in _EDGES
        )
        self.gates = self.grid.set(hex for box in linked for hex in box.touches)
        self.beaches = {place.beach.casefold(): hex for hex, place in found.items() if place.beach}
        self.follow_up_beach = self.beaches.get(special.follow_up_beach.casefold())
        self.objectives = {
            hex: found.get(hex, Place(hex)).victory_points or 1 for hex in self.hexes("objective")
        }
        ports = (found.get(hex, Place(hex)) for hex in self.hexes("port"))
        self.ports = {port.hex: port for port in ports if not port.mined}
        self.salerno = next((h for h, port in self.ports.items() if port.capacity_under_fire), None)
        self.cities = self.hexes("city")
        self.controlled = self.hexes("port", "city", "objective")
        self.sector = self.hexes("eighth_army_sector")
        self.rough = self.hexes("hill", "marsh", "city")
        self._trace_hexsides()
        south = self.grid.set(
            hex for hex in layout.hexes if int(hex[2:]) >= special.first_row_in_naval_range
        )
        self.in_naval_range = (self.hexes("sea") & south).within(_NAVAL_RANGE) & south  # 9.6
        self.edge_bonds = tuple(self._edge_bonds())

    def _trace_hexsides(self) -> None:
        self.roads = self.crossings(*ROADS)
        self.rivers = self.crossings("river")
        self.mountains = self.crossings("mountain")
        self.roadless_mountains = self.mountains - self.roads
        self.trackless = self.roadless_mountains - self.crossings("pass")
        self.land_steps = self.grid.crossings.out_of(self.land).into(self.land) - self.crossings(
            "sea"
        )
        self.open_steps = self.land_steps - self.trackless
        self.marsh_steps = (self.open_steps - self.roads).into(self.hexes("marsh"))
        self.road_hexes = {road: self.crossings(road).leading_from(self.land) for road in ROADS}
        self.peaks = self.grid.set(  # 2.2.2
            hex
            for hex in self.hexes("hill")
            if sum((hex, near) in self.mountains for near in self.grid.neighbours(hex)) == 6
        )

    def _edge_bonds(self) -> Iterator[Bond]:
        """7.5: each hexside that runs from a hex straight off the map, beside an entry area."""
        grid = self.grid
        for area in self.areas:
            gates = grid.set(self.boxes[area].touches)
            for hex in gates.adjacent():
                for a, b in combinations(grid.neighbours(hex), 2):
                    if (
                        (a in gates or b in gates)
                        and b in grid.neighbours(a)
                        and set(grid.neighbours(a)) & set(grid.neighbours(b)) == {hex}
                    ):
                        yield Bond((hex, area), (a, b))


def _dry(ground: Ground) -> bool:
    return ground.terrain not in KEY.water


def _marked(ground: Ground, place: Place) -> Ground:
    tags = {
        "objective": place.victory_points,
        "airfield": place.airfield,
        "port": place.port_capacity,
        "landing": place.beach,
        str(place.town): place.town and not ground.tags & {"town", "city"},
    }
    name = ground.name or place.name or (place.beach and f"{place.beach} Beach")
    return Ground(ground.terrain, ground.tags | {tag for tag, on in tags.items() if on}, name)
