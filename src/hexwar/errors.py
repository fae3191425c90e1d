"""One error class for each kind of mistake."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import NamedTuple

__all__ = [
    "Fault",
    "HexwarError",
    "IllegalAction",
    "MissingExtra",
    "MissingRules",
    "PackError",
    "PluginError",
    "PositionError",
    "RecordError",
    "SimulationError",
    "TooLarge",
    "UndoError",
    "UnknownName",
    "UsageError",
    "WrongType",
    "unknown_names",
]

_MOST_NAMES_LISTED = 12


class HexwarError(Exception):
    """The base class of every error that hexwar raises on purpose."""


class IllegalAction(HexwarError, ValueError):
    """The rules forbid an action.

    Attributes:
        rule: The rule's number in the rulebook.
        reason: A sentence that says why.
    """

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})"


class UnknownName(HexwarError, LookupError, ValueError):
    """No game, scenario, unit, hex or other thing has the name that was given.

    Attributes:
        kind: What was looked for, such as `"unit"`.
        name: The name that was given.
        known: The names that exist.
    """

    def __init__(self, kind: str, name: object, known: Iterable[str]) -> None:
        self.kind = kind
        self.name = str(name)
        self.known = tuple(known)
        super().__init__(kind, self.name, self.known)

    @property
    def nearest(self) -> str | None:
        """The known name that is most like the unknown one, or None if none is close."""
        by_folded = {name.casefold(): name for name in self.known}
        matches = get_close_matches(self.name.casefold()[:100], by_folded, n=1, cutoff=0.5)
        return by_folded[matches[0]] if matches else None

    def __str__(self) -> str:
        message = f"unknown {self.kind} {self.name!r}"
        if nearest := self.nearest:
            return f"{message}; did you mean {nearest!r}?"
        if 0 < len(self.known) <= _MOST_NAMES_LISTED:
            return f"{message}; choose from {', '.join(self.known)}"
        return message


def unknown_names(*checks: tuple[str, Iterable[str], Collection[str]]) -> list[str]:
    """Return an error message for each name that is not among the known ones.

    Args:
        *checks: Each is a kind of thing, the names to check, and the known names.

    Examples:
        >>> unknown_names(("side", ["axis", "alied"], ["axis", "allied"]))
        ["unknown side 'alied'; did you mean 'allied'?"]
    """
    return [
        str(UnknownName(kind, name, known))
        for kind, names, known in checks
        for name in sorted(names)
        if name not in known
    ]


class Fault(NamedTuple):
    """One thing that is wrong in a file.

    Attributes:
        file: The file's name.
        problem: What is wrong.
        row: The row, if known. Rows count from 1, as in a spreadsheet.
        column: The column's heading, if known.
    """

    file: str
    problem: str
    row: int | None = None
    column: str | None = None

    def __str__(self) -> str:
        row = f", row {self.row}" if self.row else ""
        column = f", column {self.column}" if self.column else ""
        return f"{self.file}{row}{column}: {self.problem}"


class PackError(HexwarError, ValueError):
    """A pack cannot be used. `faults` holds a `Fault` for each thing that is wrong with it."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class PositionError(HexwarError, ValueError):
    """A position is malformed, or could not arise under the rules."""


class RecordError(HexwarError, ValueError):
    """A record cannot be written, read or replayed."""


class PluginError(HexwarError):
    """A game plugin is broken: it does not load, or it leaves a player with nothing to do."""


class UndoError(HexwarError):
    """There is nothing to undo, or undoing would take back a roll or a reveal."""


class UsageError(HexwarError, ValueError):
    """A function or a command was called with arguments that it cannot use."""


class WrongType(HexwarError, TypeError):
    """An argument has the wrong type. This is also a `TypeError`."""


class MissingRules(UsageError, NotImplementedError):
    """A game has no rules for what is asked, such as supply. This is a `UsageError`."""


class TooLarge(UsageError):
    """A question needs more work than its `limit` allows. This is a `UsageError`."""


class SimulationError(HexwarError):
    """A simulation's workers or files have failed. The rows already written are safe."""


class MissingExtra(HexwarError, ModuleNotFoundError):
    """A feature needs an optional dependency. This is also an `ImportError`.

    The message says how to install it.
    """
