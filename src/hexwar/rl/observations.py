"""A seat's view as numpy arrays."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Set, Sized
from enum import Enum
from functools import lru_cache
from numbers import Real
from typing import Any, TypeAlias
from zlib import crc32

import attrs
import numpy as np
from numpy.typing import NDArray

from hexwar.engine import State, View
from hexwar.engine.plain import own_fields
from hexwar.grid import Hex
from hexwar.pieces import Unit
from hexwar.rl.actions import area_of, every_unit

Array: TypeAlias = NDArray[np.float32]

_FIGURES = 3
_STRENGTH = ("units", "steps", *(f"figure {n + 1}" for n in range(_FIGURES)))
_BUCKETS = 256


class Observer:
    """Lays out one scenario's arrays, and fills them from a view.

    The board is in axial coordinates, so each direction is the same offset from every cell, and
    a 3 by 3 convolution sees a hex's six neighbours.

    A `compact` one covers only the scenario's area and units, and keeps the planes that never
    change apart, as `terrain`.
    """

    def __init__(self, start: State[Any, Any], *, compact: bool = False) -> None:
        game, grid = start.game, start.board.grid
        axial = {hex: grid.axial(hex) for hex in (area_of(start) if compact else grid.index)}
        left, top = map(min, zip(*axial.values(), strict=True))
        self.cells = {hex: (r - top, q - left) for hex, (q, r) in axial.items()}
        self.unit_ids = tuple(start.units.ids) if compact else every_unit(start)
        self._rows = {id: row for row, id in enumerate(self.unit_ids)}
        markers = own_fields(game.state_type, State)
        self._markers = tuple(n for n, f in markers.items() if f.metadata.get("observed", True))
        self._unit_fields = tuple(own_fields(game.unit_type, Unit))
        self._seats = start.seats
        self._boxes = {box: n for n, box in enumerate(start.board.boxes, start=1)}

        ground = dict(_ground(start))
        self.terrain_planes = tuple(ground)
        self.planes: tuple[str, ...] = (
            *(() if compact else ground),
            *(f"{side} {what}" for side in game.sides for what in (*_STRENGTH, "zone", "goals")),
            "in hand",
            *(f"marker {name}" for name in self._markers),
        )
        self._plane = {name: n for n, name in enumerate(self.planes)}
        height, width = (max(axis) + 1 for axis in zip(*self.cells.values(), strict=True))
        self.terrain = np.zeros((height, width, len(ground)), np.int8)
        for plane, hexes in enumerate(ground.values()):
            for hex in filter(self.cells.__contains__, hexes):
                self.terrain[self.cells[hex]][plane] = 1
        self._ground = np.zeros((height, width, len(self.planes)), np.float32)
        if not compact:
            self._ground[:, :, : len(ground)] = self.terrain
        self.unit_columns: tuple[str, ...] = (
            *("known", "side", "row", "column", "box", "in hand"),
            *_STRENGTH[1:],
            *self._unit_fields,
        )
        self.status_names = tuple(name for name, _ in self._status(start, None, None))

    def read(self, view: View) -> dict[str, Array]:
        """Return a seat's arrays: the board's planes, a row for each unit, and the status."""
        return self._arrays(view.known, view.seat, view.player)

    def read_all(self, state: State[Any, Any]) -> dict[str, Array]:
        """Return the same arrays for the referee, with every secret."""
        return self._arrays(state, None, state.player)

    def _arrays(
        self, known: State[Any, Any], seat: str | None, player: str | None
    ) -> dict[str, Array]:
        in_hand = {word for _, word in _leaves(known.stack[:1]) if isinstance(word, str)}
        return {
            "observation": self._board(known, in_hand),
            "units": self._units(known, in_hand),
            "status": np.array(
                [value for _, value in self._status(known, seat, player)], np.float32
            ),
        }

    def _board(self, known: State[Any, Any], in_hand: set[str]) -> Array:
        planes = self._ground.copy()
        for unit in (unit for unit in known.units if unit.hex in self.cells):
            first = self._plane[f"{unit.side} units"]
            planes[self.cells[unit.hex]][first : first + len(_STRENGTH)] += (1, *_strength(unit))
        for side in known.game.sides:
            self._add(planes, f"{side} zone", dict.fromkeys(known.zoc(side), 1))
            self._add(planes, f"{side} goals", known.objectives(side))
        places = (known.units[word].place if word in known.units else word for word in in_hand)
        self._add(planes, "in hand", dict.fromkeys(places, 1))
        for name in self._markers:
            words = (word for _, word in _leaves(getattr(known, name)) if isinstance(word, str))
            self._add(planes, f"marker {name}", Counter(words))
        return planes

    def _add(self, planes: Array, name: str, figures: Mapping[str, int]) -> None:
        plane = planes[:, :, self._plane[name]]
        for place, figure in figures.items():
            if place in self.cells:
                plane[self.cells[place]] += figure

    def _units(self, known: State[Any, Any], in_hand: set[str]) -> Array:
        table = np.zeros((len(self.unit_ids), len(self.unit_columns)), np.float32)
        for unit in known.units:
            if unit.id in self._rows:  # A view may hold stand-ins for hidden units.
                table[self._rows[unit.id]] = (
                    1,
                    known.game.sides.index(unit.side),
                    *self.cells.get(unit.hex, (-1, -1)),
                    self._boxes.get(unit.place, 0),
                    unit.id in in_hand,
                    *_strength(unit),
                    *[_amount(getattr(unit, name)) for name in self._unit_fields],
                )
        return table

    def _status(
        self, known: State[Any, Any], own: str | None, player: str | None
    ) -> Iterator[tuple[str, float]]:
        score = known.score()
        yield "turn", known.turn
        yield from ((f"seat {seat}", seat == own) for seat in self._seats)
        yield from ((f"player {seat}", seat == player) for seat in self._seats)
        yield from ((f"phase {name}", name == known.phase) for name in known.game.sequence.names)
        for name in dict.fromkeys((*known.game.sides, *self._seats)):
            yield f"score {name}", score.get(name, 0)
        markers = {name: getattr(known, name) for name in self._markers}
        yield from ((f"marker {name}", _amount(value)) for name, value in markers.items())
        steps = [(type(step).__name__, step) for step in known.stack[:1]]
        yield from zip(_BUCKET_NAMES, _hashed([*markers.items(), ("step", steps)]), strict=True)


_BUCKET_NAMES = tuple(f"bucket {n}" for n in range(_BUCKETS))


def _ground(start: State[Any, Any]) -> Iterator[tuple[str, list[Hex]]]:
    board, key = start.board, start.board.key
    yield "map", list(board.grid.hexes)
    for kind, words in (("terrain", key.terrain), ("tag", key.tags)):
        yield from ((f"{kind} {word}", list(board.hexes(word))) for word in words)
    for feature in key.features:
        steps = [(a, board.grid.direction(a, b)) for a, b in board.crossings(feature)]
        for direction in range(6):
            yield f"hexside {feature} {direction}", [a for a, way in steps if way == direction]


def _strength(unit: Unit) -> tuple[int, ...]:
    return unit.steps, *_figures(unit.face().values)


@lru_cache(maxsize=1024)
def _figures(values: str) -> tuple[int, ...]:
    """Return the figures on a counter, such as `4-?-6`, with 0 for any that is not a number."""
    found = (re.search(r"\d+", part) for part in values.split("-"))
    return (*(int(digits[0]) if digits else 0 for digits in found), *[0] * _FIGURES)[:_FIGURES]


def _amount(value: object) -> float:
    """Return a value as a number: an enum's index, a collection's size, or else 1 if set."""
    if isinstance(value, Enum):
        return list(type(value)).index(value)
    if isinstance(value, int | Real):
        return float(value)
    return len(value) if isinstance(value, Sized) and not isinstance(value, str) else bool(value)


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, object]]:
    """Yield each plain value within one, with the fields and keys that lead to it."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _leaves(key, path)
            yield from _leaves(item, f"{path}/{key if isinstance(key, str | int) else ''}")
    elif isinstance(value, tuple | list | Set):
        for item in value:  # Numbers in a collection, such as a hand of cards, are names.
            yield from _leaves(str(item) if type(item) is int else item, path)
    elif attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            yield from _leaves(getattr(value, field.name), f"{path}/{field.name}")
    else:
        yield path, value


def _hashed(named: list[tuple[str, Any]]) -> list[float]:
    """Count values into buckets by their hashes. Only the plugin knows what words can occur."""
    buckets = [0.0] * _BUCKETS
    for path, leaf in (leaf for name, value in named for leaf in _leaves(value, name)):
        if isinstance(leaf, str | Enum):
            buckets[crc32(f"{path}={leaf}".encode()) % _BUCKETS] += 1
        else:
            buckets[crc32(path.encode()) % _BUCKETS] += _amount(leaf)
    return buckets
