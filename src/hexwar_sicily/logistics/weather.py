"""The weather phase, and the air and naval readiness phase (3.7, 11.1, 12.1)."""

from attrs import frozen

from hexwar.procedures import Then
from hexwar.values import FrozenMap
from hexwar_sicily.logistics.replacements import BuyReplacement
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, AXIS
from hexwar_sicily.special.efficiency import TenSided
from hexwar_sicily.special.mussolini import raid_on_rome
from hexwar_sicily.special.victory import holds_the_airfields

_REVIVAL_NAVAL_POINTS = 2


def begin_weather(state: SicilyFields) -> SicilyFields:
    """Roll for the weather. The first turn is dry and calm in every scenario."""
    return state.push(*[WeatherRoll()] * (state.turn > 1), Then(raid_on_rome))


@frozen
class WeatherRoll(TenSided):
    """3.7.1: one roll serves the whole map for the whole turn."""

    rule = "3.7.1"
    prompt = "roll for the weather"

    def rolled(self, state: SicilyFields, roll: int) -> SicilyFields:
        sky = state.game.charts.weather_roll.rolled(roll, "weather")
        ground, _, storm = sky.partition(" ")
        state = state.replace(weather=ground, storm=bool(storm))
        return state.log(self.rule, f"the weather is {sky}")


def begin_readiness(state: SicilyFields) -> SicilyFields:
    """Set the turn's support points and air superiority, and let each side buy a replacement."""
    charts, fixed = state.game.charts, state.rules.support_points
    box = charts.turn(state.turn)
    share = charts.modifiers["percent of support in a storm"] if state.storm else 100
    points = (box.allied_air, box.axis_air, box.naval) if fixed is None else (fixed,) * 3
    allied_air, axis_air, naval = (max(count * share // 100, 0) for count in points)
    state = state.replace(
        air_points=FrozenMap({ALLIED: 0 if state.bombing_rome else allied_air, AXIS: axis_air}),
        naval_points=max(naval - _REVIVAL_NAVAL_POINTS * state.fascist_revival, 0),  # 14.3.4
        air_supremacy=holds_the_airfields(state),
    )
    if state.air_supremacy:
        state = state.log("11.4.2", "the Allies have air superiority everywhere")
    if state.rules.introductory:
        return state
    return state.push(BuyReplacement(ALLIED), BuyReplacement(AXIS))
