"""What the game reads from its pack."""

from collections.abc import Container, Mapping
from typing import Any, TypeVar

from hexwar.board import Box, Layout
from hexwar.combat import CombatTable
from hexwar.engine import Game, State
from hexwar.pieces import DUE
from hexwar.rules import RuleList
from hexwar_june6.model.charts import Charts, combat_tables
from hexwar_june6.model.formations import FREE_OPERATIONS, read_arrivals, read_formations
from hexwar_june6.model.map_key import KEY, NUMBERING
from hexwar_june6.model.named import read_named, read_plans
from hexwar_june6.model.places import BOXES, CAEN, CHERBOURG, ODON, ST_LO, June6Board, read_places
from hexwar_june6.model.scenario import June6Scenario
from hexwar_june6.model.units import STACKING, June6Counter, June6Unit

_State = TypeVar("_State", bound=State[Any, Any])


class June6Components(Game[_State]):
    """The formations, charts, schedules and board, which the rules find in `state.game`."""

    board: June6Board

    numbering = NUMBERING
    key = KEY
    boxes = BOXES
    stacking = STACKING
    unit_type = June6Unit
    counter_type = June6Counter
    scenario_type = June6Scenario

    def read_components(self) -> None:
        pack, needs = self.pack, self.pack.needs
        self.formations = read_formations(pack)
        self.marker_sides = {f.marker: f.side for f in self.formations.values() if f.marker}
        self.marker_sides |= {marker: side for side, marker in FREE_OPERATIONS.items()}
        needs.define("marker", self.marker_sides, "formations.csv")
        self.charts = Charts(pack)
        needs.require("formation", *self.charts.hesitation.rows)
        turns = (*map(int, self.charts.track.rows), *(turn for _, turn in self.charts.fixed))
        needs.define("turn", turns, "scenario_turns.csv")
        self._places = read_places(pack)
        needs.define("unit", self.counters, "units.csv")
        self.arrivals = read_arrivals(pack)
        self.schedules = {(row.schedule, id): row for row in self.arrivals for id in row.units}
        groups = {row.group for row in self.arrivals if row.group}
        scored = self.charts.victory.rows
        for group in sorted(groups.difference(scored)):
            needs.refuse("groups.csv", f"victory_points.csv has no row for {group!r}", group)
        towns = (row for row in scored if not row.startswith("group-"))
        self._towns = needs.require("town", *dict.fromkeys((CHERBOURG, CAEN, ST_LO, *towns)))
        needs.define("objective", (CHERBOURG, *scored, ODON))
        forces = (*self.formations, *self.counters, *sorted(groups))
        needs.define("formation or unit", forces, "formations.csv", "units.csv", "arrivals.csv")
        self.named = read_named(pack)
        self.plans = read_plans(pack)

    def tracks(self, scenario: June6Scenario) -> Mapping[str, Container[int]]:
        if not scenario.chart:
            return {"turn_track.csv": {int(turn) for turn in self.charts.track.rows}}
        return {"scenario_turns.csv": {t for c, t in self.charts.fixed if c == scenario.chart}}

    def has_way_in(self, state: Any, unit: June6Unit) -> bool:
        return unit.box != DUE or self.arrival_turn(state, unit) > 0

    def arrival_turn(self, state: Any, unit: June6Unit) -> int:
        rows = (self.schedules.get((name, unit.id)) for name in state.rules.schedules)
        return next((max(unit.due, row.turn, 1) for row in rows if row), 0)

    def read_tables(self) -> RuleList[CombatTable]:
        return combat_tables(self.pack)

    def checked_counter(self, row: June6Counter) -> June6Counter:
        formation = self.formations.get(row.formation)
        if formation and row.side != formation.side:
            raise ValueError(f"{formation.id} is not of the {row.side} side")
        return row

    def build_board(self, layout: Layout, *linked: Box) -> June6Board:
        gates = [hex for row in self.arrivals if row.by_hex and row.turn > 1 for hex in row.entry]
        return June6Board(self.numbering, layout, self._places, gates, self._towns)
