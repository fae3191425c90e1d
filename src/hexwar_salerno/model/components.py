"""What the game reads from its pack: the charts, the map and the counters."""

from collections.abc import Container, Mapping
from typing import Any, TypeVar

from hexwar.board import Box, Layout
from hexwar.combat import CombatTable
from hexwar.engine import Game, State
from hexwar.errors import Fault, PackError
from hexwar.pieces import DUE
from hexwar.rules import RuleList
from hexwar_salerno.model.key import KEY, NUMBERING
from hexwar_salerno.model.places import BOXES, SalernoBoard, read_entry_areas, read_places
from hexwar_salerno.model.scenario import SalernoScenario
from hexwar_salerno.model.tables import Charts, SpecialRules, combat_table
from hexwar_salerno.model.units import (
    ALLIED,
    BEACHHEAD_DROP,
    DEEP_DROP,
    OFFSHORE,
    RESERVE,
    STACKING,
    SalernoCounter,
    SalernoUnit,
)

S = TypeVar("S", bound=State[Any, Any])

_TURNS_BEFORE_THE_TRACK = (1, 2, 3)
_CAMPAIGN_TURNS = range(1, 23)  # The counters name these, even if a track serves only a short game.


class SalernoComponents(Game[S]):
    """The game without its rules."""

    numbering = NUMBERING
    key = KEY
    boxes = BOXES
    stacking = STACKING
    unit_type = SalernoUnit
    counter_type = SalernoCounter
    scenario_type = SalernoScenario

    def read_components(self) -> None:
        pack, needs = self.pack, self.pack.needs
        self.charts = Charts(pack)
        self._turns = sorted({*_TURNS_BEFORE_THE_TRACK, *self.charts.turns})
        needs.define("turn", sorted({*_CAMPAIGN_TURNS, *self._turns}))
        self._areas = read_entry_areas(pack)
        self._places = read_places(pack, self.layout)
        beaches = [place.beach for place in self._places.values()]
        edges = [area.edge for area in self._areas.values()]
        entries = [*self._areas, *edges, *beaches, RESERVE, BEACHHEAD_DROP, DEEP_DROP]
        needs.define("beach", beaches, "places.csv", "hexes.csv")
        needs.define("entry", entries, "places.csv", "hexes.csv", "entry_areas.csv")
        needs.define("formation", (c.formation for c in self.counters.values()), "units.csv")
        own_columns = (c for c in self.charts.invasion.columns if c not in ("commandos", "other"))
        self.invasion_columns = needs.require("beach", *own_columns)
        rows = pack.rows("special_rules.csv", SpecialRules)
        if len(rows) != 1:
            raise PackError(Fault("special_rules.csv", f"expected one row, not {len(rows)}"))
        self.special = rows[0]

    def tracks(self, scenario: SalernoScenario) -> Mapping[str, Container[int]]:
        return {"turn_track.csv": self._turns}

    def has_way_in(self, state: Any, unit: SalernoUnit) -> bool:
        entry, board = unit.counter.entry, state.board
        if unit.box == OFFSHORE:
            return entry.casefold() in board.beaches
        if unit.box != DUE:
            return True
        if entry in (RESERVE, BEACHHEAD_DROP, DEEP_DROP):
            return unit.side == ALLIED
        areas = (area for area in board.areas.values() if entry in ("", area.area, area.edge))
        return any(board.boxes[area.area].touches or area.leads_to for area in areas)

    def arrival_turn(self, state: Any, unit: SalernoUnit) -> int:
        return max(unit.counter.arrives, 1)

    def read_tables(self) -> RuleList[CombatTable]:
        return RuleList(combat_table(self.pack), kind="table")

    def build_board(self, layout: Layout, *linked: Box) -> SalernoBoard:
        return SalernoBoard(self.numbering, layout, self._places, self._areas, self.special)
