"""A game's record: versioned JSON Lines that can be read without the rules that made it."""

import json
import reprlib
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from attrs import evolve, field, frozen

from hexwar.combat import Stage, Term
from hexwar.engine.events import Event, Result
from hexwar.engine.facts import NOTHING_MORE, EventKind, Fact
from hexwar.engine.files import read_bytes, write_atomically
from hexwar.engine.game import Game, instance
from hexwar.engine.plain import from_plain
from hexwar.engine.position import Position
from hexwar.engine.registry import classic_game, installed
from hexwar.errors import HexwarError, RecordError
from hexwar.packs import Pack, limits
from hexwar.packs.characters import decode, encoding
from hexwar.packs.pack import STANDALONE

T = TypeVar("T")

FORMAT = 1

_HEADER_KEYS = (
    *("record", "format", "game", "variant", "revision", "revised"),
    *("seed", "auto_roll", "seat", "lines", "set_aside", "pack"),
)


class Play(NamedTuple):
    """One action or roll in notation, who made it, and what it caused."""

    player: str
    action: str
    events: tuple[Event, ...] = ()


class _Origin(NamedTuple):
    """The line that an entry was read from, kept for the keys that this release does not know."""

    entry: object
    number: int
    line: dict[str, Any]


@frozen(kw_only=True)
class Record:
    """A stored game, which can be read without its rules.

    Attributes:
        game: The game's name.
        variant: The name of its house rules, if any.
        revision: The version of the game's rules when play began.
        revised: Each later revision, by the first turn played under it.
        seed: The seed of the dice. A seat's record has none.
        auto_roll: False if the match waited for its dice to be entered.
        seat: The seat that saw this much, or None if the record has every secret.
        pack: The text of the game's component files.
        entries: Each play, and the position as each turn begins.
        known: In a seat's record that lacks a secret, what the seat saw change with each play.
        result: How the game ended, or None.
        set_aside: The plays of an unfinished turn that a later revision refused.
        damage: Why the record ends early, if its file was damaged.
    """

    game: str
    variant: str = ""
    revision: int = 1
    revised: dict[int, int] = field(factory=dict, repr=False)
    seed: int | None = None
    auto_roll: bool = field(default=True, repr=False)
    seat: str | None = None
    pack: dict[str, str] = field(factory=dict, repr=False)
    entries: tuple[Position | Play, ...] = field(default=(), repr=False)
    known: tuple[dict[str, Any], ...] = field(default=(), repr=False)
    result: Result | None = None
    set_aside: tuple[Play, ...] = field(default=(), repr=False)
    damage: str = field(default="", eq=False)
    _origins: Mapping[int, _Origin] = field(factory=dict, eq=False, repr=False)
    _remarks: Mapping[str, Any] = field(factory=dict, eq=False, repr=False)

    @property
    def plays(self) -> list[Play]:
        """Every action and roll."""
        return [entry for entry in self.entries if isinstance(entry, Play)]

    @property
    def positions(self) -> list[Position]:
        """The first position, then the one at the start of each later turn."""
        return [entry for entry in self.entries if isinstance(entry, Position)]

    def revision_of(self, turn: int) -> int:
        """Return the revision of the game's rules under which a turn was played."""
        return max([self.revision, *(n for first, n in self.revised.items() if first <= turn)])

    def from_turn(self, turn: int) -> "Record":
        """Return a record of only the position at the start of a turn, to resume from there."""
        for position in self.positions:
            if position.turn == turn:
                return evolve(self, entries=(position,), known=(), result=None, set_aside=())
        raise RecordError(f"the record has no position for turn {turn}")

    def line_of(self, play: int) -> int:
        """Return the number of the file's line that holds a play. Both count from 1."""
        place = self._place(play)
        return self._origins[place].number if place in self._origins else place + 2

    def before(self, play: int) -> "Record":
        """Return the record cut off just before a play. Plays count from 1."""
        entries = self.entries[: self._place(play)]
        return evolve(self, entries=entries, known=self.known[: play - 1], result=None)

    def _place(self, play: int) -> int:
        places = [n for n, entry in enumerate(self.entries) if isinstance(entry, Play)]
        if not 1 <= play <= len(places):
            raise RecordError(f"the record has plays 1 to {len(places)}, not {play}")
        return places[play - 1]

    def load_game(self, game: Game[Any] | None = None) -> Game[Any]:
        """Return the game to replay this with: the one given, or one with the record's pack."""
        if game is None and self.variant:
            raise RecordError(f"played under the house rules {self.variant!r}: supply that game")
        if game is None and STANDALONE in self.pack:
            return instance(classic_game(), Pack("").restored(self.pack))
        if game is None:
            return installed(self.game, lambda own: own.restored(self.pack))
        if (game.name, game.variant_name) != (self.game, self.variant):
            rules = f"the house rules {self.variant!r}" if self.variant else "no house rules"
            raise RecordError(f"this is a record of {self.game} with {rules}, not of {game!r}")
        return game

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record. If that fails, an older file stays whole."""
        write_atomically(Path(path), "".join(map(line_text, self._lines())), RecordError)

    @classmethod
    def open(cls, path: str | PathLike[str]) -> "Record":
        """Read a record. This runs no rules, and needs no game to be installed.

        One that has lost whole lines from its end opens as an unfinished game, with `damage` set.
        """
        record, faulty = cls._read(path)
        if faulty:
            whole = f"the actions before that ({len(record.plays)}) are whole"
            remedy = "`hexwar replay --recover` or Record.recover reads them"
            raise RecordError(f"{record.damage}; {whole}, and {remedy}")
        return record

    @classmethod
    def recover(cls, path: str | PathLike[str]) -> "Record":
        """Read a record as far as its first faulty line, which its `damage` then names."""
        return cls._read(path)[0]

    @staticmethod
    def _read(path: str | PathLike[str]) -> tuple["Record", bool]:
        record: Record | None = None
        origins: list[_Origin] = []
        promised, number, damage = 0, 0, ""
        for number, text, ended in _texts(read_bytes(path, limits.RECORD_BYTES, RecordError)):
            try:
                line = _parsed(text, ended)
                if record is None:
                    record = _header(line)
                    promised = from_plain(line.get("lines", 0), int, "the count of lines")
                elif origins and isinstance(origins[-1].entry, Result):
                    raise RecordError("nothing may follow the result")
                else:
                    _checked(line.get("known", {}), dict, "what is known")
                    origins.append(_Origin(_entry(line), number, line))
            except (HexwarError, KeyError, ValueError, TypeError) as error:
                cause = f"{error} is missing" if isinstance(error, KeyError) else error
                damage = f"{path}, line {number}: {cause}"
                break
        faulty = bool(damage)
        if not faulty and len(origins) + 1 < promised:
            count = f"only {len(origins) + 1} of its {promised} lines are left"
            damage = f"{path}, line {number + 1}: the record is cut short: {count}"
        if record is None or not origins or not isinstance(origins[0].entry, Position):
            absent = f"{path} does not begin with a record's header and a position"
            raise RecordError(damage or absent)
        record = evolve(
            record,
            entries=tuple(e for e, _, _ in origins if isinstance(e, Position | Play)),
            known=tuple(line["known"] for _, _, line in origins if "known" in line),
            result=last if isinstance(last := origins[-1].entry, Result) else None,
            damage=damage,
            origins=dict(enumerate(origins)),
        )
        return record, faulty

    def _lines(self) -> Iterator[dict[str, Any]]:
        entries: list[Position | Play | Result] = [*self.entries, *filter(None, [self.result])]
        header = {
            "game": self.game,
            "variant": self.variant,
            "revision": self.revision if self.revision > 1 else None,
            "revised": sorted(self.revised.items()),
            "seed": self.seed,
            "auto_roll": None if self.auto_roll else False,
            "seat": self.seat,
            "set_aside": list(map(plain_line, self.set_aside)),
        }
        given = {key: value for key, value in header.items() if value not in (None, "", [])}
        rest = {"lines": len(entries) + 1, **self._remarks, "pack": self.pack}
        yield {"record": "hexwar", "format": FORMAT, **given, **rest}
        known = iter(self.known)
        for place, entry in enumerate(entries):
            origin = self._origins.get(place)
            line = plain_line(entry)
            if origin and origin.entry is entry:
                line = origin.line | line if isinstance(entry, Position) else origin.line
            if isinstance(entry, Play) and (changes := next(known, None)) is not None:
                line = line | {"known": changes}
            yield line


def _texts(data: bytes) -> Iterator[tuple[int, str, bool]]:
    """Yield each filled line with its number, and whether it has its end.

    Lines are decoded one by one, so that a damaged character spoils no other line.
    """
    narrow = decode(data).encode() if encoding(data).startswith("utf-16") else data
    for number, line in enumerate(narrow.splitlines(keepends=True), start=1):
        if (text := decode(line)).strip():
            yield number, text.strip(), text.endswith("\n")


def _parsed(text: str, ended: bool) -> dict[str, Any]:
    try:
        line = json.loads(text)
        limits.check_nesting(line)
    except RecursionError:
        raise RecordError(f"the line {limits.TOO_DEEP}") from None
    except json.JSONDecodeError as error:
        cut = not ended and text.startswith("{")
        raise RecordError(
            "the record is cut short in this line" if cut else f"not valid JSON: {error.msg}"
        ) from None
    return _checked(line, dict, "a line")


def _checked(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise RecordError(f"{what} cannot be {reprlib.repr(value)}")
    return value


def _text(line: dict[str, Any], key: str) -> str:
    return _checked(line[key], str, f"the {key}")


def _header(line: dict[str, Any]) -> Record:
    if line.get("record") != "hexwar":
        raise RecordError("this is not a hexwar record")
    if (version := _checked(line["format"], int, "the format")) > FORMAT:
        raise RecordError(f"this record has format {version}: it needs a newer hexwar")
    if version < 1:
        raise RecordError(f"the format cannot be {version}")
    if (revision := _checked(line.get("revision", 1), int, "the revision")) < 1:
        raise RecordError(f"the revision cannot be {revision}")
    revised = from_plain(line.get("revised", []), tuple[tuple[int, int], ...], "the revisions")
    aside = _checked(line.get("set_aside", []), list, "the plays set aside")
    return Record(
        game=_text(line, "game"),
        variant=_checked(line.get("variant", ""), str, "the variant"),
        revision=revision,
        revised=dict(revised),
        set_aside=tuple(_play(_checked(play, dict, "a play")) for play in aside),
        seed=from_plain(line.get("seed"), int | None, "the seed"),
        auto_roll=_checked(line.get("auto_roll", True), bool, "auto_roll"),
        seat=from_plain(line.get("seat"), str | None, "the seat"),
        pack=from_plain(line["pack"], dict[str, str], "the pack"),
        remarks={key: value for key, value in line.items() if key not in _HEADER_KEYS},
    )


def _entry(line: dict[str, Any]) -> Position | Play | Result:
    if "position" in line:
        return Position.from_plain(_checked(line["position"], dict, "the position"))
    if "result" in line:
        result = _checked(line["result"], dict, "the result")
        winner = from_plain(result.get("winner"), str | None, "the winner")
        return Result(winner, _text(result, "level"))
    return _play(line)


def _play(line: dict[str, Any]) -> Play:
    events = _checked(line.get("events", []), list, "the events")
    return Play(_text(line, "player"), _text(line, "action"), tuple(map(_event, events)))


def line_text(line: dict[str, Any]) -> str:
    """Return one line as it stands in a record's file."""
    return json.dumps(line, ensure_ascii=False) + "\n"


def plain_line(entry: Position | Play | Result) -> dict[str, Any]:
    """Return an entry as the data of its line."""
    if isinstance(entry, Position):
        return {"position": entry.to_plain()}
    if isinstance(entry, Result):
        return {"result": {"winner": entry.winner, "level": entry.level}}
    events = {"events": list(map(_plain_event, entry.events))} if entry.events else {}
    return {"player": entry.player, "action": entry.action, **events}


def _plain_event(event: Event) -> dict[str, Any]:
    plain: dict[str, Any] = {"rule": event.rule, "text": event.text}
    if event._fact != NOTHING_MORE:
        plain |= {"kind": event.kind, "data": event.data}
    if event.seen_by is not None:
        plain["seen_by"] = event.seen_by
    if event.reveals:
        plain["reveals"] = True
    if event.trace:
        plain["trace"] = [[term.stage, term.rule, term.text, term.value] for term in event.trace]
    return plain


def _event(value: object) -> Event:
    plain = _checked(value, dict, "an event")
    seen_by = plain.get("seen_by")
    event = Event(
        _text(plain, "rule"),
        _text(plain, "text"),
        None if seen_by is None else from_plain(seen_by, tuple[str, ...], "seen_by"),
        _checked(plain.get("reveals", False), bool, "reveals"),
        tuple(map(_term, _checked(plain.get("trace", []), list, "the trace"))),
    )
    if "kind" not in plain:
        return event
    kind = from_plain(plain["kind"], EventKind, "an event's kind")
    return event.telling(Fact(kind, _checked(plain.get("data"), dict, "an event's data")))


def _term(value: object) -> Term:
    return Term(*from_plain(value, tuple[Stage, str, str, int], "a term of the trace"))
