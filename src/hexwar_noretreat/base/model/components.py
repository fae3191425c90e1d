"""The components of the base system."""

from typing import Any, ClassVar, TypeVar

from attrs import evolve

from hexwar.combat import CombatTable
from hexwar.engine import Game, State
from hexwar.packs import Pack
from hexwar.rules import RuleList
from hexwar_noretreat.base.model.charts import Charts
from hexwar_noretreat.base.model.key import KEY, NUMBERING
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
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

    def __init__(self, pack: Pack | None = None) -> None:
        pack = pack or self.bundled_pack()
        self.charts = Charts(pack, self.figure_files)
        super().__init__(pack)

    def read_tables(self) -> RuleList[CombatTable]:
        return RuleList(*combat_tables(self.pack, self.charts.results), kind="table")

    def checked_counter(self, row: NoRetreatCounter) -> NoRetreatCounter:
        return evolve(row, post=row.post and NUMBERING.tidy(row.post))
