"""The sequence of play (3.0, 24.1)."""

from typing import Any

from hexwar.engine import Phase, PhaseKind
from hexwar.procedures import player_turns
from hexwar.rules import RuleList
from hexwar_salerno.combat.phase import begin_combat
from hexwar_salerno.combat.recovery import begin_recovery
from hexwar_salerno.logistics.initial_phase import begin_initial
from hexwar_salerno.logistics.supply_phase import begin_supply
from hexwar_salerno.logistics.weather import after_the_landings, begin_weather
from hexwar_salerno.model.units import ALLIED, GERMAN
from hexwar_salerno.movement.moving import begin_movement
from hexwar_salerno.special.invasion import begin_invasion, invading
from hexwar_salerno.special.victory import check_victory

SEQUENCE: RuleList[Phase[Any]] = RuleList(
    Phase("invasion", "24.2.1", begin_invasion, ALLIED, when=invading, kind=PhaseKind.INVASION),
    Phase("weather", "22.1", begin_weather, when=after_the_landings, kind=PhaseKind.WEATHER),
    *player_turns(
        GERMAN,
        ALLIED,
        Phase("initial", "3.0", begin_initial, kind=PhaseKind.REINFORCEMENT),
        Phase("movement", "5.1", begin_movement, checks_stacking=True, kind=PhaseKind.MOVEMENT),
        Phase("combat", "8.1", begin_combat, checks_stacking=True, kind=PhaseKind.COMBAT),
        Phase("recovery", "13.4", begin_recovery, kind=PhaseKind.OTHER),
        Phase("supply", "16.1", begin_supply, kind=PhaseKind.SUPPLY),
    ),
    Phase("victory", "23.2", check_victory, kind=PhaseKind.VICTORY),
    kind="phase",
)
