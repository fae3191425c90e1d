"""The sequence of play (R4.1)."""

from typing import Any

from hexwar.engine import Phase, PhaseKind
from hexwar.procedures import player_turns
from hexwar.rules import RuleList
from hexwar_noretreat.base.combat.declaration import begin_combat, begin_second_combat
from hexwar_noretreat.base.logistics import supply_phase
from hexwar_noretreat.base.logistics.deployment import begin_deployment
from hexwar_noretreat.base.logistics.organization import begin_organization
from hexwar_noretreat.base.logistics.weather import begin_weather
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.movement.moving import begin_movement
from hexwar_noretreat.base.special import strategic, turn, victory
from hexwar_noretreat.base.special.strategic import begin_continuation, begin_week, in_offensive

_BUILD_UP = PhaseKind.REINFORCEMENT
_PLAYER_TURN = (
    Phase("supply", "R12.2", supply_phase.begin_supply, kind=PhaseKind.SUPPLY),
    Phase("movement", "R13.1", begin_movement, checks_stacking=True, kind=PhaseKind.MOVEMENT),
    Phase("combat", "R14.1", begin_combat, kind=PhaseKind.COMBAT),
    Phase("second combat", "R15.1", begin_second_combat, when=in_offensive, kind=PhaseKind.COMBAT),
    Phase(
        "reserve",
        "R16.1",
        begin_movement,
        when=in_offensive,
        checks_stacking=True,
        kind=PhaseKind.RESERVE,
    ),
)

SEQUENCE: RuleList[Phase[Any]] = RuleList(
    Phase("turn event", "R6.1", turn.begin_turn, kind=PhaseKind.OTHER),
    Phase("weather", "R24.1", begin_weather, kind=PhaseKind.WEATHER),
    Phase("checks", "R7.1", turn.begin_checks, kind=PhaseKind.OTHER),
    Phase("card draw", "R5.1", strategic.begin_draw, kind=PhaseKind.OTHER),
    Phase("strategic", "R8.2", strategic.begin_strategic, kind=PhaseKind.OTHER),
    *player_turns(
        ALLIED, GERMAN, Phase("organization", "R9.1", begin_organization, kind=_BUILD_UP)
    ),
    *player_turns(ALLIED, GERMAN, Phase("deployment", "R10.1", begin_deployment, kind=_BUILD_UP)),
    Phase("port supply", "R11.1", supply_phase.begin_ports, ALLIED, kind=PhaseKind.SUPPLY),
    *player_turns(ALLIED, GERMAN, *_PLAYER_TURN),
    Phase("final supply", "R17.1", supply_phase.final_supply, kind=PhaseKind.SUPPLY),
    Phase("continuation", "R18.1", begin_continuation, when=in_offensive, kind=PhaseKind.OTHER),
    Phase("weekly preparation", "R19.1", begin_week, when=in_offensive, kind=PhaseKind.OTHER),
    Phase("victory", "R20.2", victory.check_victory, kind=PhaseKind.VICTORY),
    kind="phase",
)
