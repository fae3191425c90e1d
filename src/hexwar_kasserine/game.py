"""The plugin."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hexwar.engine import Option
from hexwar.pieces import ELIMINATED
from hexwar_kasserine.advice import KasserineAdvice
from hexwar_kasserine.combat.battle import BONUSES
from hexwar_kasserine.combat.eligibility import KINDS
from hexwar_kasserine.combat.emergency_supply import DEPLETE
from hexwar_kasserine.combat.modifiers import MODIFIERS
from hexwar_kasserine.model import places
from hexwar_kasserine.model.charts import Weather
from hexwar_kasserine.model.components import Components
from hexwar_kasserine.model.glossary import COUNTERS, MAP, WEATHER
from hexwar_kasserine.model.groups import ENTRY_OPTIONS
from hexwar_kasserine.model.scenario import KasserineScenario
from hexwar_kasserine.model.units import ALLIED, AXIS, READY, USED, KasserineCounter, Kind
from hexwar_kasserine.movement.modes import DEPLOY, LIMBER
from hexwar_kasserine.movement.moving import SLIP
from hexwar_kasserine.movement.reserves import RESERVE
from hexwar_kasserine.movement.terrain import COST_RULES
from hexwar_kasserine.sequence import SEQUENCE
from hexwar_kasserine.special.strongpoints import RAZE
from hexwar_kasserine.state import KasserineState


class Kasserine(Components[KasserineState]):
    """Decision at Kasserine, in its Designer Signature Edition."""

    name = "kasserine"
    title = "Decision at Kasserine"
    revision = 2
    sides = (ALLIED, AXIS)
    verbs = (DEPLETE, DEPLOY, LIMBER, RAZE, RESERVE, SLIP)
    options = (
        Option("historical-weather", "the weather of 1943 takes the place of the roll (5.1.6)"),
        Option("commando", "von Koenen slips through zones and needs no supply (16.4)"),
    )

    caveat = "The map, most counter values and most chart cells are model-made reconstructions."
    advice = KasserineAdvice()
    state_type = KasserineState

    sequence = SEQUENCE
    modifiers = MODIFIERS
    cost_rules = COST_RULES

    def words(self) -> Iterable[str]:
        return (*KINDS, *BONUSES, *ENTRY_OPTIONS)

    def glossary(self) -> Mapping[str, Mapping[str, str]]:
        series = super().glossary()
        return {**series, "counters": COUNTERS, "map": {**MAP, **series["map"]}, "weather": WEATHER}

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
