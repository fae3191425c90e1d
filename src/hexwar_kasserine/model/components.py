"""What the game reads from its pack."""

from collections.abc import Container, Mapping
from typing import Any, TypeVar

from hexwar.board import Board, Box, Layout
from hexwar.combat import CombatTable
from hexwar.pieces import DUE
from hexwar.rules import RuleList
from hexwar.series.declared import DeclaredGame, SeriesState
from hexwar_kasserine.model import places
from hexwar_kasserine.model.charts import Charts, combat_tables
from hexwar_kasserine.model.groups import Group
from hexwar_kasserine.model.key import KEY, NUMBERING
from hexwar_kasserine.model.scenario import KasserineScenario
from hexwar_kasserine.model.units import STACKING, KasserineCounter, KasserineUnit

S = TypeVar("S", bound=SeriesState[Any, Any])


class Components(DeclaredGame[S]):
    """The game's charts, groups and board, without its rules."""

    numbering = NUMBERING
    key = KEY
    boxes = places.BOXES
    stacking = STACKING
    unit_type = KasserineUnit
    counter_type = KasserineCounter
    scenario_type = KasserineScenario

    def read_components(self) -> None:
        pack = self.pack
        self.charts = Charts(pack)
        pack.needs.define("turn", map(int, self.charts.weather["campaign"].rows))
        self.key_places = places.read_key_places(pack)
        groups = pack.rows("groups.csv", Group, key="group")
        self.panzer_groups = {row.group: row for row in groups if row.kind == "panzer"}
        self.garrison_groups = {row.group for row in groups if row.kind == "garrison"}
        self.reserve_groups = {row.group for row in groups if row.kind == "reserve"}
        pack.needs.define("group", (row.group for row in groups), "groups.csv")
        self._gateways = places.read_gateways(pack, self.layout)

    def tracks(self, scenario: Any) -> Mapping[str, Container[int]]:
        track = scenario.weather_track
        return {f"weather_{track}.csv": {int(turn) for turn in self.charts.weather[track].rows}}

    def has_way_in(self, state: Any, unit: KasserineUnit) -> bool:
        timed = bool(unit.entry and unit.arrives)
        return unit.box != DUE or timed or unit.group in self.panzer_groups

    def arrival_turn(self, state: Any, unit: KasserineUnit) -> int:
        return unit.arrives

    def read_tables(self) -> RuleList[CombatTable]:
        return combat_tables(self.pack)

    def build_board(self, layout: Layout, *linked: Box) -> Board:
        return super().build_board(layout, *places.linked_boxes(layout, self._gateways), *linked)
