"""The part of the game that is read from a pack: its charts and its board."""

from typing import Any, TypeVar

from hexwar.board import Box, Layout
from hexwar.combat import CombatTable
from hexwar.packs import Pack
from hexwar.rules import RuleList
from hexwar.series.declared import DeclaredGame, SeriesState
from hexwar_sicily.model.places import SicilyBoard, read_landmarks, read_places
from hexwar_sicily.model.tables import Charts, combat_table

S = TypeVar("S", bound=SeriesState[Any, Any])


class SicilyComponents(DeclaredGame[S]):
    """The game as its state sees it."""

    def __init__(self, pack: Pack | None = None) -> None:
        pack = pack or self.bundled_pack()
        self.charts = Charts(pack)
        self._places = read_places(pack)
        self._landmarks = read_landmarks(pack)
        super().__init__(pack)

    def read_tables(self) -> RuleList[CombatTable]:
        return RuleList(combat_table(self.pack, self.charts), kind="table")

    def build_board(self, layout: Layout, *linked: Box) -> SicilyBoard:
        return SicilyBoard(self.numbering, layout, self._places, self._landmarks)
