"""The plugin."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from hexwar.board import Box, Layout
from hexwar.combat import CombatTable
from hexwar.engine import Game, Option, Position
from hexwar.packs import Pack, cells
from hexwar.pieces import ELIMINATED
from hexwar.rules import RuleList
from hexwar_june6.advice import June6Advice
from hexwar_june6.bombardment import INTERDICTION, MISSIONS
from hexwar_june6.chits import CHITS
from hexwar_june6.forces import FREE_OPERATIONS, read_arrivals, read_formations
from hexwar_june6.key import KEY, NUMBERING
from hexwar_june6.markers import AIR, NAVAL
from hexwar_june6.modifiers import MODIFIERS
from hexwar_june6.places import BOXES, WEST_BEACHES, June6Board, read_places
from hexwar_june6.reduced_efficiency import ORDERS
from hexwar_june6.release import BY_DAY
from hexwar_june6.scenario import WEST_COAST, June6Scenario
from hexwar_june6.sequence import SEQUENCE
from hexwar_june6.state import June6State
from hexwar_june6.tables import WEATHERS, Charts, Mode, combat_tables
from hexwar_june6.terrain import COST_RULES
from hexwar_june6.units import ALLIED, GERMAN, REFORMING, STACKING, June6Counter, June6Unit, Kind


class June6(Game[June6State]):
    """June 6: D-Day, 1944, with its playbook, and the errata of May 1999."""

    name = "june6"
    title = "June 6"
    revision = 2
    sides = (ALLIED, GERMAN)
    numbering = NUMBERING
    key = KEY
    boxes = BOXES
    options = (
        Option("solitaire", "each combat mode is drawn, the chosen one twice as often (12.43)"),
        Option("random-events", "each side draws a secret chit in the campaign (PB2.84)"),
        Option(WEST_COAST, "V Corps lands on the Cotentin's west coast, not at Omaha (PB2.85)"),
        Option("historical-weather", "the weather follows history, not the die (PB7.1)"),
        Option("storm-handicap", "the campaign's levels fall by a point a storm past one (PB2.64)"),
        Option(
            "level-shift",
            "the points by which the players agree to raise the campaign's levels (PB2.65)",
            ("0", "1", "2", "3", "4", "5", "-1", "-2", "-3", "-4", "-5"),
        ),
        Option("reinforced-cherbourg", "parachutists join the garrison by sea (PB4.10.2)"),
    )
    caveat = "The map, most counter values and most chart cells are model-made reconstructions."

    advice = June6Advice()
    state_type = June6State
    unit_type = June6Unit
    counter_type = June6Counter
    scenario_type = June6Scenario

    sequence = SEQUENCE
    modifiers = MODIFIERS
    cost_rules = COST_RULES
    stacking = STACKING

    def __init__(self, pack: Pack | None = None) -> None:
        pack = pack or self.bundled_pack()
        self.formations = read_formations(pack)
        self.marker_sides = {f.marker: f.side for f in self.formations.values() if f.marker}
        self.marker_sides |= {marker: side for side, marker in FREE_OPERATIONS.items()}
        self.charts = Charts(pack, self.marker_sides)
        self._places = read_places(pack)
        super().__init__(pack)
        self._arrivals = read_arrivals(pack, self.counters)
        self.schedules = {(row.schedule, id): row for row in self._arrivals for id in row.units}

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
        gates = [hex for row in self._arrivals if row.by_hex and row.turn > 1 for hex in row.entry]
        return June6Board(self.numbering, layout, self._places, gates)

    def position(self, position: Position | None = None, /, **fields: Any) -> June6State:
        """The state that a position leads to. One that names no scenario is of the campaign."""
        if not (fields.get("scenario") or (position and position.scenario)):
            fields["scenario"] = "campaign"
        return super().position(position, **fields)

    def words(self) -> Iterable[str]:
        groups = (row.group for row in self._arrivals if row.group)
        choices = (*map(str, Mode), *ORDERS, BY_DAY, *WEST_BEACHES, *INTERDICTION, *MISSIONS)
        return dict.fromkeys((*self.formations, *self.marker_sides, *groups, *choices, AIR, NAVAL))

    def unit_variety(self, counter: June6Counter) -> Mapping[str, Sequence[Any]]:
        returns = counter.kind is Kind.HQ and counter.reduced_strength
        waits = ["utah", "sword"] if counter.side == ALLIED else ["B", "E"]
        return {
            "at": [ELIMINATED, *waits, *([REFORMING] if returns else [])],
            "losses": [int(counter.reduced_strength > 0)],
            "disorder": [1, 1, 2],
            "pinned": [False, False, True],
            "isolated": [False, True],
            "scattered": [counter.kind is Kind.AIRBORNE],
            "arrived": [True],
        }

    def marker_variety(self, scenario: June6Scenario, turn: int) -> Mapping[str, Sequence[Any]]:
        drawn = [{ALLIED: chit, GERMAN: chit} for chit in CHITS]
        return {
            "pool": [list(self.marker_sides)],
            "weather": WEATHERS,
            "initiative": self.sides,
            "air": [0, 2, 8],
            "naval": [0, 2],
            "held_operations": [0, 0, 0, 2],
            "replacements": [0, 2],
            "chits": [{}, *([] if scenario.chart else drawn)],
        }
