"""The charts and tracks, read from a pack."""

from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from attrs import frozen

from hexwar.combat import Cap, CombatTable, Limit, Ratio
from hexwar.packs import Pack, cells
from hexwar.packs.declared import Count, Named, Positive, Signed
from hexwar_salerno.model.units import Nation


class Effect(NamedTuple):
    """What a CRT result does (10.1). With `enemy_picks`, each loss is the opponent's choice."""

    defender_loss: bool = False
    attacker_loss: bool = False
    enemy_picks: bool = False
    retreat: int = 0
    rout: bool = False
    advance: int = 0


LIMITED_ADVANCE = 1
EFFECTS = {
    "DS": Effect(defender_loss=True, enemy_picks=True, retreat=4, rout=True, advance=4),
    "DR4": Effect(retreat=4, rout=True, advance=3),
    "D1": Effect(defender_loss=True, retreat=3, advance=3),
    "A1/D1": Effect(defender_loss=True, attacker_loss=True, retreat=2, advance=2),
    "A1/DR2": Effect(attacker_loss=True, retreat=2, advance=2),
    "DR2": Effect(retreat=2, advance=2),
    "DRX": Effect(defender_loss=True, attacker_loss=True, enemy_picks=True, retreat=2, advance=2),
    "Dis": Effect(),
    "EX": Effect(defender_loss=True, attacker_loss=True, enemy_picks=True, advance=LIMITED_ADVANCE),
    "A1": Effect(attacker_loss=True),
}


class Stand(StrEnum):
    """A result of the determined defense table (11.4.1)."""

    COSTLY_FAILURE = "costly failure"
    FAILURE = "failure"
    DELAY = "delay"
    PARTIAL = "partial"
    COSTLY_HOLD = "costly hold"
    EXCHANGE_HOLD = "exchange hold"
    DISRUPTED_HOLD = "disrupted hold"


class Replacement(StrEnum):
    """The kinds of replacement (20.1.2)."""

    INFANTRY = "infantry"
    TANK = "tank"
    SPECIAL = "special"


@frozen
class WeatherBox:
    """One box of the weather track (22.1)."""

    box: str
    sky: Literal["clear", "air_support", "cloudy", "rain"]
    air: tuple[Nation, ...] = ()
    navy: tuple[Nation, ...] = ()
    allied_supply: Count = 0
    port_bonus: Count = 0
    german_supply: Count = 0


@frozen
class TurnBox:
    """One box of the turn track: the benchmark of 23.2, and each nation's replacements."""

    turn: Positive
    benchmark: Signed | None = None
    german: tuple[Replacement, ...] = ()
    cw: tuple[Replacement, ...] = ()
    us: tuple[Replacement, ...] = ()


@frozen
class _RemnantPool:
    pool: str
    count: Count


@frozen
class SpecialRules:
    """What the rules name: the formation of S2.2, the beach of 24.4.3 and the coast of 9.6."""

    withdrawn_formation: Annotated[str, Named("formation")]
    follow_up_beach: Annotated[str, Named("beach")]
    first_row_in_naval_range: Count


class Charts:
    """Every chart but the CRT."""

    def __init__(self, pack: Pack) -> None:
        movement = pack.chart("movement.csv", _cost)
        self.rates = {cell: movement.number(*cell) for cell in movement.cells}
        self.determined_defense = pack.chart("determined_defense.csv", _stands)
        self.invasion = pack.chart("invasion.csv", cells.among("1", "2", "1 loss", "2 loss"))
        self.weather_roll = pack.chart("weather_roll.csv", cells.count)
        self.garrison = pack.chart("garrison.csv", cells.count)
        self.rally = pack.chart("rally.csv", cells.among("yes", "no"))
        self.attrition = pack.chart("attrition.csv", cells.among("yes", "no"))
        self.disengagement = pack.chart("disengagement.csv", cells.among("yes", "no", "loss"))
        self.airdrop = pack.chart(
            "airdrop.csv", cells.among("eliminated", "loss", "disrupted", "half effective", "safe")
        )
        self.weather = {row.box: row for row in pack.rows("weather.csv", WeatherBox, key="box")}
        self.turns = {row.turn: row for row in pack.rows("turn_track.csv", TurnBox, key="turn")}
        pools = pack.rows("remnants.csv", _RemnantPool, key="pool")
        self.remnants = {row.pool: row.count for row in pools}
        pack.needs.define("remnant", self.remnants, "remnants.csv")
        pack.needs.define("weather box", self.weather, "weather.csv")
        pack.needs.require("weather box", "A")  # The marker starts there.

    def turn(self, turn: int) -> TurnBox:
        """A turn's box, which is empty before the track begins."""
        return self.turns.get(turn) or TurnBox(turn)


def combat_table(pack: Pack) -> CombatTable:
    """The CRT. A cell is a result, then `orange` or `red` if it is coloured (11.2.2)."""
    return CombatTable(
        name="crt",
        rule="8.3",
        chart=pack.chart("crt.csv", _crt_cell),
        strength_cap=Cap("8.4.5", 20),
        limits=(
            Limit("8.6.1", below=Ratio(1, 3), forbidden=True),
            Limit("8.6.1", at_least=Ratio(10, 1), result="DS"),
        ),
        code=_result_code,
    )


def _result_code(cell: str) -> str:
    return cell.partition(" ")[0]


def _crt_cell(text: str) -> str:
    result, _, colour = text.partition(" ")
    result = cells.one_of("result", EFFECTS, result)
    return f"{result} {cells.one_of('colour', ('orange', 'red'), colour)}" if colour else result


def _stands(text: str) -> str:
    return " or ".join(cells.one_of("result", Stand, s) for s in text.casefold().split(" or "))


def _cost(text: str) -> str:
    if (cost := cells.number(text)) <= 0:
        raise ValueError(f"expected a cost above 0, not {text!r}")
    return str(cost)
