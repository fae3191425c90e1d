"""A match whose every action is checked."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

from hexwar.engine import CHANCE, Action, Match, Position, State
from hexwar.testing.invariants import Invariant, Transition


class Referee:
    """Plays actions from a state, and holds each to some invariants."""

    def __init__(self, state: State[Any, Any], invariants: Iterable[Invariant]) -> None:
        self.match = Match(state, seed=0, auto_roll=False)
        self._invariants = tuple(invariants)
        self._rng = Random(0)
        self._since_a_roll: set[State[Any, Any]] = {state}
        self._crashed: Action | None = None

    def play(self, action: Action) -> None:
        """Play and check one action."""
        before, self._crashed = self.match.state, action
        step = Transition(before, action, self._rng)
        self.match.apply(action)
        self._crashed = None
        for invariant in self._invariants:
            invariant(step)
        if before.player == CHANCE or before.turn != step.after.turn:
            self._since_a_roll.clear()
        if step.after in self._since_a_roll:
            raise AssertionError("the players can come back to this state, and so play for ever")
        self._since_a_roll.add(step.after)

    def check_record(self) -> None:
        """The record, and the position with which the turn began, survive a file."""
        state, game = self.match.state, self.match.state.game
        with tempfile.TemporaryDirectory() as folder:
            record, position = Path(folder, "record.jsonl"), Path(folder, "position.toml")
            self.match.save(record)
            if Match.open(record, game, auto_roll=False).state != state:
                raise AssertionError("the record replays to another state")
            if state.trail:
                Position.of(state.trail.start).save(position)
                if Position.open(position).unsettled(game) != state.trail.start:
                    raise AssertionError("the turn's first position opens as another")

    def report(self, folder: Path) -> str:
        """Save the record in a folder, and say how to see the failure again."""
        game, record = self.match.state.game, self.match.record()
        file = folder / f"{'-'.join(filter(None, (game.name, game.variant_name)))}.jsonl"
        folder.mkdir(parents=True, exist_ok=True)
        record.save(file)
        script = ", ".join(play.action for play in record.plays)
        replay = f"Match.open('{file}', game)" if game.variant_name else f"hexwar replay {file}"
        lines = [
            f"From this position:\n\n{record.positions[0].toml()}",
            f"after: {script or 'no action'}",
            *([f"it fails at: {self._crashed}"] if self._crashed else []),
            f"To see it again: {replay}",
        ]
        return "\n".join(lines)
