"""The plugin."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hexwar.engine import Option
from hexwar.pieces import ELIMINATED
from hexwar_sicily.advice import SicilyAdvice
from hexwar_sicily.combat.modifiers import MODIFIERS
from hexwar_sicily.combat.no_retreat import NO_RETREAT
from hexwar_sicily.combat.support import POINTS
from hexwar_sicily.logistics.air import FLY, JUMP
from hexwar_sicily.logistics.engineering import DEMOLISH, RELOCATE, REPAIR
from hexwar_sicily.logistics.naval import SAIL
from hexwar_sicily.logistics.replacements import RAISE, REPLACEMENT
from hexwar_sicily.logistics.supply_phase import DENY
from hexwar_sicily.model.components import SicilyComponents
from hexwar_sicily.model.glossary import COUNTERS, MAP, WEATHER
from hexwar_sicily.model.key import OPERATIONS
from hexwar_sicily.model.markers import DUMMY
from hexwar_sicily.model.scenario import SicilyScenario
from hexwar_sicily.model.units import ALLIED, AXIS, EMERGENCY, EVACUATION, HOME, SicilyCounter
from hexwar_sicily.movement.moving import REVEAL
from hexwar_sicily.movement.terrain import COST_RULES
from hexwar_sicily.sequence import SEQUENCE
from hexwar_sicily.special import mussolini, plans, setup
from hexwar_sicily.special.evacuation import EVACUATE, EVACUATING
from hexwar_sicily.special.follow_up import STAGE
from hexwar_sicily.special.invasion import LAND, RAID
from hexwar_sicily.state import SicilyState


class Sicily(SicilyComponents[SicilyState]):
    """Invasion: Sicily, with its playbook and its official answers."""

    name = "sicily"
    title = "Invasion: Sicily"
    revision = 2
    sides = (ALLIED, AXIS)
    options = (Option("historical", "the historical set-up of the husky scenario (PB5.2.3)"),)
    verbs = (
        *(plans.PLAN, plans.SCHEDULE, plans.CANCEL, LAND, RAID, STAGE, SAIL, FLY, JUMP, EVACUATE),
        *(DENY, RAISE, REVEAL, RELOCATE, DEMOLISH, REPAIR),
    )
    caveat = "The map, the counters, the set-ups and most chart cells are reconstructed."

    advice = SicilyAdvice()
    state_type = SicilyState

    sequence = SEQUENCE
    modifiers = MODIFIERS
    cost_rules = COST_RULES

    def words(self) -> Iterable[str]:
        openings = (setup.GROUP_A, setup.GROUP_B, plans.SICILY, plans.CALABRIA)
        choices = (mussolini.ATTEMPT, mussolini.BOMB_ROME, EVACUATING, REPLACEMENT, NO_RETREAT)
        return (*openings, *OPERATIONS, DUMMY, *choices, *POINTS)

    def name_of(self, word: str) -> str:
        if word in POINTS:
            arm, points = POINTS[word]
            return f"{points} {arm} point{'s' * (points > 1)}"
        return word.replace("_", " ").title()

    def glossary(self) -> Mapping[str, Mapping[str, str]]:
        series = super().glossary()
        return {**series, "counters": COUNTERS, "map": {**MAP, **series["map"]}, "weather": WEATHER}

    def unit_variety(self, counter: SicilyCounter) -> Mapping[str, Sequence[Any]]:
        refuge = EMERGENCY if counter.side == ALLIED else EVACUATION
        return {
            "at": [ELIMINATED, HOME[counter.side], refuge],
            "losses": range(1, counter.steps),
            "out_of_supply": [not counter.capacity and not counter.port_bonus],
            "disrupted": [True],
            "port": [counter.port_bonus > 0],
        }

    def marker_variety(self, scenario: SicilyScenario, turn: int) -> Mapping[str, Sequence[Any]]:
        variety: dict[str, Sequence[Any]] = {
            "air_points": [{}, {ALLIED: 2, AXIS: 2}],
            "naval_points": [0, 2],
        }
        if turn > 1:
            variety |= {"weather": ["dry", "dry", "mud"], "storm": [False, False, True]}
            variety |= {"plans": [[]], "invasion_turn": [0, turn - 1]}
        if turn > 2:
            variety |= {"fall_turn": [0, 0, turn - 1], "evacuating": [False, False, True]}
        return variety
