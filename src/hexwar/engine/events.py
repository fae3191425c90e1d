"""What happened, and how a game ended."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from hexwar.combat import Term
from hexwar.engine.facts import NOTHING_MORE, EventKind, Fact
from hexwar.engine.plain import to_plain


class _Words(NamedTuple):
    rule: str
    text: str
    seen_by: tuple[str, ...] | None = None
    reveals: bool = False
    trace: tuple[Term, ...] = ()


class Event(_Words):
    """Something that an action caused, as `text` and a `rule`, and as a `kind` and `data`.

    `seen_by` names the seats that may know it, or is None if all may. An event that `reveals` a
    secret cannot be taken back in fair play. The event that gives a combat's odds has their
    `trace`.

    Examples:
        >>> import hexwar
        >>> match = hexwar.Match(hexwar.load("salerno").start("tournament"), seed=7)
        >>> _ = match.script(["place N1", "place S2"])
        >>> (event,) = match.move("GE-I79", "2816")
        >>> print(event, event.kind, event.data["to"], sep="; ")
        GE-I79 moves to 2816 (5.1); move; 2816
    """

    # Kept outside the tuple, which programs unpack and compare as five fields.
    _fact = NOTHING_MORE

    @property
    def kind(self) -> EventKind:
        """What sort of event this is, from one short list for all games."""
        return self._fact.kind

    @property
    def data(self) -> dict[str, Any]:
        """The event's details, for `json.dumps`. Each kind has the same keys in every game."""
        return {
            k: list(v) if isinstance(v, tuple | list) else v for k, v in self._fact.data.items()
        }

    def to_plain(self) -> dict[str, Any]:
        """Return the event as data for `json.dumps`, as a plain view's `events` hold it."""
        return {
            "kind": str(self.kind),
            "rule": self.rule,
            "text": self.text,
            "data": to_plain(self.data),
            "trace": plain_trace(self.trace),
        }

    def telling(self, fact: Fact) -> Self:
        """Return a copy with this kind and data."""
        event = tuple.__new__(type(self), self)
        event._fact = fact
        return event

    def _replace(self, /, **changes: Any) -> Self:
        return super()._replace(**changes).telling(self._fact)

    def known_to(self, seat: str) -> bool:
        """Return whether a seat may know of this event."""
        return self.seen_by is None or seat in self.seen_by

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})" if self.rule else self.text


def plain_trace(trace: Iterable[Term]) -> list[dict[str, Any]]:
    """Return the terms of a combat or a roll."""
    return [term._asdict() | {"stage": str(term.stage)} for term in trace]


class Result(NamedTuple):
    """How a game ended.

    Attributes:
        winner: The winning seat, or None for a draw.
        level: The level of victory, in the rulebook's words.
    """

    winner: str | None
    level: str = "victory"

    def __str__(self) -> str:
        return f"{self.winner} {self.level}" if self.winner else self.level
