"""A hypothesis state machine that plays any game."""

import sys
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from hypothesis import HealthCheck, Phase, event, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from hexwar.engine import Game, Match, State
from hexwar.testing.exploring import eager_action, sights
from hexwar.testing.invariants import INVARIANTS, Invariant
from hexwar.testing.referee import Referee
from hexwar.testing.situations import situation

PATIENT = {
    "deadline": None,
    "suppress_health_check": list(HealthCheck),
    "report_multiple_bugs": False,
    "phases": [phase for phase in Phase if phase is not Phase.explain],
}
"""The settings that a game needs, whose examples are large and slow."""


class GameMachine(RuleBasedStateMachine):
    """Plays a `game` from generated positions, and holds every action to the `checks`.

    A subclass sets `game`. It may add functions of a `Transition` to `checks`, or methods
    marked `@hypothesis.stateful.invariant()` that look at `self.state`. A failure shrinks, prints
    its position and actions, and leaves its record in the folder `records`.
    """

    game: ClassVar[Game[Any]]
    checks: ClassVar[tuple[Invariant, ...]] = INVARIANTS
    fixed: ClassVar[Mapping[str, Any]] = {}
    """Fields that every position has, such as a `phase`."""
    notable: ClassVar[Mapping[str, str]] = {}
    """A name for each rule number whose events hypothesis should count."""
    records: ClassVar[Path] = Path(".hypothesis", "records")

    _referee: Referee | None = None

    def __init_subclass__(cls) -> None:
        cls.TestCase.settings = settings(**PATIENT)  # type: ignore[arg-type]

    @property
    def match(self) -> Match[Any]:
        """The playout so far."""
        assert self._referee is not None
        return self._referee.match

    @property
    def state(self) -> State[Any, Any]:
        """The current state."""
        state: State[Any, Any] = self.match.state
        return state

    @initialize(rng=st.randoms(use_true_random=False))
    def set_up(self, rng: Random) -> None:
        """Begin from a generated position."""
        position = situation(self.game, rng, **self.fixed)
        try:
            self._referee = Referee(self.game.position(position), self.checks)
        except Exception:
            note(f"This position cannot begin:\n\n{position.toml()}")
            raise

    @rule(rng=st.randoms(use_true_random=False))
    def act(self, rng: Random) -> None:
        """Play one action, unless the game is over."""
        if self._referee and not self.state.result:
            self._referee.play(eager_action(self.state, rng))

    def teardown(self) -> None:
        if self._referee is None:
            return
        failure = sys.exception()
        try:
            if failure is None:
                self._referee.check_record()
                for sight in sights(self.match, self.notable):
                    event(sight)
        except Exception as error:
            failure = error
            raise
        finally:
            if isinstance(failure, Exception):
                note(self._referee.report(self.records))
