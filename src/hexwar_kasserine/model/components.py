"""What the game reads from its pack."""

from typing import Any, TypeVar

from hexwar.board import Board, Box, Layout
from hexwar.combat import CombatTable
from hexwar.packs import Pack
from hexwar.rules import RuleList
from hexwar.series.declared import DeclaredGame, SeriesState
from hexwar_kasserine.model import places
from hexwar_kasserine.model.charts import Charts, combat_tables
from hexwar_kasserine.model.groups import read_groups

S = TypeVar("S", bound=SeriesState[Any, Any])


class Components(DeclaredGame[S]):
    """The game's charts, groups and board, without its rules."""

    def __init__(self, pack: Pack | None = None) -> None:
        pack = pack or self.bundled_pack()
        self.charts = Charts(pack)
        self.key_places = places.read_key_places(pack)
        groups = read_groups(pack)
        self.panzer_groups = {row.group: row for row in groups if row.kind == "panzer"}
        self.garrison_groups = {row.group for row in groups if row.kind == "garrison"}
        self.reserve_groups = {row.group for row in groups if row.kind == "reserve"}
        self._gateways = places.read_gateways(pack)
        super().__init__(pack)

    def read_tables(self) -> RuleList[CombatTable]:
        return combat_tables(self.pack)

    def build_board(self, layout: Layout, *linked: Box) -> Board:
        return super().build_board(layout, *places.linked_boxes(layout, self._gateways), *linked)
