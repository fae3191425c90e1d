"""The charts, read from a pack."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from attrs import frozen

from hexwar.combat import Cap, Chart, CombatTable, Limit, Ratio
from hexwar.errors import Fault, PackError
from hexwar.packs import Pack, cells
from hexwar.packs.declared import Count
from hexwar.procedures import effects
from hexwar.rules import RuleList

ASSAULT, MOBILE, ANTITANK = "assault", "mobile", "anti-tank"
"""The kinds of declared attack. Anti-tank fire is rolled on the assault table (16.1.5)."""

_MOST_LOSSES = 2  # 13.1.1


class Weather(StrEnum):
    """A turn's weather (5.1.1)."""

    DRY = "dry"
    CLOUDY = "cloudy"
    RAIN = "rain"


class Rates(NamedTuple):
    """One column of the terrain effects chart: movement costs for one class in one weather."""

    clear: Fraction | int
    rough: Fraction | int
    hill: Fraction | int
    mountain: Fraction | int
    woods: Fraction | int
    wadi: Fraction | int
    ford: Fraction | int
    escarpment: Fraction | int
    primary_road: Fraction | int
    secondary_road: Fraction | int
    trail_clear: Fraction | int
    trail_other: Fraction | int


@frozen
class _Untried:
    name: str
    attack: Count
    defense: Count


class Charts:
    """Every chart but the two combat results tables."""

    def __init__(self, pack: Pack) -> None:
        movement = pack.chart("movement.csv", _cost)
        self.rates = {
            (weather, motorized): Rates(
                *(movement.number(row, f"{weather} {kind}") for row in Rates._fields)
            )
            for weather in Weather
            for motorized, kind in ((False, "foot"), (True, "motorized"))
        }
        self.defense = pack.chart("defense.csv", cells.whole_number)
        self.air_arrival = pack.chart("air_arrival.csv", cells.among("A", "R", "U"))
        self.air_modifiers = pack.chart("air_modifiers.csv", cells.whole_number)
        self.retreat = pack.chart("retreat.csv", cells.among("pass", "fail"))
        self.enigma = pack.chart("enigma.csv", cells.among("yes", "no"))
        self.weather: dict[str, Chart] = {
            track: pack.chart(f"weather_{track}.csv", cells.among(*Weather))
            for track in ("campaign", "faid")
        }
        rows = pack.rows("untried.csv", _Untried, _checked, key="name")
        if not rows:
            raise PackError(Fault("untried.csv", "lists no unit"))
        self.untried = {row.name: (row.attack, row.defense) for row in rows}


def combat_tables(pack: Pack) -> RuleList[CombatTable]:
    """The assault table and the mobile table (12.4)."""
    tables = (
        CombatTable(
            name=name,
            rule="12.5.2",
            chart=pack.chart(f"{name}.csv", _result),
            drm_cap=Cap("12.5.6", 3),
            limits=(Limit("12.5.3", below=least, drm=2),),
        )
        for name, least in ((ASSAULT, Ratio(1, 5)), (MOBILE, Ratio(1, 6)))
    )
    return RuleList(*tables, kind="table")


def _result(text: str) -> str:
    result = text.upper().replace(" ", "")
    if any(effect.losses > _MOST_LOSSES for effect in effects(result)):
        raise ValueError(f"expected a result such as A1/D2R, DE or NE, not {result!r}")
    return result


def _checked(row: _Untried) -> _Untried:
    return _Untried(" ".join(row.name.split()), row.attack, row.defense)


def _cost(text: str) -> str:
    if (cost := cells.number(text)) < 0:
        raise ValueError(f"expected a cost of 0 or more, not {text!r}")
    return str(cost)
