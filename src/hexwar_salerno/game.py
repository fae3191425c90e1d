"""The plugin."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from hexwar.board import Box, Layout
from hexwar.combat import CombatTable
from hexwar.engine import Game, Option
from hexwar.packs import Pack, cells
from hexwar.pieces import ELIMINATED
from hexwar.rules import RuleList
from hexwar_salerno import places
from hexwar_salerno.advice import SalernoAdvice
from hexwar_salerno.key import KEY, NUMBERING
from hexwar_salerno.modifiers import MODIFIERS
from hexwar_salerno.places import SalernoBoard
from hexwar_salerno.reinforcements import BEACHHEAD_DROP, DEEP_DROP
from hexwar_salerno.scenario import SalernoScenario
from hexwar_salerno.sequence import SEQUENCE
from hexwar_salerno.state import SalernoState
from hexwar_salerno.support import MARKERS, WARSPITE
from hexwar_salerno.tables import Charts, Stand, combat_table
from hexwar_salerno.terrain import COST_RULES
from hexwar_salerno.units import (
    ALLIED,
    GERMAN,
    RESERVE,
    STACKING,
    Order,
    SalernoCounter,
    SalernoUnit,
    SupplyMarker,
)


class Salerno(Game[SalernoState]):
    """Salerno '43, under the living rules of August 2022."""

    name = "salerno"
    title = "Salerno '43"
    revision = 2
    sides = (ALLIED, GERMAN)
    numbering = NUMBERING
    key = KEY
    boxes = places.BOXES
    options = (
        Option("disengagement", "the phasing side may roll to retreat (25.1)"),
        Option("reconnaissance", "a lone reconnaissance unit gives ground, not a step (25.2)"),
        Option("port-supply", "a port supplies ten times its capacity, no more (25.3)"),
    )

    advice = SalernoAdvice()
    state_type = SalernoState
    unit_type = SalernoUnit
    counter_type = SalernoCounter
    scenario_type = SalernoScenario

    sequence = SEQUENCE
    modifiers = MODIFIERS
    cost_rules = COST_RULES
    stacking = STACKING

    def __init__(self, pack: Pack | None = None) -> None:
        pack = pack or self.bundled_pack()
        self.charts = Charts(pack)
        self._areas = places.read_entry_areas(pack)
        self._places = places.read_places(pack, self._areas)
        beaches = [place.beach for place in self._places.values() if place.beach]
        edges = [area[0] for area in self._areas]
        self._entries = [*self._areas, *edges, *beaches, RESERVE, BEACHHEAD_DROP, DEEP_DROP]
        super().__init__(pack)

    def read_tables(self) -> RuleList[CombatTable]:
        return RuleList(combat_table(self.pack), kind="table")

    def checked_counter(self, row: SalernoCounter) -> SalernoCounter:
        return evolve(
            row,
            entry=row.entry and cells.one_of("entry", self._entries, row.entry),
            remnant=row.remnant and cells.one_of("remnant", self.charts.remnants, row.remnant),
        )

    def build_board(self, layout: Layout, *linked: Box) -> SalernoBoard:
        return SalernoBoard(self.numbering, layout, self._places, self._areas)

    def words(self) -> Iterable[str]:
        formations = (counter.formation for counter in self.counters.values() if counter.formation)
        choices = ("remnant", "elimination", "desperate", *map(str, Stand))
        return (*MARKERS, WARSPITE, *choices, *dict.fromkeys(formations))

    def unit_variety(self, counter: SalernoCounter) -> Mapping[str, Sequence[Any]]:
        afloat = counter.side == ALLIED and not counter.eighth_army
        return {
            "at": [ELIMINATED, *([RESERVE] if afloat else []), *self._areas],
            "losses": range(1, counter.steps),
            "order": [Order.DISRUPTED, Order.DISRUPTED, Order.FULL_RETREAT],
            "supply": [SupplyMarker.OUT_OF_SUPPLY, SupplyMarker.ISOLATED],
            "fired": [counter.asu],
        }

    def marker_variety(self, scenario: SalernoScenario, turn: int) -> Mapping[str, Sequence[Any]]:
        return {
            "weather": list(self.charts.weather),
            "ready": [[], list(MARKERS)],
            "supply_points": [{}, {ALLIED: 2, GERMAN: 2}],
        }
