"""The game as one seat knows it, written into that seat's record and read back without play."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, TypeAlias

from attrs import evolve

from hexwar.engine.game import Game
from hexwar.engine.plain import from_plain, own_fields, to_plain, typed_fields
from hexwar.engine.position import Position, examined, placed_unit, placement_of
from hexwar.engine.record import Play, Record
from hexwar.engine.state import State
from hexwar.engine.view import HIDDEN
from hexwar.errors import HexwarError, RecordError
from hexwar.pieces import Units

AnyState: TypeAlias = State[Any, Any]


def changes_seen(
    seat: str, start: AnyState, entries: Sequence[Position | Play], states: Sequence[AnyState]
) -> tuple[dict[str, Any], ...]:
    """Return what a seat saw change with each play, given the state after each.

    A run of hidden plays counts as one. A game with no secret so far needs none: it replays.
    """
    known = start.redacted(seat)
    if known == start and not _has_hidden_play(entries):
        return ()
    hidden = [isinstance(entry, Play) and entry.action == HIDDEN for entry in entries] + [False]
    places = [place for place, entry in enumerate(entries) if isinstance(entry, Play)]
    changes = []
    for place, state in zip(places, states, strict=True):
        if not (hidden[place] and hidden[place + 1]):
            before, known = known, state.redacted(seat)
            changes.append(_changes(before, known))
    return tuple(changes)


def as_whole(record: Record, game: Game[Any] | None = None) -> Record | None:
    """Return a record that can be replayed, or None if it is a seat's and lacks some secret."""
    if record.seat is None:
        return record
    if record.known or _has_hidden_play(record.entries):
        return None
    start = _begun(record.positions[0], record.load_game(game))
    return evolve(record, seat=None) if guessed(start, record.seat) == start else None


def known_states(record: Record, game: Game[Any] | None = None) -> Iterator[AnyState]:
    """Yield the state as a record's seat knew it: at the start, and after each play.

    Each is about to begin its phase. A record that holds no changes moves on only as a turn begins.
    """
    game = record.load_game(game)
    state, number = _begun(record.positions[0], game), 0
    yield state
    for entry, following in zip(record.entries, [*record.entries[1:], None], strict=True):
        if isinstance(entry, Play):
            number += 1
            if number <= len(record.known):
                try:
                    state = _changed(state, record.known[number - 1])
                except HexwarError as error:
                    raise RecordError(f"line {record.line_of(number)}: {error}") from None
            elif isinstance(following, Position):
                state = _begun(following, game)
            yield state.replace(result=record.result) if following is None else state


def guessed(known: AnyState, seat: str) -> AnyState:
    """Return a whole state that looks like a known one, with the same guess at its secrets."""
    return known.resampled(seat, Random(0))


def _has_hidden_play(entries: Sequence[Position | Play]) -> bool:
    return any(isinstance(entry, Play) and entry.action == HIDDEN for entry in entries)


def _begun(position: Position, game: Game[Any]) -> AnyState:
    state, mistakes = examined(position, game, whole=False)
    if mistakes:
        raise RecordError(f"the position of turn {position.turn}: {mistakes[0]}")
    begun: AnyState = state.as_start()
    return begun


def _changes(before: AnyState, after: AnyState) -> dict[str, Any]:
    def differing(names: Any) -> dict[str, Any]:
        new = ((name, getattr(after, name)) for name in names)
        return {name: to_plain(value) for name, value in new if value != getattr(before, name)}

    units: dict[str, Any] = {}
    if after.units is not before.units:
        old = dict(zip(before.units.ids, before.units, strict=True))
        for unit in after.units:
            if (was := old.pop(unit.id, None)) is not unit and was != unit:
                units[unit.id] = placement_of(after.game, unit)
        units |= dict.fromkeys(old)
    tables = {"markers": differing(own_fields(type(after), State)), "units": units}
    return differing(["turn", "phase"]) | {key: table for key, table in tables.items() if table}


def _changed(state: AnyState, changes: dict[str, Any]) -> AnyState:
    game = state.game
    markers, placements = (
        from_plain(changes.get(key, {}), dict[str, Any], f"the {key}")
        for key in ("markers", "units")
    )
    if placements:
        units = dict(zip(state.units.ids, state.units, strict=True))
        for id, placement in placements.items():
            units[id] = placement and placed_unit(game, state.board, id, placement)
        state = state.replace(units=Units(filter(None, units.values())))
    phase = game.sequence[from_plain(changes.get("phase", state.phase), str, "the phase")]
    return state.replace(
        turn=from_plain(changes.get("turn", state.turn), int, "the turn"),
        phase=phase.name,
        side=phase.side,
        **typed_fields(markers, own_fields(type(state), State), "marker"),
    ).as_start()
