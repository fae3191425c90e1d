"""The weather of a turn, as the scenario lays it down or the die gives it."""

from typing import ClassVar

from attrs import field, frozen

from hexwar.engine import Roll
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.settings import BY_DIE


def begin_weather(state: Fields) -> Fields:
    """Set the turn's weather, or roll for it. The last entry of a list holds for later turns."""
    weather = state.settings.weather
    by_turn = state.rules.weather or weather.by_turn or (BY_DIE,) * bool(weather.by_die)
    if not by_turn:
        return state
    name = by_turn[min(state.turn, len(by_turn)) - 1]
    if name == BY_DIE:
        return state.push(WeatherRoll(rule=weather.cite("by_die")))
    return _set(state, name, weather.cite("by_turn"))


@frozen
class WeatherRoll(Roll[Fields]):
    """One six-sided die picks the weather."""

    rule: str = field(kw_only=True)  # type: ignore[misc]
    prompt: ClassVar[str] = "roll for the weather"

    def rolled(self, state: Fields, roll: int) -> Fields:
        return _set(state, state.settings.weather.by_die[roll - 1], self.rule)


def _set(state: Fields, name: str, rule: str) -> Fields:
    return state.replace(weather=name).log(rule, f"the weather is {name}")
