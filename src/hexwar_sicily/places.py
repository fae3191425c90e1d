"""The board, with its ports, objectives, coasts and invasion hexes."""

from collections.abc import Mapping

from attrs import evolve, frozen

from hexwar.board import Board, Box, Layout
from hexwar.grid import Hex, Numbering
from hexwar.packs import Pack
from hexwar.pieces import ELIMINATED
from hexwar_sicily.key import KEY, NUMBERING, ROADS
from hexwar_sicily.units import BOXES, ITALY

PALERMO, CATANIA, MESSINA, REGGIO = "2407", "3027", "4225", "4226"


@frozen
class Place:
    """A row of `places.csv`. `printed` names the figures that the rules give."""

    hex: str
    port_capacity: int = 0
    victory_points: int = 0
    printed: tuple[str, ...] = ()


def read_places(pack: Pack) -> dict[Hex, Place]:
    """The figures that are printed on the map."""

    def check(row: Place) -> Place:
        if row.port_capacity < 0:
            raise ValueError("a port's capacity cannot be less than 0")
        return evolve(row, hex=NUMBERING.tidy(row.hex))

    return {row.hex: row for row in pack.rows("places.csv", Place, check, key="hex")}


class SicilyBoard(Board):
    """A map. A port or an objective that `places.csv` does not list counts for 1.

    `arrows` gives each invasion hex its target (13.2).
    """

    def __init__(self, numbering: Numbering, layout: Layout, places: Mapping[Hex, Place]) -> None:
        edge = tuple(hex for hex, ground in layout.hexes.items() if "north_edge" in ground.tags)
        super().__init__(
            numbering, KEY, layout, (Box(ITALY, edge), *map(Box, (*BOXES, ELIMINATED)))
        )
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
