"""The sequence of play (R4.1)."""

from typing import Any

from hexwar.engine import Phase
from hexwar.rules import RuleList
from hexwar_noretreat.base import strategic, supply_phase, turn, weather
from hexwar_noretreat.base.declaration import begin_combat, begin_second_combat
from hexwar_noretreat.base.deployment import begin_deployment
from hexwar_noretreat.base.movement import begin_movement, begin_reserve
from hexwar_noretreat.base.organization import begin_organization
from hexwar_noretreat.base.strategic import in_offensive
from hexwar_noretreat.base.units import ALLIED, GERMAN
from hexwar_noretreat.base.victory import check_victory

_SIDES = (ALLIED, GERMAN)


def _player_turn(side: str) -> list[Phase[Any]]:
    return [
        Phase(f"{side} supply", "R12.2", supply_phase.begin_supply, side),
        Phase(f"{side} movement", "R13.1", begin_movement, side, checks_stacking=True),
        Phase(f"{side} combat", "R14.1", begin_combat, side),
        Phase(f"{side} second combat", "R15.1", begin_second_combat, side, when=in_offensive),
        Phase(f"{side} reserve", "R16.1", begin_reserve, side, in_offensive, checks_stacking=True),
    ]


SEQUENCE: RuleList[Phase[Any]] = RuleList(
    Phase("turn event", "R6.1", turn.begin_turn),
    Phase("weather", "R24.1", weather.begin_weather),
    Phase("checks", "R7.1", turn.begin_checks),
    Phase("card draw", "R5.1", strategic.begin_draw),
    Phase("strategic", "R8.2", strategic.begin_strategic),
    *(Phase(f"{side} organization", "R9.1", begin_organization, side) for side in _SIDES),
    *(Phase(f"{side} deployment", "R10.1", begin_deployment, side) for side in _SIDES),
    Phase("port supply", "R11.1", supply_phase.begin_ports, ALLIED),
    *_player_turn(ALLIED),
    *_player_turn(GERMAN),
    Phase("final supply", "R17.1", supply_phase.final_supply),
    Phase("continuation", "R18.1", strategic.begin_continuation, when=in_offensive),
    Phase("weekly preparation", "R19.1", strategic.begin_week, when=in_offensive),
    Phase("victory", "R20.2", check_victory),
    kind="phase",
)
