"""Weather and initiative (4.0)."""

from attrs import frozen

from hexwar_june6.model.charts import HEAVY, STORM
from hexwar_june6.model.state import D10Roll, June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN
from hexwar_june6.special.chits import CLOSE_AIR_SUPPORT, show_those_due
from hexwar_june6.special.scenarios import fixed_turn


def _set_in(state: June6Fields, weather: str) -> June6Fields:
    state = state.replace(
        weather=weather,
        after_storm=state.weather == STORM,
        storms=state.storms + (weather == STORM),
    )
    sky, fixed = state.sky, fixed_turn(state)
    extra = sky.extra_air if state.has_shown(*CLOSE_AIR_SUPPORT) else 0
    state = state.replace(air=(fixed or sky).air + extra, naval=(fixed or sky).naval)
    return state.log("4.11", f"the weather is {weather}")


@frozen
class GermanRoll(D10Roll):
    """The German's die gives the weather, and his bid for the initiative."""

    rule = "4.11"
    prompt = "roll the German die for weather and initiative"

    def roll_modifier(self, state: June6Fields) -> int:
        return int(state.game.charts.track.rolled(state.turn, "german_initiative"))

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        charts = state.game.charts
        if state.options["historical-weather"]:
            weather = charts.track.rolled(state.turn, "historical_weather")
        else:
            weather = (
                HEAVY if state.weather == STORM else charts.weather_roll.rolled(roll, "weather")
            )
        return _set_in(state, weather).push(AlliedRoll(roll + self.roll_modifier(state)))


@frozen
class AlliedRoll(D10Roll):
    """The Allied die is rolled until it differs from the German's `bid`."""

    rule = "4.21"
    prompt = "roll the Allied die for the initiative"

    bid: int

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        if roll == self.bid:
            return state.log(self.rule, "the dice are equal").push(self)
        side = ALLIED if roll > self.bid else GERMAN
        return state.replace(initiative=side).log(self.rule, f"the {side} side has the initiative")


def begin_initiative(state: June6Fields) -> June6Fields:
    """The dice decide, unless the scenario's chart does."""
    state = show_those_due(state)
    if (fixed := fixed_turn(state)) is None:
        return state.push(GermanRoll())
    if fixed.replacements is not None:
        state = state.replace(replacements=fixed.replacements)
    return _set_in(state, fixed.weather).replace(initiative=fixed.initiative, lead=fixed.lead)
