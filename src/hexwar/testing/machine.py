"""A hypothesis state machine that plays any game."""

import sys
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from hypothesis import HealthCheck, Phase, event, note, settings
from hypothesis import strategies as st
from hypothesis.control import current_build_context
from hypothesis.stateful import INVARIANT_MARKER, RuleBasedStateMachine, initialize, rule

from hexwar.engine import Action, Game, Match, State
from hexwar.testing.exploring import eager_action, happenings
from hexwar.testing.invariants import INVARIANTS
from hexwar.testing.referee import Referee
from hexwar.testing.situations import one_in, situation
from hexwar.testing.transition import Invariant


def machine_settings() -> settings:
    """Return the current profile, made fit for examples that are large and slow.

    Hypothesis takes minutes to shrink a playout draw by draw, so the referee shrinks it instead,
    by units and actions.
    """
    return settings(
        deadline=None,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        phases=[Phase.reuse, Phase.generate],
    )


def _overstacking_action(state: State[Any, Any], rng: Random) -> Action | None:
    """Sometimes return the action that aims at the largest stack, to provoke overstacking."""
    heights = {action: len(state.units.at(action.target)) for action in state.actions()}
    tallest = max(heights, key=heights.__getitem__)
    return tallest if heights[tallest] and one_in(rng, 2) else None


class GameMachine(RuleBasedStateMachine):
    """A hypothesis state machine that plays a game, and checks every action.

    A subclass sets `game`. It may add to `checks`, or add methods that are marked
    `@hypothesis.stateful.invariant()` and look at `self.state`. A failure is made as simple as
    possible, and then its position and actions are printed and its record is saved.

    Attributes:
        game: The game to play, from generated positions.
        checks: The functions that check each `Transition`; by default `INVARIANTS`.
        records: The folder for the record of a failure.
    """

    game: ClassVar[Game[Any]]
    checks: ClassVar[tuple[Invariant, ...]] = INVARIANTS
    fixed: ClassVar[Mapping[str, Any]] = {}
    """Fields that every generated position has, such as a `phase`."""
    notable: ClassVar[Mapping[str, str]] = {}
    """Rules to count in hypothesis's statistics, as a mapping from a name to a number."""
    records: ClassVar[Path] = Path(".hypothesis", "records")
    shrink_attempts: ClassVar[int] = 1000
    """How many simpler playouts to try after a failure; 0 reports it as it was found."""

    _referee: Referee | None = None

    def __init_subclass__(cls) -> None:
        cls.TestCase.settings = machine_settings()

    @property
    def match(self) -> Match[Any]:
        """The match that is being played."""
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
            self._referee.play(
                _overstacking_action(self.state, rng) or eager_action(self.state, rng)
            )

    def teardown(self) -> None:
        if self._referee is None:
            return
        failure = sys.exception()
        try:
            if failure is None:
                self._referee.check_record()
                for happening in happenings(self.match, self.notable):
                    event(happening)
        except Exception as error:
            failure = error
            raise
        finally:
            if isinstance(failure, Exception) and current_build_context().is_final:
                note(self._referee.report(failure, self.records, self.shrink_attempts, self._watch))

    def _watch(self, referee: Referee) -> None:
        """Run the methods marked `@invariant()` on another playout."""
        own, self._referee = self._referee, referee
        try:
            for name in dir(type(self)):
                marked = getattr(getattr(type(self), name), INVARIANT_MARKER, None)
                if marked and all(holds(self) for holds in marked.preconditions):
                    marked.function(self)
        finally:
            self._referee = own
