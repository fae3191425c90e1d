"""The sequence of play (4.3.1)."""

from hexwar.engine import Phase
from hexwar.rules import RuleList
from hexwar_kasserine import air
from hexwar_kasserine.artillery import lift_all
from hexwar_kasserine.asking import IfAny
from hexwar_kasserine.combat import begin_combat
from hexwar_kasserine.declaration import begin_declaration
from hexwar_kasserine.movement import begin_movement, begin_reaction, begin_reserve_movement
from hexwar_kasserine.reinforcements import begin_reinforcements
from hexwar_kasserine.setup import begin_setup, setting_up
from hexwar_kasserine.state import KasserineState
from hexwar_kasserine.strongpoints import Abandon
from hexwar_kasserine.supply_phase import begin_supply
from hexwar_kasserine.units import ALLIED, AXIS, ENEMY
from hexwar_kasserine.victory import begin_victory
from hexwar_kasserine.weather import begin_weather


def begin_recovery(state: KasserineState) -> KasserineState:
    """Recall the aircraft and the Axis protective fire, and clear away strongpoints."""
    state = lift_all(air.recall(state), AXIS).raze_captured("14.4.1")
    return state.push(IfAny(Abandon(AXIS)), IfAny(Abandon(ALLIED)))


def _operations(side: str) -> list[Phase[KasserineState]]:
    enemy = ENEMY[side]
    return [
        Phase(f"{side} movement", "7.1.1", begin_movement, side, checks_stacking=True),
        Phase(f"{side} declaration", "9.1.1", begin_declaration, side),
        Phase(f"{enemy} reaction", "9.3.1", begin_reaction, enemy, checks_stacking=True),
        Phase(f"{side} combat", "12.1.3", begin_combat, side),
        Phase(f"{side} reserve", "8.2.4", begin_reserve_movement, side, checks_stacking=True),
    ]


SEQUENCE = RuleList(
    Phase("set-up", "4.1.4", begin_setup, when=setting_up),
    Phase("weather", "5.1.1", begin_weather),
    Phase("supply", "6.1.1", begin_supply),
    Phase("reinforcement", "5.2.1", begin_reinforcements),
    Phase("air", "5.3.2", air.begin_air),
    *_operations(AXIS),
    *_operations(ALLIED),
    Phase("recovery", "14.4.1", begin_recovery),
    Phase("victory", "4.3.2", begin_victory),
    kind="phase",
)
