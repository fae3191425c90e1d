"""A situation at the start of a phase, as plain data."""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import prod
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import attrs
from attrs import field, frozen

from hexwar.board import Board, Sketch
from hexwar.engine.files import read_text, write_atomically
from hexwar.engine.plain import (
    from_plain,
    meant,
    own_fields,
    plain_fields,
    respelt,
    to_plain,
    typed_fields,
)
from hexwar.engine.state import State
from hexwar.errors import HexwarError, PackError, PositionError, UnknownName, WrongType
from hexwar.grid import Numbering
from hexwar.packs import limits
from hexwar.packs.text import parse_toml
from hexwar.pieces import Counter, Unit, Units
from hexwar.provenance import Provenance

if TYPE_CHECKING:
    from hexwar.engine.game import Game

T = TypeVar("T")

FORMAT = 1

_MOST_MISTAKES = 50
_TYPES: dict[str, tuple[Any, str]] = {
    "turn": (Real, "a number"),
    "map": (Sketch | None, "a Sketch"),
    **dict.fromkeys(("options", "markers", "units"), (Mapping, "a dict")),
}


@frozen(kw_only=True)
class Position:
    """A situation at the start of a phase, as plain data. `Game.position` makes a state of it.

    Attributes:
        game: The game's name, which may be left out.
        scenario: The scenario whose rules apply; by default, the shortest.
        turn: The game turn.
        phase: The phase that is about to begin; by default, the first.
        options: The values of any optional rules.
        markers: The values of any fields that the game's state adds.
        units: Each unit's place, or a table of its place (`at`) and any other fields. A field of
            the counter changes that counter, and `like` makes a new one from an existing one. Units
            that are not named take no part.
        map: A `Sketch`, or None for the game's own map.
    """

    game: str = ""
    scenario: str = ""
    turn: int = 1
    phase: str = ""
    options: dict[str, Any] = field(factory=dict)
    markers: dict[str, Any] = field(factory=dict)
    units: dict[str, Any] = field(factory=dict)
    map: Sketch | None = None

    @classmethod
    def of(cls, state: State[Any, Any]) -> "Position":
        """Return a state's units and markers as a position at the start of its phase."""
        game = state.game
        defaults = game.checked_options({})
        return cls(
            game=game.name,
            scenario=state.scenario,
            turn=state.turn,
            phase=state.phase,
            options={name: on for name, on in state.options.items() if on != defaults[name]},
            markers=plain_fields(state, own_fields(game.state_type, State)),
            units={unit.id: placement_of(game, unit) for unit in state.units},
            map=state.sketch,
        )

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Position":
        """Make a position from the plain data of a TOML or JSON file."""
        fields = respelt(plain, ("format", "map"))
        version = from_plain(fields.pop("format", FORMAT), int, "the format")
        if version > FORMAT:
            raise PositionError(f"this position has format {version}: it needs a newer hexwar")
        if version < 1:
            raise PositionError(f"the format cannot be {version}")
        sketch = from_plain(fields.pop("map", {}), dict[str, Any], "the map")
        typed = typed_fields(fields, own_fields(cls, object), "key")
        return cls(**typed, map=_sketch(sketch) if sketch else None)

    def to_plain(self) -> dict[str, Any]:
        """Return the position as plain data for TOML or JSON."""
        fields = {name: to_plain(getattr(self, name)) for name in attrs.fields_dict(Position)}
        return {"format": FORMAT, **{name: value for name, value in fields.items() if value}}

    @classmethod
    def open(cls, path: str | PathLike[str]) -> "Position":
        """Read a position from a TOML file."""
        try:
            plain = parse_toml(str(path), read_text(path, PositionError, limits.TOML_BYTES))
        except PackError as error:
            raise PositionError(str(error)) from None
        if not plain:
            raise PositionError(f"{path} is empty")
        try:
            return cls.from_plain(plain)
        except PositionError as error:
            raise PositionError(f"{path}: {error}") from None

    def save(self, path: str | PathLike[str]) -> None:
        """Write the position as TOML."""
        write_atomically(Path(path), self.toml(), PositionError)

    def toml(self) -> str:
        """Return the position as the text of a TOML file."""
        import tomli_w

        try:
            return tomli_w.dumps(self.to_plain())
        except TypeError as error:
            raise PositionError(f"TOML cannot hold this position: {error}") from None

    def examine(self, game: "Game[Any]") -> tuple[State, list[str]]:
        """Return the state that the sound parts of this position make, and each fault in words.

        It is for an editor, which shows a position while it is unfinished. The state is to be
        looked at, not played. Raises a `HexwarError` only if the game, the scenario, the turn,
        the phase, an option or the map is wrong.

        Examples:
            >>> import hexwar
            >>> position = Position(units={"US-142": "2715", "GE-I79": "nowhere"})
            >>> state, faults = position.examine(hexwar.load("salerno"))
            >>> [unit.id for unit in state.units], len(faults)
            (['US-142'], 1)
        """
        try:
            state, mistakes = examined(self, game)
        except (HexwarError, LookupError, ValueError, ArithmeticError, AssertionError) as error:
            # A game's own checks may trip over a figure that play never makes.
            state, mistakes = examined(self, game, whole=False)
            cause = error if isinstance(error, HexwarError) else repr(error)
            mistakes.append(PositionError(f"the game cannot use this: {cause}"))
        return state, list(map(str, mistakes))

    def unsettled(self, game: "Game[Any]") -> Any:
        """Return the state just before this position's phase begins. Call `settled` to play."""
        state, mistakes = examined(self, game)
        if len(mistakes) == 1:
            raise mistakes[0]
        if mistakes:
            raise PositionError("; ".join(map(str, mistakes)))
        return state.as_start()


def examined(
    position: Position, game: "Game[Any]", *, whole: bool = True
) -> tuple[Any, list[HexwarError]]:
    """Return the state that the sound parts of a position make, and the errors in the rest.

    Raises at once if the game, the scenario, the turn, the phase or the map is wrong. A position
    that is not `whole` has its secrets blanked out, so it is not held to the rules.
    """
    _check_types(position)
    if meant(position.game, [game.name]) not in ("", game.name):
        raise PositionError(f"this is a position of {position.game}, not of {game.name}")
    scenario = game.scenario(meant(position.scenario, game.scenarios) or game.scenarios[0])
    if not 1 <= position.turn <= scenario.last_turn:
        raise PositionError(
            f"{scenario.name} has turns 1 to {scenario.last_turn}, not {position.turn}"
        )
    if len(position.units) > limits.COUNTERS:
        raise PositionError(f"there are more units than the limit of {limits.COUNTERS:,}")
    sketch = position.map and _sketch_for(game, position.map)
    board = game.board_for(sketch)
    phase = game.sequence[meant(position.phase, game.sequence.names) or 0]
    order = {id: place for place, id in enumerate(game.counters)}
    placements = respelt(position.units, game.counters)
    ids = sorted(placements, key=lambda id: (order.get(id, len(order)), id))
    mistakes: list[HexwarError] = []
    units = _made((partial(placed_unit, game, board, i, placements[i]) for i in ids), mistakes)
    fields = own_fields(game.state_type, State)
    given = respelt(position.markers, fields).items()
    markers = _made((partial(typed_fields, {n: v}, fields, "marker") for n, v in given), mistakes)
    resolved = _resolver(game, board)
    state = game.state_type(
        game=game,
        scenario=scenario.name,
        options=game.checked_options(respelt(position.options, [o.name for o in game.options])),
        sketch=sketch,
        board=board,
        turn=position.turn,
        phase=phase.name,
        side=phase.side,
        units=Units(units),
        stack=(),
        **{n: resolved(v, fields[n].type)[0] for marker in markers for n, v in marker.items()},
    )
    # With pieces missing, a game's own checks would blame what refers to them.
    if whole:
        mistakes += map(PositionError, State.faults(state) if mistakes else state.faults())
    return state, mistakes


def _check_types(position: Position) -> None:
    """Refuse a keyword of the wrong type. A file's fields were checked as it was read."""
    for name, (kind, wanted) in _TYPES.items():
        if not isinstance(value := getattr(position, name), kind):
            raise WrongType(f"a position's {name!r} must be {wanted}, not {reprlib.repr(value)}")


def _made(makers: Iterable[Callable[[], T]], mistakes: list[HexwarError]) -> list[T]:
    """Return what each maker makes. The errors of those that fail join the mistakes."""
    made = []
    for make in makers:
        try:
            made.append(make())
        except (PositionError, UnknownName) as error:
            mistakes.append(error)
            if len(mistakes) >= _MOST_MISTAKES:
                break
    return made


def _sketch_for(game: "Game[Any]", sketch: Sketch) -> Sketch:
    """Return a sketch in the words of the game's map key."""
    if sketch.area and size_of(game.numbering, sketch.area) > limits.HEXES:
        raise PositionError(f"the map has more hexes than the limit of {limits.HEXES:,}")
    words = (*game.key.terrain, *game.key.tags)
    hexes = {h: " ".join(meant(w, words) for w in text.split()) for h, text in sketch.hexes.items()}
    return Sketch(sketch.area, hexes, respelt(sketch.hexsides, game.key.features))


def size_of(numbering: Numbering, area: str) -> int:
    """Return the number of hexes in an area, without making them."""
    corners = (numbering.column_and_row(numbering.parse(hex)) for hex in numbering.area(area))
    return prod(abs(a - b) + 1 for a, b in zip(*corners, strict=True))


def _sketch(plain: dict[str, Any]) -> Sketch:
    plain = respelt(plain, ("hexsides",))
    chains = from_plain(plain.get("hexsides", {}), dict[str, Any], "the map's hexsides")
    split = {f: chain.split() if isinstance(chain, str) else chain for f, chain in chains.items()}
    return Sketch(
        **typed_fields({**plain, "hexsides": split}, own_fields(Sketch, object), "map key")
    )


def _counter_fields(game: "Game[Any]") -> dict[str, "attrs.Attribute[Any]"]:
    fields = own_fields(game.counter_type, object)
    hidden = {"id", "provenance", *own_fields(game.unit_type, Unit)}
    return {name: field for name, field in fields.items() if name not in hidden}


def _resolver(game: "Game[Any]", board: Board) -> Callable[[Any, Any], tuple[Any, Any]]:
    # A sketch may number a hex as another sheet of the game's own map does.
    return partial(game.pack.needs.resolved, hex=board.layout.hexes)


def placed_unit(game: "Game[Any]", board: Board, id: str, placement: object) -> Unit:
    """Return the unit that one entry of a position's `units` describes."""
    given = (
        respelt(placement, ("at", "like")) if isinstance(placement, Mapping) else {"at": placement}
    )
    if "at" not in given:
        raise PositionError(f"{id} has no place: give it one with 'at'")
    at = str(given.pop("at"))
    place = at if at in board.index else board.resolve(meant(at, board.boxes))
    model = meant(str(given.pop("like", id)), game.counters)
    if model not in game.counters:
        raise UnknownName("unit", model, game.counters)
    unit_fields = own_fields(game.unit_type, Unit)
    typed = typed_fields(given, _counter_fields(game) | unit_fields, f"{id}'s field")
    printed = {name: value for name, value in typed.items() if name not in unit_fields}
    counter: Counter = game.counters[model]
    if printed or model != id:
        counter = attrs.evolve(counter, id=id, provenance=Provenance.USER, **printed)
    if counter.side not in game.sides:
        raise UnknownName("side", counter.side, game.sides)
    hex, box = (None, place) if place in board.boxes else (place, None)
    resolved = _resolver(game, board)
    status = {n: resolved(v, unit_fields[n].type)[0] for n, v in typed.items() if n in unit_fields}
    return game.unit_type(id=id, side=counter.side, counter=counter, hex=hex, box=box, **status)


def placement_of(game: "Game[Any]", unit: Unit) -> str | dict[str, Any]:
    """Return a unit as an entry of a position's `units`."""
    details = plain_fields(unit, own_fields(game.unit_type, Unit))
    if unit.counter != game.counters.get(unit.id):
        fields = _counter_fields(game)

        def changes(model: Counter) -> dict[str, Any]:
            now = {name: getattr(unit.counter, name) for name in fields}
            return {name: value for name, value in now.items() if value != getattr(model, name)}

        models = [game.counters[unit.id]] if unit.id in game.counters else game.counters.values()
        # TOML has no None, so a model that needs none of its fields unset comes first.
        model = min(
            models, key=lambda model: (None in changes(model).values(), len(changes(model)))
        )
        # A made-up counter that changes nothing still needs one field to stay the user's own.
        details = {"like": model.id, **to_plain(changes(model) or {"name": model.name}), **details}
    return {"at": unit.place, **details} if details else unit.place
