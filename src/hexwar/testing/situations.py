"""Random maps and mid-game positions. Each choice is drawn so that a lower one is simpler."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from attrs import evolve

from hexwar.board import Board, Sketch
from hexwar.engine import Game, Position, State
from hexwar.engine.position import placed_unit
from hexwar.engine.verbs import ATTACK
from hexwar.errors import PluginError, PositionError, UnknownName, UsageError
from hexwar.grid import Grid, Hex, HexSet
from hexwar.pieces import Units

T = TypeVar("T")

_SKETCH_RADIUS = 4
_ATTEMPTS = 50
_DRAWN_ATTEMPTS = 4


def one_in(rng: Random, cases: int) -> bool:
    """Return True once in this many `cases`. The simplest draw gives False."""
    return rng.randrange(cases) == cases - 1


def _up_to(rng: Random, most: int) -> Iterator[int]:
    """Count through any number of rounds up to `most`, each number as likely as another.

    Each round has its own draw to go on, so that shrinking can take out any one.
    """
    for done in range(most):
        if not rng.randrange(most - done + 1):
            return
        yield done


def attempts(rng: Random) -> Iterator[Random]:
    """Yield a source of random choices for each of a limited number of attempts.

    Hypothesis may make the same simplest choices for ever, so it only seeds the later attempts.
    """
    yield from [rng] * _DRAWN_ATTEMPTS
    yield from [Random(rng.getrandbits(32))] * (_ATTEMPTS - _DRAWN_ATTEMPTS)


def any_options(game: Game[Any], rng: Random) -> dict[str, object]:
    """Return a value for each of a game's options."""
    return {option.name: rng.choice(option.choices or (False, True)) for option in game.options}


def sketch(game: Game[Any], rng: Random, around: Hex | None = None) -> Sketch:
    """Return a small made-up map with the game's own terrain, whose land is all of a piece."""
    numbering, key, grid = game.numbering, game.key, game.board.grid
    spots = [numbering.column_and_row(grid.axial(hex)) for hex in grid.hexes]
    centre = numbering.column_and_row(grid.axial(around or rng.choice(list(game.board.land))))
    ends = [
        (max(middle - _SKETCH_RADIUS, min(line)), min(middle + _SKETCH_RADIUS, max(line)))
        for middle, line in zip(centre, zip(*spots, strict=True), strict=True)
    ]
    corners = [numbering.format(numbering.axial(*corner)) for corner in zip(*ends, strict=True)]
    area = Grid.rectangle(numbering, *corners)
    hexes, land = {}, area.hexes
    for _ in _up_to(rng, len(area.hexes) // 2):
        hex, terrain = rng.choice(list(land)), rng.choice(list(key.terrain))
        if terrain not in key.water:
            tag = rng.choice(list(key.tags)) if key.tags and one_in(rng, 3) else ""
            hexes[hex] = f"{terrain} {tag}".strip()
        elif _connected(land - [hex]):
            hexes[hex], land = terrain, land - [hex]
    hexsides: dict[str, list[str]] = {}
    for _ in _up_to(rng, len(area.hexes) // 4 if key.features else 0):
        feature, chain = rng.choice(list(key.features)), [rng.choice(list(land))]
        for _ in range(rng.randint(1, 4)):
            if onward := list((land & area.neighbours(chain[-1])) - chain):
                chain.append(rng.choice(onward))
        if feature not in key.water and len(chain) > 1:
            hexsides.setdefault(feature, []).append("/".join(chain))
    remarkable = {hex: words for hex, words in hexes.items() if words != key.plain}
    return Sketch("-".join(corners), remarkable, hexsides)


def _connected(land: HexSet) -> bool:
    first = land.grid.set(list(land)[:1])
    return bool(land) and land.grid.crossings.out_of(land).draining_to(first) == land


def situation(game: Game[Any], rng: Random, most_units: int = 8, **fixed: Any) -> Position:
    """Return a legal position with the sides in contact. `fixed` sets any of its fields."""
    if most_units < 1:
        raise UsageError(f"sides in contact need a unit each, but most_units is {most_units}")
    fault: object = "the sides never touch"
    for source in attempts(rng):
        try:
            if position := _attempt(game, source, most_units, fixed):
                return position
        except (PositionError, UnknownName) as error:
            fault = error
    raise PluginError(f"no legal position of {game.name} was found: {fault}")


def in_contact(state: State[Any, Any]) -> bool:
    """Return whether units of two sides touch."""
    first, *others = map(state.occupied, state.game.sides)
    return any(first.adjacent() & other for other in others)


def _attempt(
    game: Game[Any], rng: Random, most_units: int, fixed: Mapping[str, Any]
) -> Position | None:
    scenario = game.scenario(fixed.get("scenario") or rng.choice(game.scenarios))
    setup: Position = scenario.position
    turn = fixed.get("turn") or rng.randint(setup.turn, scenario.last_turn)
    phases = sorted(game.sequence, key=lambda phase: not phase.side)
    focus = _focus(game.board_for(setup.map), setup, rng)
    drawn = {
        "turn": turn,
        "phase": rng.choice(phases).name,
        "options": any_options(game, rng),
        "map": sketch(game, rng, focus) if one_in(rng, 3) else setup.map,
        "units": {},
    }
    position = evolve(setup, **{**drawn, **fixed})
    if "markers" not in fixed:
        markers = _varied(game.marker_variety(scenario, turn), rng, odds=1)
        position = evolve(position, markers=setup.markers | markers)
        if not _legal(game, position):  # The set-up's markers may name what is not there.
            position = evolve(position, markers=markers)
    state = position.unsettled(game)
    if focus not in state.board.land:
        focus = rng.choice(list(state.board.land))
    units = dict(position.units)
    for id, placement in _deployment(game, setup, state.board, focus, rng, most_units):
        if id not in units and (joined := _with_unit(state, id, placement)):
            state, units[id] = joined, placement
    position = evolve(position, units=units)
    if not in_contact(state):
        return None
    if "phase" not in fixed and rng.randrange(3):
        return _in_attack_phase(game, position, [phase.name for phase in phases], rng)
    return position


def _in_attack_phase(
    game: Game[Any], position: Position, phases: list[str], rng: Random
) -> Position:
    """Return the position in a phase that offers an attack, usually the larger side's."""
    fights = {}
    for phase in phases:
        moved = evolve(position, phase=phase)
        state = game.position(moved) if _legal(game, moved) else None
        if state and state.phase == phase and any(a.verb == ATTACK for a in state.actions()):
            fights[phase] = len(state.units.on_map(state.side or None))
    if not fights:
        return position
    phase = rng.choice(list(fights)) if one_in(rng, 4) else max(fights, key=fights.__getitem__)
    return evolve(position, phase=phase)


def _focus(board: Board, setup: Position, rng: Random) -> Hex:
    """Return where the fight is: near the set-up, at a place that matters, or anywhere."""
    places = [_placement(given)["at"] for given in setup.units.values()]
    gates = [hex for box in board.boxes.values() for hex in box.touches]
    groups = (board.grid.set(places), *map(board.hexes, board.key.tags), gates, board.land)
    return rng.choice(list(rng.choice([dry for group in groups if (dry := board.land & group)])))


def _deployment(
    game: Game[Any], setup: Position, board: Board, focus: Hex, rng: Random, most_units: int
) -> Iterator[tuple[str, Any]]:
    """Yield units' places: one side holds the focus, and the other surrounds it or mixes in."""

    def ground(*radii: int) -> list[Hex]:
        rings = (hex for radius in radii for hex in board.grid.ring(focus, radius))
        return [hex for hex in rings if hex in board.land] or [focus]

    inner, siege, ring = rng.choice(game.sides), not one_in(rng, 2), ground(1)
    near, far = rng.choice([((0, 1), (1, 2)), ((0,), (1, 2)), ((0, 1, 2), (1, 2, 3))])
    bearing = rng.randrange(len(ring))
    # Besiegers take two opposite hexes, or every other one, and their zones close the ring.
    posts = [ring[(bearing + turn) % len(ring)] for turn in rng.choice([(0, 3), (0, 2, 4), (0, 1)])]

    def place(side: str, number: int) -> Hex:
        if siege and side != inner:
            return posts[number % len(posts)]
        if not number:
            return focus if side == inner else posts[0]
        if siege:  # A second line, for a breakthrough to run into.
            return rng.choice(ground(1, 2))
        return rng.choice(
            ground(*((1, 2, 3, 4) if one_in(rng, 5) else near if side == inner else far))
        )

    for side in sorted(game.sides, key=lambda side: side != inner):
        roster = [id for id in setup.units if _counter(game, setup, id).side == side]
        start = rng.randrange(len(roster)) if roster else 0
        for number in range(most_units if roster else 0):
            # Each unit has its own draw to go on, so that shrinking can take out any one.
            if number and not rng.randrange(5 if side == inner else 30):
                break
            # Neighbours in the roster tend to be of one formation, and to have rules in common.
            id = rng.choice(roster) if one_in(rng, 3) else roster[(start + number) % len(roster)]
            given = _placement(setup.units[id])
            if number and one_in(rng, 8):
                yield id, given
                continue
            made_up = {name: given[name] for name in given if name not in _status_names(game)}
            variety = game.unit_variety(_counter(game, setup, id))
            status = _varied(variety, rng, odds=10 if siege and side != inner else 5)
            yield id, {**made_up, "at": place(side, number), **status}


def _status_names(game: Game[Any]) -> set[str]:
    return {field.name for field in game.unit_type.__attrs_attrs__}


def _placement(given: Any) -> dict[str, Any]:
    return dict(given) if isinstance(given, Mapping) else {"at": given}


def _counter(game: Game[Any], setup: Position, id: str) -> Any:
    return game.counters[_placement(setup.units[id]).get("like", id)]


def _varied(variety: Mapping[str, Sequence[Any]], rng: Random, odds: int) -> dict[str, Any]:
    return {
        name: rng.choice(values) for name, values in variety.items() if values and one_in(rng, odds)
    }


def _legal(game: Game[Any], position: Position) -> bool:
    try:
        position.unsettled(game)
    except (PositionError, UnknownName):
        return False
    return True


def _with_unit(state: State[Any, Any], id: str, placement: Any) -> State[Any, Any] | None:
    """Return the state with one more unit, if that is legal."""
    if placement["at"] not in state.board.index:
        return None
    unit = placed_unit(state.game, state.board, id, placement)
    state = state.replace(units=Units([*state.units, unit]))
    crowded = unit.hex and state.game.stacking.refusal(state.units.at(unit.hex))
    return None if crowded or any(state.faults()) else state
