"""A game as the page's script reads it: what each action changed, for each viewer."""

import json
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from hexwar.engine import Event, State
from hexwar.engine.plain import own_fields, to_plain
from hexwar.engine.record import Play
from hexwar.engine.view import HIDDEN
from hexwar.grid import Hex
from hexwar.pieces import Face, Unit
from hexwar.render.counters import counter_title

T = TypeVar("T", bound=Hashable)

_UNSET = object()


class Table(Generic[T]):
    """Numbers each distinct value, so that the page holds it once."""

    def __init__(self) -> None:
        self._numbers: dict[T, int] = {}

    def number(self, value: T) -> int:
        return self._numbers.setdefault(value, len(self._numbers))

    def __iter__(self) -> Iterator[T]:
        return iter(self._numbers)


class Scene(NamedTuple):
    """One action and what it changed. `player.js` reads the fields in this order."""

    player: str
    action: str
    stage: int
    events: tuple[tuple[str, str, tuple[str, ...]], ...]
    units: tuple[tuple[str] | tuple[str, str, int], ...]
    """Each changed unit with its place and look, or alone if it has gone out of sight."""
    markers: tuple[tuple[str, str], ...]
    hexes: tuple[tuple[Hex] | tuple[Hex, int], ...] = ()
    """Each hex whose markers changed, with their words, or alone if it has none left."""


class Timeline:
    """Holds only what its tracks use, so one seat's track brings no secret with it."""

    def __init__(self) -> None:
        self.scenes = Table[Scene]()
        self.stages = Table[tuple[int, str]]()
        self.looks = Table[tuple[int, int, str]]()
        self.faces = Table[Face]()
        self.marks = Table[tuple[str, ...]]()
        self.words = Table[tuple[str, ...]]()

    def track(self, plays: Sequence[Play], known: Sequence[State[Any, Any]]) -> list[Scene]:
        """Return a scene for each play, given the state after it as the viewer knows it."""
        units: dict[str, tuple[Unit, str, int]] = {}
        markers: dict[str, object] = {}
        hexes: dict[Hex, tuple[str, ...]] = {}
        return [
            Scene(
                play.player,
                play.action,
                self.stages.number((state.turn, str(state.result or state.phase))),
                tuple(map(_explained, play.events)),
                tuple(self._changed_units(state, units)),
                tuple(_changed_markers(state, markers)),
                tuple(self._changed_hexes(state, hexes)),
            )
            for play, state in zip(plays, known, strict=True)
        ]

    def _changed_units(
        self, state: State[Any, Any], shown: dict[str, tuple[Unit, str, int]]
    ) -> Iterator[tuple[str] | tuple[str, str, int]]:
        for id in [id for id in shown if id not in state.units.ids]:
            del shown[id]
            yield (id,)
        for unit in state.units:
            old = shown.get(unit.id)
            if old is None or old[0] is not unit:
                now = unit.place, self._look(unit)
                shown[unit.id] = (unit, *now)
                if old is None or old[1:] != now:
                    yield unit.id, *now

    def _changed_hexes(
        self, state: State[Any, Any], shown: dict[Hex, tuple[str, ...]]
    ) -> Iterator[tuple[Hex] | tuple[Hex, int]]:
        now = state.hex_markers()
        for hex in [hex for hex in shown if hex not in now]:
            del shown[hex]
            yield (hex,)
        for hex, words in now.items():
            if shown.get(hex) != words:
                shown[hex] = words
                yield hex, self.words.number(words)

    def _look(self, unit: Unit) -> int:
        face = unit.face()
        bare, marks = self.faces.number(face._replace(marks=())), self.marks.number(face.marks)
        return self.looks.number((bare, marks, counter_title(unit.id, face)))


def merge_hidden_actions(track: Sequence[Scene]) -> list[Scene]:
    """Merge each run of unseen actions into one, since their number may be a secret."""
    kept = list(track[:1])
    for scene in track[1:]:
        repeat = kept[-1]._replace(events=(), units=(), markers=(), hexes=())
        if scene.action != HIDDEN or scene != repeat:
            kept.append(scene)
    return kept


def _explained(event: Event) -> tuple[str, str, tuple[str, ...]]:
    return event.rule, event.text, tuple(map(str, event.trace))


def _changed_markers(state: State[Any, Any], shown: dict[str, object]) -> Iterator[tuple[str, str]]:
    now = {name: getattr(state, name) for name in own_fields(type(state), State)}
    now["score"] = dict(state.score())
    for name, value in now.items():
        if value != shown.get(name, _UNSET):
            shown[name] = value
            yield name.replace("_", " "), _in_words(to_plain(value))


def _in_words(plain: object, *, nested: bool = False) -> str:
    if isinstance(plain, dict):
        words = ", ".join(f"{key}: {_in_words(item, nested=True)}" for key, item in plain.items())
    elif isinstance(plain, list):
        words = ", ".join(_in_words(item, nested=True) for item in plain)
    elif isinstance(plain, bool):
        return "yes" if plain else "no"
    else:
        return "" if plain is None else str(plain)
    return f"({words})" if nested else words


def as_script_text(data: object) -> str:
    """Return JSON that can neither close its `script` element nor open a comment in it."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
