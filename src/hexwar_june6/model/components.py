"""What the game reads from its pack."""

from typing import Any, TypeVar

from attrs import evolve

from hexwar.board import Box, Layout
from hexwar.combat import CombatTable
from hexwar.engine import Game, State
from hexwar.packs import Pack, cells
from hexwar.rules import RuleList
from hexwar_june6.model.charts import Charts, combat_tables
from hexwar_june6.model.formations import FREE_OPERATIONS, read_arrivals, read_formations
from hexwar_june6.model.named import read_named, read_plans
from hexwar_june6.model.places import June6Board, read_places
from hexwar_june6.model.units import June6Counter

_State = TypeVar("_State", bound=State[Any, Any])


class June6Components(Game[_State]):
    """The formations, charts, schedules and board, which the rules find in `state.game`."""

    board: June6Board

    def __init__(self, pack: Pack | None = None) -> None:
        pack = pack or self.bundled_pack()
        self.formations = read_formations(pack)
        self.marker_sides = {f.marker: f.side for f in self.formations.values() if f.marker}
        self.marker_sides |= {marker: side for side, marker in FREE_OPERATIONS.items()}
        self.charts = Charts(pack, self.marker_sides)
        self._places = read_places(pack)
        super().__init__(pack)
        self.arrivals = read_arrivals(pack, self.counters)
        self.schedules = {(row.schedule, id): row for row in self.arrivals for id in row.units}
        groups = (row.group for row in self.arrivals if row.group)
        self.named = read_named(pack, {*self.formations, *self.counters, *groups})
        # The board is slow to build, and only a user's plans are checked against it.
        towns = self.board.towns if "plans.csv" in pack.overrides else ()
        self.plans = read_plans(pack, self.formations, towns)

    def read_tables(self) -> RuleList[CombatTable]:
        return combat_tables(self.pack)

    def checked_counter(self, row: June6Counter) -> June6Counter:
        formation = row.formation
        if formation not in self.formations:
            formation = cells.one_of("formation", self.formations, formation)
        if row.side != self.formations[formation].side:
            raise ValueError(f"{formation} is not of the {row.side} side")
        return evolve(row, formation=formation)

    def build_board(self, layout: Layout, *linked: Box) -> June6Board:
        gates = [hex for row in self.arrivals if row.by_hex and row.turn > 1 for hex in row.entry]
        return June6Board(self.numbering, layout, self._places, gates)
