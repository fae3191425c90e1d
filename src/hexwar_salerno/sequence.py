"""The sequence of play (3.0, 24.1)."""

from hexwar.engine import Phase
from hexwar.rules import RuleList
from hexwar_salerno.combat import begin_combat
from hexwar_salerno.initial_phase import begin_initial
from hexwar_salerno.invasion import begin_invasion, invading
from hexwar_salerno.movement import begin_movement
from hexwar_salerno.recovery import begin_recovery
from hexwar_salerno.state import SalernoState
from hexwar_salerno.supply_phase import begin_supply
from hexwar_salerno.units import ALLIED, GERMAN
from hexwar_salerno.victory import check_victory
from hexwar_salerno.weather import after_the_landings, begin_weather


def _player_turn(side: str) -> list[Phase[SalernoState]]:
    return [
        Phase(f"{side} initial", "3.0", begin_initial, side),
        Phase(f"{side} movement", "5.1", begin_movement, side, checks_stacking=True),
        Phase(f"{side} combat", "8.1", begin_combat, side, checks_stacking=True),
        Phase(f"{side} recovery", "13.4", begin_recovery, side),
        Phase(f"{side} supply", "16.1", begin_supply, side),
    ]


SEQUENCE = RuleList(
    Phase("invasion", "24.2.1", begin_invasion, ALLIED, when=invading),
    Phase("weather", "22.1", begin_weather, when=after_the_landings),
    *_player_turn(GERMAN),
    *_player_turn(ALLIED),
    Phase("victory", "23.2", check_victory),
    kind="phase",
)
