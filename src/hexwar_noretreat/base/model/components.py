"""The components of the base system."""

from collections.abc import Container, Mapping
from typing import Any, ClassVar, TypeVar

from hexwar.combat import CombatTable
from hexwar.engine import Game, State
from hexwar.pieces import DUE
from hexwar.rules import RuleList
from hexwar_noretreat.base.model.charts import Charts
from hexwar_noretreat.base.model.key import KEY, NUMBERING
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN, ITALIAN
from hexwar_noretreat.base.model.tables import combat_tables
from hexwar_noretreat.base.model.units import BOXES, STACKING, NoRetreatCounter, NoRetreatUnit

S = TypeVar("S", bound=State[Any, Any])


class Components(Game[S]):
    """The map, counters and charts, with no scenario rules."""

    sides = (ALLIED, GERMAN)
    numbering = NUMBERING
    key = KEY
    boxes: ClassVar[tuple[str, ...]] = BOXES
    unit_type = NoRetreatUnit
    counter_type = NoRetreatCounter
    stacking = STACKING
    figure_files: ClassVar[tuple[str, ...]] = ("figures.csv",)

    def read_components(self) -> None:
        self.charts = Charts(self.pack, self.figure_files)
        self.pack.needs.define("place", (*self.layout.hexes, *self.boxes), "hexes.csv")

    def tracks(self, scenario: Any) -> Mapping[str, Container[int]]:
        return {"turn_track.csv": self.charts.months}

    def has_way_in(self, state: Any, unit: NoRetreatUnit) -> bool:
        counter = unit.counter
        posted = counter.nation == ITALIAN and counter.post in state.board.land
        ways = (self.arrival_turn(state, unit), counter.entry, posted, counter.co_belligerent)
        return unit.box != DUE or any(ways)

    def arrival_turn(self, state: Any, unit: NoRetreatUnit) -> int:
        return unit.due or unit.counter.arrives

    def read_tables(self) -> RuleList[CombatTable]:
        return RuleList(*combat_tables(self.pack, self.charts.results), kind="table")
