"""The sequence of play (4.0)."""

from collections.abc import Callable
from functools import partial
from typing import Any

from hexwar.engine import CheckStacks, Phase, PhaseKind
from hexwar.procedures import Then, player_turns
from hexwar.rules import RuleList
from hexwar_sicily.combat.combat_phase import begin_combat
from hexwar_sicily.combat.declaration import begin_declaration
from hexwar_sicily.combat.refusal import begin_reaction
from hexwar_sicily.logistics.engineering import begin_engineering
from hexwar_sicily.logistics.replacements import begin_replacement
from hexwar_sicily.logistics.supply_phase import begin_supply
from hexwar_sicily.logistics.transport import begin_transport
from hexwar_sicily.logistics.weather import begin_readiness, begin_weather
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, AXIS
from hexwar_sicily.movement.control import CONTROL
from hexwar_sicily.movement.moving import begin_movement
from hexwar_sicily.special.follow_up import begin_special_movement
from hexwar_sicily.special.setup import (
    begin_pre_invasion,
    begin_setup,
    begin_special_events,
    first_turn,
)
from hexwar_sicily.special.victory import check_victory

_Begin = Callable[[SicilyFields], SicilyFields]


def _end_phase(state: SicilyFields) -> SicilyFields:
    """Clear the phase's markers, and check the stacks."""
    state = state.unmark("moved", "fired", "retreated", "countered", "landing_cost")
    state = CONTROL.settle(state).reset("voyages", "working_ports")
    return state.push(CheckStacks("3.5.2", ALLIED), CheckStacks("3.5.2", AXIS))


def _run(begin: _Begin, state: SicilyFields) -> SicilyFields:
    return begin(CONTROL.settle(state).push(Then(_end_phase)))


def _phase(
    name: str, rule: str, begin: _Begin, kind: PhaseKind = PhaseKind.OTHER, **more: Any
) -> Phase[Any]:
    return Phase(name, rule, partial(_run, begin), kind=kind, **more)


def _in_full(state: SicilyFields) -> bool:
    """PB5.1.4, PB5.1.5: the introductory scenario leaves some phases out."""
    return not state.rules.introductory


def _end_turn(state: SicilyFields) -> SicilyFields:
    state = CONTROL.settle(state)
    state = state.unmark("disrupted", "dropped", "transported", "attacked", "defended", "evaded")
    state = state.reset("air_points", "naval_points", "interdiction", "bombing_rome")
    state = state.reset("operations", "ports_joined", "opened_ports", "fleet_exposed")
    return check_victory(state)


_PLAYER_TURN = (
    _phase("transport", "12.3.1", begin_transport),
    _phase("movement", "7.5.1", begin_movement, PhaseKind.MOVEMENT, checks_stacking=True),
    _phase("declaration", "8.1.1", begin_declaration, PhaseKind.DECLARATION),
    _phase("reaction", "8.3.1", begin_reaction, PhaseKind.REACTION, checks_stacking=True),
    _phase("combat", "9.1.1", begin_combat, PhaseKind.COMBAT, checks_stacking=True),
    _phase("motorized", "7.5.2", begin_movement, PhaseKind.MOTORIZED, checks_stacking=True),
)
SEQUENCE: RuleList[Phase[Any]] = RuleList(
    _phase("set-up", "PB3.1.4", begin_setup, PhaseKind.SETUP, when=first_turn),
    _phase("special events", "4.0", begin_special_events, when=_in_full),
    _phase("weather", "3.7.1", begin_weather, PhaseKind.WEATHER),
    _phase("supply", "5.2.1", begin_supply, PhaseKind.SUPPLY, when=_in_full),
    _phase("readiness", "11.1.1", begin_readiness),
    _phase("pre-invasion", "13.1.1", begin_pre_invasion),
    *player_turns(ALLIED, AXIS, *_PLAYER_TURN),
    _phase("replacement", "15.1.3", begin_replacement, PhaseKind.REINFORCEMENT, when=_in_full),
    _phase("special movement", "13.4.2", begin_special_movement, side=ALLIED, checks_stacking=True),
    _phase("engineering", "16.1.2", begin_engineering),
    Phase("victory", "17.0", _end_turn, kind=PhaseKind.VICTORY),
    kind="phase",
)
