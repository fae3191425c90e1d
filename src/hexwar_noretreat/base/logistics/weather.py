"""The weather phase (R24.1)."""

from attrs import frozen

from hexwar.engine import Roll
from hexwar_noretreat.base.model.state import BaseFields


def begin_weather(state: BaseFields) -> BaseFields:
    return state.push(WeatherRoll())


@frozen
class WeatherRoll(Roll[BaseFields]):
    rule, prompt = "R24.1", "roll for the weather"

    def rolled(self, state: BaseFields, roll: int) -> BaseFields:
        weather = state.game.charts.weather_roll[roll, state.month.season]
        return state.replace(weather=weather).log(self.rule, f"the weather is {weather}")
