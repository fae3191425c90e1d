"""The board, with its ports, objectives, coasts and invasion hexes."""

from collections.abc import Mapping
from typing import Annotated

from attrs import frozen

from hexwar.board import Board, Box, Layout
from hexwar.errors import Fault, PackError
from hexwar.grid import Hex, Numbering
from hexwar.packs import Pack
from hexwar.packs.declared import Count, HexName, Named, Signed
from hexwar.pieces import ELIMINATED
from hexwar_sicily.model.key import KEY, ROADS
from hexwar_sicily.model.units import BOXES, ITALY

_LANDMARKS = ("palermo", "catania", "messina", "reggio", "western_limit")


@frozen
class Place:
    """A row of `places.csv`. `printed` names the figures that the rules give."""

    hex: HexName
    port_capacity: Count = 0
    victory_points: Signed = 0
    printed: tuple[str, ...] = ()


def read_places(pack: Pack, layout: Layout) -> dict[Hex, Place]:
    """Return the figures that are printed on the map. A user's must be of ports and objectives."""
    places = {row.hex: row for row in pack.rows("places.csv", Place, key="hex")}
    for hex in places.keys() & layout.hexes if "places.csv" in pack.overrides else ():
        figures = {"port": places[hex].port_capacity, "objective": places[hex].victory_points}
        for tag in (t for t in figures if figures[t] and t not in layout.hexes[hex].tags):
            pack.needs.refuse("places.csv", f"{hex} is no {tag} in hexes.csv", hex)
    return places


@frozen
class Landmark:
    """A row of `landmarks.csv`: the hex of a place that some rule names."""

    name: Annotated[str, Named("landmark", among=_LANDMARKS)]
    hex: HexName


def read_landmarks(pack: Pack) -> dict[str, Hex]:
    """Return each landmark's hex by its name. Raises `PackError` if one is missing."""
    hexes = {row.name: row.hex for row in pack.rows("landmarks.csv", Landmark, key="name")}
    if missing := [name for name in _LANDMARKS if name not in hexes]:
        raise PackError(Fault("landmarks.csv", f"has no row for {', '.join(missing)}"))
    return hexes


class SicilyBoard(Board):
    """A map. A port or an objective that `places.csv` does not list counts for 1.

    `arrows` gives each invasion hex its target (13.2).
    """

    def __init__(
        self,
        numbering: Numbering,
        layout: Layout,
        places: Mapping[Hex, Place],
        named: Mapping[str, Hex],
    ) -> None:
        edge = tuple(hex for hex, ground in layout.hexes.items() if "north_edge" in ground.tags)
        super().__init__(
            numbering, KEY, layout, (Box(ITALY, edge), *map(Box, (*BOXES, ELIMINATED)))
        )
        self.palermo, self.catania = named["palermo"], named["catania"]
        self.messina, self.reggio = named["messina"], named["reggio"]
        self.western_limit = named["western_limit"]
        self.sea = ~self.land
        self.coast = self.sea.adjacent() & self.land
        self.calabria = self.hexes("calabria") & self.land
        self.sicily = self.land - self.calabria
        self.cities = self.hexes("city") & self.land
        self.airfields = self.hexes("airfield") & self.land
        self.ports = {
            hex: places[hex].port_capacity if hex in places else 1
            for hex in self.hexes("port") & self.land
        }
        self.objectives = {
            hex: places[hex].victory_points if hex in places else 1
            for hex in self.hexes("objective") & self.land
        }
        arrows = self.crossings("landing").out_of(self.sea).into(self.land)
        self.arrows: dict[Hex, Hex] = dict(sorted(arrows))
        self.land_steps = self.grid.crossings.out_of(self.land).into(self.land)
        self.land_steps -= self.crossings("sea")
        self.roads = self.crossings(*ROADS) & self.land_steps
