"""The weather phase (22.0)."""

from attrs import frozen

from hexwar.engine import Roll
from hexwar.values import FrozenMap
from hexwar_salerno.combat.support import MARKERS
from hexwar_salerno.model.state import MOST_SUPPLY_POINTS, SalernoFields
from hexwar_salerno.model.units import ALLIED, GERMAN
from hexwar_salerno.movement.control import germans_within
from hexwar_salerno.movement.naval import shelled

_AIRFIELD_PERIMETER = 3


def after_the_landings(state: SalernoFields) -> bool:
    """24.1: turn 1 has no weather phase."""
    return state.turn > 1


def begin_weather(state: SalernoFields) -> SalernoFields:
    """Begin a turn. Last turn's paratroops now need supply like anyone (21.6.3)."""
    return state.unmark("dropped").push(WeatherRoll())


@frozen
class WeatherRoll(Roll[SalernoFields]):
    """Move the weather marker, ready the support that it allows, and add supply points."""

    rule = "22.1"
    prompt = "roll for the weather"

    def rolled(self, state: SalernoFields, roll: int) -> SalernoFields:
        charts, board = state.game.charts, state.board
        track = list(charts.weather)
        moved = track.index(state.weather) + int(charts.weather_roll.rolled(roll, "boxes"))
        box = charts.weather[track[moved % len(track)]]
        held = state.controlled(ALLIED)
        ready = {*(f"{n}-air" for n in box.air), *(f"{n}-navy" for n in box.navy)}
        airfields = held & board.hexes("airfield")
        if not all(germans_within(state, hex, _AIRFIELD_PERIMETER) for hex in airfields):
            ready.discard("german-air")  # 22.2.3
        port_works = board.salerno is not None and board.salerno in held
        bonus = box.port_bonus if port_works and not shelled(state, str(board.salerno)) else 0
        income = {ALLIED: box.allied_supply + bonus, GERMAN: box.german_supply}
        points = FrozenMap(
            (side, min(state.supply_points.get(side, 0) + gained, MOST_SUPPLY_POINTS))
            for side, gained in income.items()
        )
        state = state.replace(
            weather=box.box, ready=frozenset(ready & MARKERS.keys()), supply_points=points
        )
        return state.log(self.rule, f"weather box {box.box}: {box.sky.replace('_', ' ')}")
