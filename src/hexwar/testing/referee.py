"""A match whose every action is checked, and whose failure shrinks."""

import tempfile
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from attrs import evolve, fields

from hexwar.engine import CHANCE, Action, Match, Position, State
from hexwar.errors import HexwarError
from hexwar.testing.transition import Invariant, Transition

T = TypeVar("T")

Watch: TypeAlias = Callable[["Referee"], None]
"""A further check, of a referee's current state."""


class Referee:
    """Plays actions from a state, and holds each to some invariants."""

    def __init__(self, state: State[Any, Any], invariants: Iterable[Invariant]) -> None:
        assert state.trail is not None
        self.match = Match(state, seed=0, auto_roll=False)
        self._start = state.trail.start
        self._invariants = tuple(invariants)
        self._since_a_roll: set[State[Any, Any]] = {state}
        self._actions: list[Action] = []
        # What was running when a failure came: no other check need be run to shrink it.
        self._suspects: tuple[Invariant, ...] = ()
        self._suspects_the_record = False

    def play(self, action: Action) -> None:
        """Play and check one action."""
        self._actions.append(action)
        step = Transition(self.match, action)
        for invariant in self._invariants:
            self._suspects = (invariant,)
            step.check(invariant)
        self._suspects = ()
        if step.before.player == CHANCE or step.before.turn != step.after.turn:
            self._since_a_roll.clear()
        if step.after in self._since_a_roll:
            raise AssertionError("the players can come back to this state, and so play for ever")
        self._since_a_roll.add(step.after)

    def check_record(self) -> None:
        """Check that the record, and each turn's first position, can be saved and opened."""
        self._suspects_the_record = True
        state, game = self.match.state, self.match.state.game
        trails = (moment.state.trail for moment in self.match.history)
        starts = {trail.start.turn: trail.start for trail in trails if trail}
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "saved")
            try:
                self.match.save(file)
                _require_same(state, Match.open(file, game, auto_roll=False).state, "a record")
                for start in starts.values():
                    Position.of(start).save(file)
                    _require_same(start, Position.open(file).unsettled(game), "a record's position")
            except HexwarError as error:
                raise AssertionError(f"the game does not survive a record: {error}") from error
        self._suspects_the_record = False

    def report(self, failure: Exception, folder: Path, attempts: int, watch: Watch | None) -> str:
        """Shrink a failure in so many attempts, save its record, and say how to see it again."""
        try:
            shrunk, failure = self._shrunk(failure, attempts, watch)
            return shrunk._described(failure, folder)
        except (HexwarError, OSError) as error:
            script = ", ".join(map(str, self._actions))
            return f"It fails after: {script}\nNo record could be saved: {error}"

    def _described(self, failure: Exception, folder: Path) -> str:
        game = self._start.game
        file = folder / f"{'-'.join(filter(None, (game.name, game.variant_name)))}.jsonl"
        folder.mkdir(parents=True, exist_ok=True)
        self.match.save(file)
        played = len(self.match.history)
        replay = f"Match.open('{file}', game)" if game.variant_name else f"hexwar replay {file}"
        lines = [
            f"From this position:\n\n{Position.of(self._start).toml()}",
            f"after: {', '.join(map(str, self._actions[:played])) or 'no action'}",
            *(f"it fails at: {action}" for action in self._actions[played:]),
            f"with: {failure!r}",
            f"To see it again: {replay}",
        ]
        return "\n".join(lines)

    def _shrunk(
        self, failure: Exception, attempts: int, watch: Watch | None
    ) -> tuple["Referee", Exception]:
        """Return the simplest playout that is found to fail in the same way."""
        found = attempts and self._failing(Position.of(self._start), self._actions, watch)
        if not found or _call_path(found[1])[-2:] != _call_path(failure)[-2:]:
            return self, failure
        simpler = found[0]._simpler()
        for _ in range(attempts):
            if (candidate := next(simpler, None)) is None:
                break
            again = self._failing(*candidate, watch)
            if again and _call_path(again[1]) == _call_path(found[1]):
                found, simpler = again, again[0]._simpler()
        return found

    def _failing(
        self, position: Position, actions: Sequence[Action], watch: Watch | None
    ) -> tuple["Referee", Exception] | None:
        """Play those of the actions that are legal, up to the first failure if there is one."""
        referee = None
        try:
            referee = Referee(self._start.game.position(position), self._suspects)
            for action in (None, *actions):
                if action and action in referee.match.state.actions():
                    referee.play(action)
                if watch:
                    watch(referee)
            if self._suspects_the_record:
                referee.check_record()
        except Exception as error:  # A game's bug may raise anything.
            return (referee, error) if referee else None
        return None

    def _simpler(self) -> Iterator[tuple[Position, list[Action]]]:
        """Yield playouts with a later start, fewer actions or a plainer position.

        The largest changes come first.
        """
        position, actions = Position.of(self._start), self._actions
        states = [self._start, *(moment.state for moment in self.match.history)]
        # The last action stays: a position that already holds the fault would hide its cause.
        for played in range(len(actions) - 1, 0, -1):
            if states[played].phase != states[played - 1].phase:
                with suppress(HexwarError):
                    yield Position.of(states[played]), actions[played:]
        for units in _without_runs(list(position.units.items())):
            yield evolve(position, units=dict(units)), actions
        for fewer in _without_runs(actions):
            yield position, fewer
        for plainer in _plainer(position):
            yield plainer, actions


def _plainer(position: Position) -> Iterator[Position]:
    if sketch := position.map:
        yield evolve(position, map=None)
        for hexsides in _without_runs(list(sketch.hexsides.items())):
            yield evolve(position, map=evolve(sketch, hexsides=dict(hexsides)))
        for hexes in _without_runs(list(sketch.hexes.items())):
            yield evolve(position, map=evolve(sketch, hexes=dict(hexes)))
    for markers in _without_runs(list(position.markers.items())):
        yield evolve(position, markers=dict(markers))
    for options in _without_runs(list(position.options.items())):
        yield evolve(position, options=dict(options))
    for id, placement in position.units.items():
        if isinstance(placement, Mapping):
            yield evolve(position, units=position.units | {id: placement["at"]})


def _without_runs(items: list[T]) -> Iterator[list[T]]:
    """Yield copies of a list with one run of items left out: long runs first, then short."""
    length = len(items)
    while length:
        for start in range(0, len(items) - length + 1, length if length > 3 else 1):
            yield items[:start] + items[start + length :]
        length = max(length // 2, 3) if length > 3 else length - 1


def _call_path(error: Exception) -> list[object]:
    """Return the lines that led to an error, and then its class."""
    frames = traceback.walk_tb(error.__traceback__)
    return [*((frame.f_code, line) for frame, line in frames), type(error)]


def _require_same(state: State[Any, Any], opened: State[Any, Any], what: str) -> None:
    names = (field.name for field in fields(type(state)) if field.eq)
    if lost := [name for name in names if getattr(state, name) != getattr(opened, name)]:
        raise AssertionError(f"{what} opens with a change in: {', '.join(lost)}")
