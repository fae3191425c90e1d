"""A game's record: versioned JSON Lines that can be read without the rules that made it."""

import json
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from hexwar.combat import Stage, Term
from hexwar.engine.events import Event, Result
from hexwar.engine.files import read_text, write_atomically
from hexwar.engine.game import Game
from hexwar.engine.plain import from_plain
from hexwar.engine.position import Position
from hexwar.engine.registry import installed
from hexwar.errors import HexwarError, RecordError

FORMAT = 1
HIDDEN = "?"
"""Stands for an action that the record's seat did not see."""


class Play(NamedTuple):
    """One action or roll in notation, who made it, and what it caused."""

    player: str
    action: str
    events: tuple[Event, ...] = ()


@frozen(kw_only=True)
class Record:
    """A game's components, then its `entries`: each play, and the position as each turn begins.

    `seat` is set if this is the game as one seat saw it; such a record cannot be replayed.
    """

    game: str
    variant: str = ""
    seed: int | None = None
    seat: str | None = None
    pack: dict[str, str] = field(factory=dict, repr=False)
    entries: tuple[Position | Play, ...] = field(default=(), repr=False)
    result: Result | None = None

    @property
    def plays(self) -> list[Play]:
        """Every action and roll."""
        return [entry for entry in self.entries if isinstance(entry, Play)]

    @property
    def positions(self) -> list[Position]:
        """The first position, then the one at the start of each later turn."""
        return [entry for entry in self.entries if isinstance(entry, Position)]

    def from_turn(self, turn: int) -> "Record":
        """A record that holds only the position with which a turn began, to resume from there."""
        for position in self.positions:
            if position.turn == turn:
                return evolve(self, entries=(position,), result=None)
        raise RecordError(f"the record has no position for turn {turn}")

    def load_game(self, game: Game[Any] | None = None) -> Game[Any]:
        """The game to replay this with: the one given, or the installed one with this pack."""
        if game is None and self.variant:
            raise RecordError(f"played under the house rules {self.variant!r}: supply that game")
        if game is None:
            return installed(self.game, lambda own: own.with_files(self.pack))
        if (game.name, game.variant_name) != (self.game, self.variant):
            rules = f"the house rules {self.variant!r}" if self.variant else "no house rules"
            raise RecordError(f"this is a record of {self.game} with {rules}, not of {game!r}")
        return game

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record. If that fails, an older file stays whole."""
        lines = (json.dumps(line, ensure_ascii=False) + "\n" for line in self._lines())
        write_atomically(Path(path), "".join(lines), RecordError)

    @classmethod
    def open(cls, path: str | PathLike[str]) -> "Record":
        """Read a record. This runs no rules, and needs no game to be installed."""
        record: Record | None = None
        entries: list[Position | Play] = []
        result = None
        for number, text in enumerate(read_text(path, RecordError).split("\n"), start=1):
            try:
                if not text.strip():
                    continue
                line = from_plain(json.loads(text), dict[str, Any], "a line")
                if record is None:
                    record = _header(line)
                elif "position" in line:
                    entries.append(Position.from_plain(line["position"]))
                elif "result" in line:
                    result = Result(line["result"].get("winner"), line["result"]["level"])
                else:
                    events = tuple(map(_event, line.get("events", ())))
                    entries.append(Play(_text(line, "player"), _text(line, "action"), events))
            except KeyError as error:
                raise RecordError(f"{path}, line {number}: {error} is missing") from None
            except json.JSONDecodeError as error:
                raise RecordError(f"{path}, line {number}: not valid JSON: {error.msg}") from None
            except (HexwarError, ValueError, TypeError, AttributeError) as error:
                raise RecordError(f"{path}, line {number}: {error}") from None
        if record is None or not entries or not isinstance(entries[0], Position):
            raise RecordError(f"{path} does not begin with a record's header and a position")
        return evolve(record, entries=tuple(entries), result=result)

    def _lines(self) -> Iterator[dict[str, Any]]:
        header = {"game": self.game, "variant": self.variant, "seed": self.seed, "seat": self.seat}
        given = {key: value for key, value in header.items() if value not in (None, "")}
        yield {"record": "hexwar", "format": FORMAT, **given, "pack": self.pack}
        for entry in self.entries:
            if isinstance(entry, Position):
                yield {"position": entry.to_plain()}
            else:
                events = {"events": list(map(_plain_event, entry.events))} if entry.events else {}
                yield {"player": entry.player, "action": entry.action, **events}
        if self.result:
            yield {"result": {"winner": self.result.winner, "level": self.result.level}}


def _text(line: dict[str, Any], key: str) -> str:
    text: str = from_plain(line[key], str, f"the {key}")
    return text


def _header(line: dict[str, Any]) -> Record:
    if line.get("record") != "hexwar":
        raise RecordError("this is not a hexwar record")
    if from_plain(line["format"], int, "the format") > FORMAT:
        raise RecordError(f"this record has format {line['format']}: it needs a newer hexwar")
    return Record(
        game=_text(line, "game"),
        variant=str(line.get("variant", "")),
        seed=from_plain(line.get("seed"), int | None, "the seed"),
        seat=from_plain(line.get("seat"), str | None, "the seat"),
        pack=from_plain(line["pack"], dict[str, str], "the pack"),
    )


def _plain_event(event: Event) -> dict[str, Any]:
    plain: dict[str, Any] = {"rule": event.rule, "text": event.text}
    if event.seen_by is not None:
        plain["seen_by"] = event.seen_by
    if event.reveals:
        plain["reveals"] = True
    if event.trace:
        plain["trace"] = [[term.stage, term.rule, term.text, term.value] for term in event.trace]
    return plain


def _event(plain: dict[str, Any]) -> Event:
    seen_by = plain.get("seen_by")
    return Event(
        str(plain["rule"]),
        str(plain["text"]),
        None if seen_by is None else tuple(seen_by),
        bool(plain.get("reveals")),
        tuple(Term(Stage(stage), *rest) for stage, *rest in plain.get("trace", ())),
    )
