"""The components of the base system."""

from typing import Any, ClassVar

from attrs import evolve

from hexwar.combat import CombatTable
from hexwar.engine import Game
from hexwar.packs import Pack, cells
from hexwar.rules import RuleList
from hexwar_noretreat.base.tables import Charts, combat_table
from hexwar_noretreat.base.terrain import COST_RULES
from hexwar_noretreat.base.units import (
    ALLIED,
    BOXES,
    GERMAN,
    NATIONS,
    STACKING,
    NoRetreatCounter,
    NoRetreatUnit,
)
from hexwar_noretreat.key import KEY, NUMBERING


class BaseGame(Game[Any]):
    """The map, counters and charts, with no scenario rules."""

    sides = (ALLIED, GERMAN)
    numbering = NUMBERING
    key = KEY
    boxes: ClassVar[tuple[str, ...]] = BOXES
    unit_type = NoRetreatUnit
    counter_type = NoRetreatCounter
    cost_rules = COST_RULES
    stacking = STACKING
    figure_files: ClassVar[tuple[str, ...]] = ("figures.csv",)

    def __init__(self, pack: Pack | None = None) -> None:
        pack = pack or self.bundled_pack()
        self.charts = Charts(pack, self.figure_files)
        super().__init__(pack)

    def read_tables(self) -> RuleList[CombatTable]:
        return RuleList(combat_table(self.pack), kind="table")

    def read_counters(self) -> list[NoRetreatCounter]:
        def check(row: NoRetreatCounter) -> NoRetreatCounter:
            side = cells.one_of("side", self.sides, row.side)
            if (row.nation in NATIONS[ALLIED]) != (side == ALLIED):
                raise ValueError(f"a unit of the {side} side cannot be {row.nation}")
            if row.strength < 1 or min(row.reduced, row.movement) < 0:
                raise ValueError("a strength is at least 1, and no figure is less than nothing")
            return evolve(row, side=side, post=row.post and NUMBERING.tidy(row.post))

        return self.pack.rows("units.csv", NoRetreatCounter, check, key="id")
