"""The weather phase (5.1)."""

from attrs import frozen

from hexwar.combat import Chart
from hexwar.engine import Roll
from hexwar_kasserine.model.charts import Weather
from hexwar_kasserine.model.key import PAVED
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import AXIS
from hexwar_kasserine.movement import control
from hexwar_kasserine.movement.control import CONTROL


def begin_weather(state: KasserineFields) -> KasserineFields:
    """Roll for the weather, unless the scenario or history settles it."""
    rules = state.rules
    if rules.opening_weather and state.turn == rules.position.turn:
        return _change(state, rules.opening_weather, "18.3.4")
    if state.options["historical-weather"]:
        return _change(state, Weather(_track(state).rolled(state.turn, "historical")), "5.1.6")
    return state.push(WeatherRoll())


@frozen
class WeatherRoll(Roll[KasserineFields]):
    """One die, read in this turn's box of the turn record track."""

    rule = "5.1.1"
    prompt = "roll for the weather"

    def rolled(self, state: KasserineFields, roll: int) -> KasserineFields:
        return _change(state, Weather(_track(state).rolled(state.turn, str(roll))), self.rule)


def _track(state: KasserineFields) -> Chart:
    return state.game.charts.weather[state.rules.weather_track]


def _change(state: KasserineFields, weather: Weather, rule: str) -> KasserineFields:
    state = state.replace(weather=weather).log(rule, f"the weather is {weather}")
    if state.raining:
        state = state.replace(has_rained=True)
        roads = state.board.crossings(*PAVED).leading_to(state.board.grid.hexes)
        for unit in state.units.on_map(AXIS):
            if unit.counter.trait == "tiger" and unit.hex not in roads:
                state = state.withdraw(unit, "16.3.2", "bogs down for good")
    return CONTROL.settle(control.rouse_reserves(state))
