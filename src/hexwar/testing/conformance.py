"""The tests that every game should pass."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from hexwar.engine import Game, Match
from hexwar.engine.front_end.schema import json_schema
from hexwar.testing.exploring import eager_action
from hexwar.testing.invariants import INVARIANTS
from hexwar.testing.machine import GameMachine, machine_settings
from hexwar.testing.referee import Referee
from hexwar.testing.transition import Invariant

_MOST_ACTIONS = 200_000
_MOST_ACTIONS_VIEWED = 500
_EXAMPLES_A_WHOLE_GAME = 200


class Conformance:
    """The tests that every game should pass, for pytest.

    Subclass it under a name that pytest collects, and set `game`. How much it plays follows
    hypothesis's `max_examples`.

    Attributes:
        game: The game to test.
        checks: The functions that check each `Transition`; by default `INVARIANTS`.
        notable: Rules to count in hypothesis's statistics, as a mapping from a name to a number.
        records: The folder for the record of a failure.
        shrink_attempts: How many simpler playouts to try after a failure.
    """

    game: ClassVar[Game[Any]]
    checks: ClassVar[tuple[Invariant, ...]] = INVARIANTS
    notable: ClassVar[Mapping[str, str]] = {}
    records: ClassVar[Path] = GameMachine.records
    shrink_attempts: ClassVar[int] = GameMachine.shrink_attempts

    def test_generated_positions(self) -> None:
        """Check every action in play from generated mid-game positions."""
        names = ("game", "checks", "notable", "records", "shrink_attempts")
        given = {name: getattr(self, name) for name in names}
        machine = type(f"{type(self).__name__}Machine", (GameMachine,), given)
        run_state_machine_as_test(machine, settings=machine_settings())

    def test_scenario_openings(self) -> None:
        """Check every action in play from each scenario's set-up."""
        for scenario in self.game.scenarios:
            referee, rng = Referee(self.game.start(scenario), self.checks), Random(scenario)
            try:
                for _ in range(settings().max_examples):
                    if not referee.match.state.result:
                        referee.play(eager_action(referee.match.state, rng))
                referee.check_record()
            except Exception as error:
                error.add_note(referee.report(error, self.records, self.shrink_attempts, None))
                raise

    def test_plain_forms_fit_their_schemas(self) -> None:
        """Check that the plain board and some plain views fit their JSON Schemas."""
        validator = pytest.importorskip("jsonschema").Draft202012Validator
        validator(json_schema("board")).validate(self.game.board.to_plain())
        views = validator(json_schema("view"))
        met: set[object] = set()
        state, rng = self.game.start(self.game.scenarios[0]), Random(0)
        for _ in range(_MOST_ACTIONS_VIEWED):
            kinds = {type(state.step), *(event.kind for event in state.events)}
            for seat in () if kinds <= met else state.seats:
                views.validate(state.view(seat).to_plain())
            met |= kinds
            if state.result:
                break
            state = state.apply(eager_action(state, rng))

    def test_games_end(self) -> None:
        """Check that whole games reach a result, and that their records replay.

        A quick run plays only the shortest scenario.
        """
        scenarios = self.game.scenarios
        for seed in range(max(settings().max_examples // _EXAMPLES_A_WHOLE_GAME, 1)):
            for scenario in scenarios[: None if seed else 1]:
                match = Match(self.game.start(scenario), seed=seed)
                _play_out(match, Random(seed))
                if Match.open(match.record(), self.game).state != match.state:
                    raise AssertionError(f"a record of {scenario} replays to another state")


def _play_out(match: Match[Any], rng: Random) -> None:
    scenario = match.state.game.scenario(match.state.scenario)
    for _ in range(_MOST_ACTIONS):
        if match.state.result:
            return
        if match.state.turn > scenario.last_turn:
            raise AssertionError(f"{scenario.name} goes on after turn {scenario.last_turn}")
        match.apply(eager_action(match.state, rng))
    raise AssertionError(f"{scenario.name} has no result after {_MOST_ACTIONS} actions")
