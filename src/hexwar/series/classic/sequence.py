"""The sequence of play that the settings give."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from hexwar.engine import Phase, PhaseKind
from hexwar.rules import RuleList
from hexwar.series.classic.combat.declaration import begin_combat
from hexwar.series.classic.logistics.arrivals import begin_reinforcements, begin_set_up, must_set_up
from hexwar.series.classic.logistics.replacements import begin_replacements
from hexwar.series.classic.logistics.supply import check_supply
from hexwar.series.classic.logistics.weather import begin_weather
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.settings import Settings
from hexwar.series.classic.movement.moving import begin_movement
from hexwar.series.classic.victory import end_turn

_PHASES = {
    "supply": (check_supply, PhaseKind.SUPPLY),
    "replacements": (begin_replacements, PhaseKind.REINFORCEMENT),
    "reinforcements": (begin_reinforcements, PhaseKind.REINFORCEMENT),
    "movement": (begin_movement, PhaseKind.MOVEMENT),
    "combat": (begin_combat, PhaseKind.COMBAT),
    "second movement": (begin_movement, PhaseKind.MOTORIZED),
}


def sequence(settings: Settings, *, free_set_up: bool) -> RuleList[Phase[Any]]:
    """Return any free set-up, the weather, each side's phases, and the check for victory."""
    rule, first = settings.sequence.cite(), settings.sequence.sets_up_first or settings.sides[1]
    phases: list[Phase[Any]] = [
        Phase(f"{side} set-up", rule, begin_set_up, side, must_set_up, kind=PhaseKind.SETUP)
        for side in sorted(settings.sides, key=lambda side: side != first)
        if free_set_up
    ]
    if settings.weather.kinds:
        phases.append(Phase("weather", rule, begin_weather, kind=PhaseKind.WEATHER))
    phases += [phase for side in settings.sides for phase in _player_turn(settings, side)]
    return RuleList(*phases, Phase("victory", rule, end_turn, kind=PhaseKind.VICTORY), kind="phase")


def _player_turn(settings: Settings, side: str) -> Iterator[Phase[Fields]]:
    """Yield a side's phases. One that comes again is numbered, as in "red combat 2"."""
    seen: Counter[str] = Counter()
    for name in settings.phases(side):
        seen[name] += 1
        title = f"{side} {name} {seen[name]}" if seen[name] > 1 else f"{side} {name}"
        begin, kind = _PHASES[name]
        when = _weather_allows if kind is PhaseKind.MOTORIZED else None
        yield Phase(title, settings.sequence.cite("phases"), begin, side, when, kind=kind)


def _weather_allows(state: Fields) -> bool:
    return state.conditions.second_movement
