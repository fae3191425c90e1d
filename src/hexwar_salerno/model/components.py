"""What the game reads from its pack: the charts, the map and the counters."""

from typing import Any, TypeVar

from attrs import evolve

from hexwar.board import Box, Layout
from hexwar.combat import CombatTable
from hexwar.engine import Game, State
from hexwar.errors import Fault, PackError
from hexwar.packs import Pack, cells
from hexwar.rules import RuleList
from hexwar_salerno.model.key import KEY, NUMBERING
from hexwar_salerno.model.places import BOXES, SalernoBoard, read_entry_areas, read_places
from hexwar_salerno.model.scenario import SalernoScenario
from hexwar_salerno.model.tables import Charts, SpecialRules, combat_table
from hexwar_salerno.model.units import BEACHHEAD_DROP, DEEP_DROP, RESERVE, SalernoCounter

S = TypeVar("S", bound=State[Any, Any])


class SalernoComponents(Game[S]):
    """The game without its rules."""

    numbering = NUMBERING
    key = KEY
    boxes = BOXES
    counter_type = SalernoCounter
    scenario_type = SalernoScenario

    def __init__(self, pack: Pack | None = None) -> None:
        pack = pack or self.bundled_pack()
        self.charts = Charts(pack)
        self._areas = read_entry_areas(pack)
        self._places = read_places(pack, self._areas)
        beaches = [place.beach for place in self._places.values() if place.beach]
        edges = [area.edge for area in self._areas.values()]
        self._entries = [*self._areas, *edges, *beaches, RESERVE, BEACHHEAD_DROP, DEEP_DROP]
        super().__init__(pack)
        self.special = self._read_special_rules(beaches)

    def _read_special_rules(self, beaches: list[str]) -> SpecialRules:
        file = "special_rules.csv"
        formations = [counter.formation for counter in self.counters.values() if counter.formation]

        def check(row: SpecialRules) -> SpecialRules:
            if file not in self.pack.overrides:  # Another order of battle may lack these names.
                return row
            formation = cells.one_of("formation", formations, row.withdrawn_formation)
            beach = cells.one_of("beach", beaches, row.follow_up_beach)
            return evolve(row, withdrawn_formation=formation, follow_up_beach=beach)

        rows = self.pack.rows(file, SpecialRules, check)
        if len(rows) != 1:
            raise PackError(Fault(file, f"expected one row, not {len(rows)}"))
        return rows[0]

    def read_tables(self) -> RuleList[CombatTable]:
        return RuleList(combat_table(self.pack), kind="table")

    def checked_counter(self, row: SalernoCounter) -> SalernoCounter:
        return evolve(
            row,
            entry=row.entry and cells.one_of("entry", self._entries, row.entry),
            remnant=row.remnant and cells.one_of("remnant", self.charts.remnants, row.remnant),
        )

    def build_board(self, layout: Layout, *linked: Box) -> SalernoBoard:
        return SalernoBoard(self.numbering, layout, self._places, self._areas, self.special)
