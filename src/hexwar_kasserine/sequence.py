"""The sequence of play (4.3.1)."""

from typing import Any

from hexwar.engine import CheckStacks, Phase, PhaseKind
from hexwar.procedures import IfAny, Then, player_turns
from hexwar.rules import RuleList
from hexwar_kasserine.combat import air
from hexwar_kasserine.combat.artillery import lift_all, protective_fire
from hexwar_kasserine.combat.declaration import begin_declaration
from hexwar_kasserine.combat.evasion import Evasion
from hexwar_kasserine.combat.resolution import begin_combat
from hexwar_kasserine.logistics.reinforcements import begin_reinforcements
from hexwar_kasserine.logistics.supply_phase import begin_supply
from hexwar_kasserine.logistics.weather import begin_weather
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALLIED, AXIS
from hexwar_kasserine.movement import control, reserves
from hexwar_kasserine.movement.moving import MovementPhase, ReserveMovement, forget_spending
from hexwar_kasserine.special.setup import begin_setup, setting_up
from hexwar_kasserine.special.strongpoints import Abandon, complete_works
from hexwar_kasserine.special.victory import begin_victory


def begin_movement(state: KasserineFields) -> KasserineFields:
    """Begin a side's operations segment."""
    state = lift_all(state, state.side)  # 10.3.5
    state = control.rouse_reserves(state.unmark("mode_changes", "reacted"))
    return state.replace(new_zone=frozenset()).push(
        MovementPhase(),
        CheckStacks("3.3.3"),
        IfAny(reserves.DesignateReserves()),
        Then(forget_spending),
    )


def begin_reaction(state: KasserineFields) -> KasserineFields:
    """Let the defender evade and react, if any attack is declared (9.2.1, 9.3.1)."""
    state = state.push(CheckStacks("3.3.3"), Then(forget_spending))
    return state.push(Evasion(state.side), ReserveMovement()) if state.attacks else state


def begin_reserve(state: KasserineFields) -> KasserineFields:
    """Move the reserves, finish the strongpoints, and lay out the protective fire."""
    return state.push(
        ReserveMovement(),
        CheckStacks("3.3.3"),
        Then(complete_works),
        Then(protective_fire, state.side),
        Then(forget_spending),
    )


def begin_recovery(state: KasserineFields) -> KasserineFields:
    """Recall the aircraft and the Axis protective fire, and clear away strongpoints."""
    state = lift_all(air.recall(state), AXIS).raze_captured("14.4.1")
    return state.push(IfAny(Abandon(AXIS)), IfAny(Abandon(ALLIED)))


SEQUENCE: RuleList[Phase[Any]] = RuleList(
    Phase("set-up", "4.1.4", begin_setup, when=setting_up, kind=PhaseKind.SETUP),
    Phase("weather", "5.1.1", begin_weather, kind=PhaseKind.WEATHER),
    Phase("supply", "6.1.1", begin_supply, kind=PhaseKind.SUPPLY),
    Phase("reinforcement", "5.2.1", begin_reinforcements, kind=PhaseKind.REINFORCEMENT),
    Phase("air", "5.3.2", air.begin_air, kind=PhaseKind.OTHER),
    *player_turns(
        AXIS,
        ALLIED,
        Phase("movement", "7.1.1", begin_movement, checks_stacking=True, kind=PhaseKind.MOVEMENT),
        Phase("declaration", "9.1.1", begin_declaration, kind=PhaseKind.DECLARATION),
        Phase("reaction", "9.3.1", begin_reaction, checks_stacking=True, kind=PhaseKind.REACTION),
        Phase("combat", "12.1.3", begin_combat, kind=PhaseKind.COMBAT),
        Phase("reserve", "8.2.4", begin_reserve, checks_stacking=True, kind=PhaseKind.RESERVE),
    ),
    Phase("recovery", "14.4.1", begin_recovery, kind=PhaseKind.OTHER),
    Phase("victory", "4.3.2", begin_victory, kind=PhaseKind.VICTORY),
    kind="phase",
)
