"""The plugin."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hexwar.board import Board, Box, Layout
from hexwar.combat import CombatTable
from hexwar.engine import Game, Option
from hexwar.packs import Pack
from hexwar.pieces import ELIMINATED
from hexwar.rules import RuleList
from hexwar_kasserine import places
from hexwar_kasserine.advice import KasserineAdvice
from hexwar_kasserine.battle import GAMBITS
from hexwar_kasserine.eligibility import KINDS
from hexwar_kasserine.key import KEY, NUMBERING
from hexwar_kasserine.modifiers import MODIFIERS
from hexwar_kasserine.scenario import KasserineScenario
from hexwar_kasserine.sequence import SEQUENCE
from hexwar_kasserine.setup import ENTRY_OPTIONS
from hexwar_kasserine.state import KasserineState
from hexwar_kasserine.tables import Charts, Weather, combat_tables
from hexwar_kasserine.terrain import COST_RULES
from hexwar_kasserine.units import (
    ALLIED,
    AXIS,
    READY,
    STACKING,
    USED,
    KasserineCounter,
    KasserineUnit,
    Kind,
)


class Kasserine(Game[KasserineState]):
    """Decision at Kasserine, in its Designer Signature Edition."""

    name = "kasserine"
    title = "Decision at Kasserine"
    revision = 2
    sides = (ALLIED, AXIS)
    numbering = NUMBERING
    key = KEY
    boxes = places.BOXES
    options = (
        Option("historical-weather", "the weather of 1943 takes the place of the roll (5.1.6)"),
        Option("commando", "von Koenen slips through zones and needs no supply (16.4)"),
    )

    caveat = "The map, most counter values and most chart cells are model-made reconstructions."
    advice = KasserineAdvice()
    state_type = KasserineState
    unit_type = KasserineUnit
    counter_type = KasserineCounter
    scenario_type = KasserineScenario

    sequence = SEQUENCE
    modifiers = MODIFIERS
    cost_rules = COST_RULES
    stacking = STACKING

    def __init__(self, pack: Pack | None = None) -> None:
        pack = pack or self.bundled_pack()
        self.charts = Charts(pack)
        self._gateways = places.read_gateways(pack)
        super().__init__(pack)

    def read_tables(self) -> RuleList[CombatTable]:
        return combat_tables(self.pack)

    def build_board(self, layout: Layout, *linked: Box) -> Board:
        return super().build_board(layout, *places.linked_boxes(layout, self._gateways), *linked)

    def words(self) -> Iterable[str]:
        return (*KINDS, *GAMBITS, *ENTRY_OPTIONS)

    def unit_variety(self, counter: KasserineCounter) -> Mapping[str, Sequence[Any]]:
        if counter.kind is Kind.AIR:
            return {"at": [READY, USED]}
        boxes = [
            places.SOUTH,
            places.HOLDING_BOXES[0] if counter.side == ALLIED else places.MAIZILA,
        ]
        return {
            "at": [*boxes, *([ELIMINATED] if counter.fights else [])],
            "losses": [1] if counter.reduced_defense else [],
            "deployed": [counter.deploys],
            "reserve": [counter.mobility == "red" and counter.fights and counter.kind != Kind.HQ],
            "out_of_supply": [counter.fights],
            "depleted": [counter.trait == "depot"],
        }

    def marker_variety(self, scenario: KasserineScenario, turn: int) -> Mapping[str, Sequence[Any]]:
        drawn = scenario.plans if turn > scenario.plan_turn else []
        return {"setting_up": [False], "weather": list(Weather), "plan": drawn, "area": [""]}
