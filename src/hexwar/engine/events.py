"""What happened, and how a game ended."""

from typing import NamedTuple

from hexwar.combat import Term


class Event(NamedTuple):
    """Something that an action caused, with the rule behind it.

    `seen_by` names the seats that may know it, or is None if all may. An event that `reveals` a
    secret cannot be taken back in fair play. A combat's event carries its `trace`.
    """

    rule: str
    text: str
    seen_by: tuple[str, ...] | None = None
    reveals: bool = False
    trace: tuple[Term, ...] = ()

    def known_to(self, seat: str) -> bool:
        """Whether a seat may know of this event."""
        return self.seen_by is None or seat in self.seen_by

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})" if self.rule else self.text


class Result(NamedTuple):
    """The winning seat, or None for a draw, and the level of victory in the rulebook's terms."""

    winner: str | None
    level: str = "victory"

    def __str__(self) -> str:
        return f"{self.winner} {self.level}" if self.winner else self.level
