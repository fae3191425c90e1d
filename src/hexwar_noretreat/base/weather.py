"""The weather phase (R24.1)."""

from attrs import frozen

from hexwar.engine import Roll
from hexwar_noretreat.base.state import BaseState


def begin_weather(state: BaseState) -> BaseState:
    return state.push(WeatherRoll())


@frozen
class WeatherRoll(Roll[BaseState]):
    rule, prompt = "R24.1", "roll for the weather"

    def rolled(self, state: BaseState, roll: int) -> BaseState:
        weather = state.game.charts.weather_roll[roll, state.month.season]
        return state.replace(weather=weather).log(self.rule, f"the weather is {weather}")
