"""Reading `results.csv`, which says what each result code of a combat table does."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple

from attrs import frozen

from hexwar.errors import Fault, PackError, UnknownName
from hexwar.packs import cells
from hexwar.packs.pack import Pack
from hexwar.packs.rows import WrongCell
from hexwar.packs.text import parse_csv
from hexwar.values import FrozenMap

__all__ = ["RESULTS", "ResultCodes", "ResultEffect", "read_results"]

RESULTS = "results.csv"
"""The name of the file that defines a pack's result codes, `results.csv`."""

_STEPS = r"([1-9]|a)(?: steps?)?"
_LOSE = re.compile(rf"(each )?loses? {_STEPS}")
_RETREAT = re.compile(rf"retreats? ([1-9]|a)(?: hex(?:es)?)?(?: or loses? {_STEPS})?")
_EXCHANGE = re.compile(r"exchange (?:by )?(steps|strength)")
_BOX = re.compile(r"go(?:es)? to (?:the )?(.+)")
_CASE = re.compile(r"\s+against\s+(?:an?\s+)?", re.IGNORECASE)
_NOTHING = ("", "-", "none", "nothing", "no effect")
_SAMPLES = (
    *("lose 1", "each loses 1", "eliminated", "retreat 1", "retreat 1 or lose 1"),
    *("exchange steps", "exchange strength", "go to BOX", "counterattack"),
)


class ResultEffect(NamedTuple):
    """What a result code does to one side.

    Attributes:
        losses: The steps that the side loses, shared among its units.
        each: The further steps that each unit loses.
        eliminated: Whether all its units are eliminated.
        retreat: How many hexes it retreats.
        to_stay: How many steps it may lose instead of retreating, or 0 if it may not.
        exchange: Whether it must match the enemy's loss, in `"steps"` or in `"strength"`.
        box: The box off the map to which its survivors go, if any.
        counterattack: Whether it counterattacks.
        extras: Any effects that the game carries out itself.
    """

    losses: int = 0
    each: int = 0
    eliminated: bool = False
    retreat: int = 0
    to_stay: int = 0
    exchange: Literal["", "steps", "strength"] = ""
    box: str = ""
    counterattack: bool = False
    extras: tuple[str, ...] = ()

    @property
    def retreats(self) -> bool:
        """Whether the side is told to retreat."""
        return self.retreat > 0


@frozen(eq=False)
class ResultCodes:
    """What each result code of a combat table does, as `read_results` reads it.

    Attributes:
        rows: The effects on the attacker and on the defender, by code and case. A case is a
            special situation, such as `fort` in `DR against fort`. The usual case is "".
    """

    rows: Mapping[tuple[str, str], tuple[ResultEffect, ResultEffect]]
    meanings: Mapping[str, str] = FrozenMap()
    """What each code does in the usual case, in the file's own words."""

    @property
    def codes(self) -> tuple[str, ...]:
        """The codes, in the file's order."""
        return tuple(code for code, case in self.rows if not case)

    def code(self, text: str) -> str:
        """Return the code that a table's cell spells. Raises `UnknownName` if it has no row."""
        return cells.one_of("result", self.codes, text)

    def effects(self, code: str, cases: Iterable[str] = ()) -> tuple[ResultEffect, ResultEffect]:
        """Return the effects on the attacker and the defender, in the first case that has a row."""
        case = next((case for case in cases if (code, case) in self.rows), "")
        return self.rows[self.code(code), case]


@frozen
class _Row:
    code: str
    attacker: str = ""
    defender: str = ""


def read_results(
    pack: Pack, *, boxes: Iterable[str] = (), cases: Iterable[str] = (), extras: Iterable[str] = ()
) -> ResultCodes:
    """Return a pack's result codes. Raises `PackError` with every fault in `results.csv`.

    The file may name these `boxes`, these `cases` (as in `DR against fort`), and these `extras`,
    which are effects that the game carries out itself.
    """
    parse_csv(RESULTS, pack.text(RESULTS), ("code", "attacker", "defender"))  # All must be there.
    known_cases = tuple(cases)
    effect = partial(_effect, boxes=tuple(boxes), extras=tuple(extras))

    def code_and_case(row: _Row) -> tuple[str, str]:
        code, *case = _CASE.split(row.code, maxsplit=1)
        return code, cells.one_of("case", known_cases, case[0]) if case else ""

    def check(row: _Row) -> _Row:
        for column in ("attacker", "defender"):
            try:
                effect(getattr(row, column))
            except ValueError as error:
                raise WrongCell(column, str(error)) from None
        exchanges = {effect(row.attacker).exchange, effect(row.defender).exchange}
        if exchanges == {"steps", "strength"}:
            raise WrongCell("defender", "both sides must exchange in the same way")
        return _Row(" against ".join(filter(None, code_and_case(row))), row.attacker, row.defender)

    read = {code_and_case(row): row for row in pack.rows(RESULTS, _Row, check, key="code")}
    rows = {key: (effect(row.attacker), effect(row.defender)) for key, row in read.items()}
    if lone := [(code, case) for code, case in rows if (code, "") not in rows]:
        problem = "'{0} against {1}' needs a row for plain {0!r} too"
        raise PackError(*(Fault(RESULTS, problem.format(*key)) for key in lone))
    return ResultCodes(
        rows, {code: _meaning(row) for (code, case), row in read.items() if not case}
    )


def _meaning(row: _Row) -> str:
    sides = {"attacker": row.attacker, "defender": row.defender}
    parts = [f"{side}: {text}" for side, text in sides.items() if text.casefold() not in _NOTHING]
    return ". ".join(parts) or "no effect"


def _effect(text: str, boxes: tuple[str, ...], extras: tuple[str, ...]) -> ResultEffect:
    fields: dict[str, Any] = {}
    own = []
    for phrase in re.split(r"[,;]|\b(?:and|then)\b", " ".join(text.casefold().split())):
        if (phrase := phrase.strip(" .")) in extras:
            own.append(phrase)
        elif phrase not in _NOTHING:
            said = _phrase(phrase, boxes, extras)
            if said.keys() & fields.keys():
                raise ValueError(f"{phrase!r} repeats an earlier effect")
            fields |= said
    return ResultEffect(**fields, extras=tuple(own))


def _phrase(phrase: str, boxes: tuple[str, ...], extras: tuple[str, ...]) -> dict[str, Any]:
    """Return the fields of a `ResultEffect` that one phrase sets."""
    if phrase in ("eliminated", "counterattack"):
        return {phrase: True}
    if found := _LOSE.fullmatch(phrase):
        return {"each" if found[1] else "losses": _count(found[2])}
    if found := _RETREAT.fullmatch(phrase):
        return {"retreat": _count(found[1]), "to_stay": _count(found[2] or "0")}
    if found := _EXCHANGE.fullmatch(phrase):
        return {"exchange": found[1]}
    if found := _BOX.fullmatch(phrase):
        return {"box": cells.one_of("box", boxes, found[1])}
    raise UnknownName("effect", phrase, (*_SAMPLES, *extras))


def _count(word: str) -> int:
    return 1 if word == "a" else int(word)
