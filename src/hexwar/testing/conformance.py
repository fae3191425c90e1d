"""The tests that every game should pass."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from hexwar.engine import Game, Match
from hexwar.testing.exploring import eager_action, play_on
from hexwar.testing.invariants import INVARIANTS, Invariant
from hexwar.testing.machine import PATIENT, GameMachine
from hexwar.testing.referee import Referee

_MOST_ACTIONS = 200_000
_EXAMPLES_A_WHOLE_GAME = 200


class Conformance:
    """Subclass this under a name that pytest collects, and set `game`.

    Its effort follows hypothesis's `max_examples`. The other attributes are `GameMachine`'s.
    """

    game: ClassVar[Game[Any]]
    checks: ClassVar[tuple[Invariant, ...]] = INVARIANTS
    notable: ClassVar[Mapping[str, str]] = {}
    records: ClassVar[Path] = GameMachine.records

    def test_generated_positions(self) -> None:
        """The invariants hold in play from generated mid-game positions."""
        given = {name: getattr(self, name) for name in ("game", "checks", "notable", "records")}
        machine = type(f"{type(self).__name__}Machine", (GameMachine,), given)
        run_state_machine_as_test(machine, settings=settings(**PATIENT))  # type: ignore[arg-type]

    def test_scenario_openings(self) -> None:
        """The invariants hold in play from each scenario's set-up."""
        for scenario in self.game.scenarios:
            referee, rng = Referee(self.game.start(scenario), self.checks), Random(scenario)
            try:
                for _ in range(settings().max_examples):
                    if not referee.match.state.result:
                        referee.play(eager_action(referee.match.state, rng))
                referee.check_record()
            except Exception as error:
                error.add_note(referee.report(self.records))
                raise

    def test_games_end(self) -> None:
        """Whole games, of the shortest scenario at least, reach a result and replay."""
        scenarios = self.game.scenarios
        for seed in range(max(settings().max_examples // _EXAMPLES_A_WHOLE_GAME, 1)):
            for scenario in scenarios[: None if seed else 1]:
                match = Match(self.game.start(scenario), seed=seed)
                if not play_on(match, Random(seed), _MOST_ACTIONS).state.result:
                    raise AssertionError(f"{scenario} has no result after {_MOST_ACTIONS} actions")
                if Match.open(match.record(), self.game).state != match.state:
                    raise AssertionError(f"a record of {scenario} replays to another state")
