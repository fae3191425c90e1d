"""The charts and tracks, read from a pack."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from attrs import frozen

from hexwar.combat import D10_FROM_ZERO, Chart, CombatTable, Odds, Ratio, Stage, Term
from hexwar.errors import Fault, PackError
from hexwar.packs import Pack, cells
from hexwar.packs.declared import Count, Positive, Signed
from hexwar.provenance import Provenance
from hexwar.rules import RuleList
from hexwar_june6.model.formations import MarkerName

CLEAR, HEAVY, STORM = "clear", "heavy", "storm"
WEATHERS = (CLEAR, "light", HEAVY, STORM)
PROHIBITED = "no"


class Mode(StrEnum):
    """A combat mode (12.41)."""

    ASSAULT = "assault"
    PROBE = "probe"
    STAND = "stand"
    RETREAT = "retreat"


ATTACK_MODES = (Mode.ASSAULT, Mode.PROBE)
DEFENSE_MODES = (Mode.STAND, Mode.RETREAT)


class Harm(IntEnum):
    """A result that a unit can suffer, the mildest first."""

    DIS1 = 1
    DIS2 = 2
    RED = 3


class Hit(NamedTuple):
    """A harm, and the code from A to F that shares it out (13.71)."""

    code: str
    harm: Harm


class Effect(NamedTuple):
    """What a chart's cell does to one force. `advance` is `Adv`, `MustAdv`, `Brk` or nothing."""

    hits: tuple[Hit, ...]
    retreat: int
    advance: str
    pins: bool
    scatters: bool


FORCED_ADVANCE, BREAKTHROUGH = "MustAdv", "Brk"
_ADVANCES = ("Adv", FORCED_ADVANCE, BREAKTHROUGH)
_HITS = {f"{code}-{harm.name.title()}": Hit(code, harm) for code in "ABCDEF" for harm in Harm}
_WORDS = (*_HITS, *_ADVANCES, "Ret1", "Ret2", "Pin", "Scatter", "NE")


def _result(text: str) -> str:
    return " ".join(cells.one_of("result", _WORDS, word) for word in text.split() or [text])


@lru_cache(maxsize=256)
def effect(text: str) -> Effect:
    """The meaning of a cell such as `D-Red B-Dis1 Ret1`."""
    words = _result(text).split()
    return Effect(
        hits=tuple(_HITS[word] for word in words if word in _HITS),
        retreat=2 if "Ret2" in words else int("Ret1" in words),
        advance=next((word for word in words if word in _ADVANCES), ""),
        pins="Pin" in words,
        scatters="Scatter" in words,
    )


def both_effects(cell: str) -> tuple[Effect, Effect]:
    """What a cell of the combat table does to the attacker and to the defender."""
    attacker, _, defender = cell.partition("/")
    return effect(attacker.strip()), effect(defender.strip())


@frozen(eq=False, kw_only=True)
class ModeTable(CombatTable):
    """The table of one pair of modes. A cell is the attacker's result, `/`, and the defender's."""

    mode_drm: int = 0

    def odds(self, terms: Iterable[Term]) -> tuple[Odds, ...]:
        modes = Term(Stage.DRM, "12.54", "a probe against a stand", self.mode_drm)
        return CombatTable.odds(self, [*terms, modes] if self.mode_drm else terms)


def _whole_or_no(text: str) -> int | str:
    return PROHIBITED if text.casefold() == PROHIBITED else cells.whole_number(text)


def combat_tables(pack: Pack) -> RuleList[CombatTable]:
    """The four tables that `crt.csv` holds side by side (12.42)."""
    crt, ratios = pack.chart("crt.csv", _result), pack.chart("ratios.csv", cells.whole_number)

    def table(attack: Mode, defense: Mode) -> CombatTable:
        name = f"{attack}-{defense}"
        pairs = {
            (r, "result"): [(r, f"{name} attacker"), (r, f"{name} defender")] for r in crt.rows
        }
        texts = {key: " / ".join(crt[cell] for cell in pair) for key, pair in pairs.items()}
        sources = {k: Provenance.weakest(crt.sources[c] for c in pair) for k, pair in pairs.items()}
        return ModeTable(
            name=name,
            rule="12.51",
            chart=Chart(name, crt.rows, ("result",), texts, sources),
            die=D10_FROM_ZERO,
            rounding="nearest",
            ratio_modifiers={Ratio.parse(row): int(ratios[row, "modifier"]) for row in ratios.rows},
            ratio_provenance=ratios.provenance,
            mode_drm=-3 if (attack, defense) == (Mode.PROBE, Mode.STAND) else 0,
        )

    return RuleList(*(table(a, d) for a in ATTACK_MODES for d in DEFENSE_MODES), kind="table")


@frozen(kw_only=True)
class Weather:
    """A row of `weather.csv` (4.12). Without an `attrition` modifier there is no such roll."""

    weather: Literal["clear", "light", "heavy", "storm"]
    air: Count
    naval: Count
    allied_ops: Count
    german_ops: Count
    german_move: Signed
    german_rp: Signed
    release: Signed
    attrition: Signed | None = None
    extra_air: Signed = 0


@frozen(kw_only=True)
class FixedTurn:
    """A row of `scenario_turns.csv`: what a scenario's chart lays down for one turn."""

    chart: str
    turn: Positive
    weather: Literal["clear", "light", "heavy", "storm"]
    initiative: Literal["allied", "german"]
    allied_rp: Count = 0
    german_rp: Count = 0
    allied_ops: Count = 0
    german_ops: Count = 0
    air: Count = 0
    naval: Count = 0
    replacements: Count | None = None
    markers: tuple[MarkerName, ...] = ()
    lead: MarkerName = ""


@frozen(kw_only=True)
class Chit:
    """A row of `chits.csv`: the turn by whose start it is shown, and its points (PB2.84)."""

    side: Literal["allied", "german"]
    chit: Count
    turn: Count | None = None
    points: Signed = 0


class Charts:
    """Every chart but the combat tables."""

    def __init__(self, pack: Pack) -> None:
        sky = cells.among(*WEATHERS, kind="weather")
        self.terrain = pack.chart("terrain.csv", _whole_or_no)
        self.bombardment = pack.chart("bombardment.csv", _result)
        self.airdrop = pack.chart("airdrop.csv", _result)
        self.attrition = pack.chart("attrition.csv", cells.whole_number)
        self.hesitation = pack.chart("hesitation.csv", cells.whole_number)
        self.modifiers = pack.chart("modifiers.csv", cells.whole_number)
        self.victory = pack.chart("victory_points.csv", _whole_or_no)
        self.weather_roll = pack.chart("weather_roll.csv", sky)
        self.track = pack.chart(
            "turn_track.csv", lambda t: sky(t) if t.isalpha() else cells.whole_number(t)
        )
        self.weather: dict[str, Weather] = {
            row.weather: row for row in pack.rows("weather.csv", Weather, key="weather")
        }
        self.fixed: dict[tuple[str, int], FixedTurn] = {}
        for row in pack.rows("scenario_turns.csv", FixedTurn):
            if (row.chart, row.turn) in self.fixed:
                pack.needs.refuse("scenario_turns.csv", f"{row.chart} has turn {row.turn} twice")
            self.fixed[row.chart, row.turn] = row
        pack.needs.define("chart", (chart for chart, _ in self.fixed), "scenario_turns.csv")
        if ("invasion", 1) not in self.fixed:
            pack.needs.refuse("scenario_turns.csv", "lacks turn 1 of the chart 'invasion'")
        self.chits: dict[tuple[str, int], Chit] = {
            (row.side, row.chit): row for row in pack.rows("chits.csv", Chit)
        }
        if faults := list(self._faults()):
            raise PackError(*faults)

    def _faults(self) -> Iterable[Fault]:
        for name in WEATHERS:
            if name not in self.weather:
                yield Fault("weather.csv", f"row {name!r} is missing")
        for side in ("allied", "german"):
            if {chit for owner, chit in self.chits if owner == side} != set(range(1, 7)):
                yield Fault("chits.csv", f"the {side} chits are 1 to 6")
        for (row, column), text in self.track.cells.items():
            if text.isalpha() != (column == "historical_weather"):
                yield Fault("turn_track.csv", f"turn {row} cannot have {text!r}", column=column)
        for (row, column), text in self.terrain.cells.items():
            moving = column in ("foot", "motorized")
            if text.startswith("-") if moving else text == PROHIBITED:
                yield Fault("terrain.csv", f"{row} cannot have {text!r}", column=column)

    def modifier(self, name: str) -> int:
        """A single die modifier: a beach's resistance, or one of a bombardment or a drop."""
        return int(self.modifiers[name, "value"])

    def points(self, objective: str, turn: int) -> int | None:
        """What an objective or a group is worth on a turn; None if it is not to be had then."""
        text = self.victory[objective, str(min(turn, len(self.victory.columns)))]
        return None if text == PROHIBITED else int(text)
