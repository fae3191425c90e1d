"""The plugin."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hexwar.engine import Option
from hexwar.pieces import ELIMINATED
from hexwar_salerno.advice import SalernoAdvice
from hexwar_salerno.combat.declaration import MAIN
from hexwar_salerno.combat.disengagement import DISENGAGE
from hexwar_salerno.combat.modifiers import MODIFIERS
from hexwar_salerno.combat.support import MARKERS, NAMES, WARSPITE
from hexwar_salerno.model.components import SalernoComponents
from hexwar_salerno.model.glossary import GLOSSARY
from hexwar_salerno.model.scenario import SalernoScenario
from hexwar_salerno.model.tables import Stand
from hexwar_salerno.model.units import ALLIED, GERMAN, RESERVE, Order, SalernoCounter, SupplyMarker
from hexwar_salerno.movement.moving import ROUT, TRANSFER, TRUCK
from hexwar_salerno.movement.terrain import COST_RULES
from hexwar_salerno.sequence import SEQUENCE
from hexwar_salerno.special.campaign import ABANDON, WITHDRAW
from hexwar_salerno.state import SalernoState


class Salerno(SalernoComponents[SalernoState]):
    """Salerno '43, under the living rules of August 2022."""

    name = "salerno"
    title = "Salerno '43"
    revision = 2
    sides = (ALLIED, GERMAN)
    options = (
        Option("disengagement", "the phasing side may roll to retreat (25.1)"),
        Option("reconnaissance", "a lone reconnaissance unit gives ground, not a step (25.2)"),
        Option("port-supply", "a port supplies ten times its capacity, no more (25.3)"),
    )

    verbs = (ABANDON, DISENGAGE, MAIN, ROUT, TRANSFER, TRUCK, WITHDRAW)

    advice = SalernoAdvice()
    state_type = SalernoState

    sequence = SEQUENCE
    modifiers = MODIFIERS
    cost_rules = COST_RULES

    def words(self) -> Iterable[str]:
        formations = (counter.formation for counter in self.counters.values() if counter.formation)
        choices = ("remnant", "elimination", "desperate", *map(str, Stand))
        return (*MARKERS, WARSPITE, *choices, *dict.fromkeys(formations))

    def name_of(self, word: str) -> str:
        return NAMES.get(word, word)

    def glossary(self) -> Mapping[str, Mapping[str, str]]:
        return GLOSSARY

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
