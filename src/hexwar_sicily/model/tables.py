"""The charts and tracks, read from a pack."""

from typing import Literal

from attrs import frozen

from hexwar import procedures
from hexwar.combat import D10, Cap, Chart, CombatTable, Limit, Ratio
from hexwar.errors import Fault, PackError
from hexwar.packs import Pack, cells
from hexwar.packs.declared import Count, Positive, Signed
from hexwar.procedures import Effect

PROHIBITED = "P"


def effects(code: str) -> tuple[Effect, Effect]:
    """The attacker's and the defender's parts of a result. `E` alone falls on the attacker."""
    return procedures.effects("AE" if code == "E" else code)


@frozen
class TurnBox:
    """One box of the turn track. `messina` is the bonus for taking that city in this turn."""

    turn: Positive
    allied_air: Count = 0
    naval: Count = 0
    axis_air: Count = 0
    mussolini: bool = False
    messina: Signed = 0


@frozen
class UntriedCounter:
    """The hidden side of a coast defence or Ersatz counter. Some come only with Calabria."""

    id: str
    pool: Literal["coastal", "ersatz"]
    attack: Count
    defense: Count
    move: Count
    efficiency: Count
    calabria: bool = False


class Charts:
    """Every chart but the CRT."""

    def __init__(self, pack: Pack) -> None:
        movement = pack.chart("movement.csv", _cost)
        self.rates = {
            cell: None if text == PROHIBITED else movement.number(*cell)
            for cell, text in movement.cells.items()
        }
        self.defense = _figures(pack.chart("defense.csv", cells.whole_number))
        self.modifiers = _figures(pack.chart("modifiers.csv", cells.whole_number))
        self.awards = _figures(pack.chart("victory_points.csv", cells.whole_number))
        self.coordination = pack.chart("coordination.csv", cells.whole_number)
        self.weather_roll = pack.chart(
            "weather_roll.csv", cells.among("dry", "mud", "dry storm", "mud storm")
        )
        self.mussolini = pack.chart("mussolini.csv", cells.among("revival", "no effect", "fall"))
        self.naval_transport = pack.chart(
            "naval_transport.csv", cells.among("safe", "turned back", "loss", "eliminated")
        )
        self.airborne = pack.chart(
            "airborne.csv", cells.among("safe", "disrupted", "loss", "eliminated")
        )
        self.turns = {row.turn: row for row in pack.rows("turn_track.csv", TurnBox, key="turn")}
        self.untried = {row.id: row for row in pack.rows("untried.csv", UntriedCounter, key="id")}
        pack.needs.define("turn", self.turns, "turn_track.csv")
        pack.needs.define("untried counter", self.untried, "untried.csv")
        for pool in ("coastal", "ersatz"):
            if not any(row.pool == pool and not row.calabria for row in self.untried.values()):
                raise PackError(Fault("untried.csv", f"lists no {pool} counter for Sicily"))

    def turn(self, turn: int) -> TurnBox:
        """A turn's box, which is empty only where a record's own track has a gap."""
        return self.turns.get(turn) or TurnBox(turn)


def combat_table(pack: Pack, charts: Charts) -> CombatTable:
    """The CRT, with the limits of 9.4."""
    return CombatTable(
        name="crt",
        rule="9.4",
        chart=pack.chart("crt.csv", _result),
        die=D10,
        drm_cap=Cap("9.4", 3),
        limits=(
            Limit("9.4", below=Ratio(1, 3), result="E"),
            Limit("9.4", at_least=Ratio(9, 1), drm=charts.modifiers["odds above the table"]),
        ),
    )


def _figures(chart: Chart) -> dict[str, int]:
    return {row: int(text) for (row, _), text in chart.cells.items()}


def _result(text: str) -> str:
    code = text.upper().replace(" ", "")
    effects(code)
    return code


def _cost(text: str) -> str:
    if text.upper() == PROHIBITED:
        return PROHIBITED
    if (cost := cells.number(text)) <= 0:
        raise ValueError(f"expected a cost above 0, or P for prohibited, not {text!r}")
    return str(cost)
