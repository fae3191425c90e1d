"""The part of the game that is read from a pack: its charts and its board."""

from collections.abc import Container, Mapping
from typing import Any, TypeVar

from hexwar.board import Box, Layout
from hexwar.combat import CombatTable
from hexwar.pieces import DUE
from hexwar.rules import RuleList
from hexwar.series.declared import DeclaredGame, SeriesState
from hexwar_sicily.model.key import KEY, NUMBERING
from hexwar_sicily.model.places import SicilyBoard, read_landmarks, read_places
from hexwar_sicily.model.scenario import SicilyScenario
from hexwar_sicily.model.tables import Charts, combat_table
from hexwar_sicily.model.units import BOXES, REACTION_GROUP, STACKING, SicilyCounter, SicilyUnit

S = TypeVar("S", bound=SeriesState[Any, Any])


class SicilyComponents(DeclaredGame[S]):
    """The game as its state sees it."""

    numbering = NUMBERING
    key = KEY
    boxes = BOXES
    stacking = STACKING
    unit_type = SicilyUnit
    counter_type = SicilyCounter
    scenario_type = SicilyScenario

    def read_components(self) -> None:
        pack = self.pack
        self.charts = Charts(pack)
        self._places = read_places(pack, self.layout)
        self._landmarks = read_landmarks(pack)
        pack.needs.define("corner", (), find=self.numbering.tidy)
        pack.needs.define("formation", (c.formation for c in self.counters.values()), "units.csv")

    def tracks(self, scenario: Any) -> Mapping[str, Container[int]]:
        return {"turn_track.csv": self.charts.turns}

    def has_way_in(self, state: Any, unit: SicilyUnit) -> bool:
        timed = unit.id in state.rules.arrivals
        return unit.box != DUE or timed or unit.counter.group == REACTION_GROUP

    def arrival_turn(self, state: Any, unit: SicilyUnit) -> int:
        turn: int = state.rules.arrivals.get(unit.id, 0)
        return turn

    def read_tables(self) -> RuleList[CombatTable]:
        return RuleList(combat_table(self.pack, self.charts), kind="table")

    def build_board(self, layout: Layout, *linked: Box) -> SicilyBoard:
        return SicilyBoard(self.numbering, layout, self._places, self._landmarks)
