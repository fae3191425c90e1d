"""A user's own invariant fails, shrinks, and leaves a record that opens."""

import json

import pytest
from hypothesis import settings
from hypothesis.stateful import invariant, precondition, run_state_machine_as_test

import hexwar
from hexwar.cli import main
from hexwar.engine import Record
from hexwar.testing import INVARIANTS, GameMachine
from tests.core.toy import Toy


def report_of(machine, complaint):
    seeded = settings(machine.TestCase.settings, derandomize=True, max_examples=100)
    with pytest.raises(AssertionError, match=complaint) as failure:
        run_state_machine_as_test(machine, settings=seeded)
    return "\n".join(failure.value.__notes__)


def nobody_fights(step):
    assert not any(event.trace for event in step.after.events), "a fight"


def test_a_failure_shrinks_to_a_record_that_replay_opens(tmp_path, capsys):
    class Peace(GameMachine):
        game = hexwar.load("salerno")
        checks = (*INVARIANTS, nobody_fights)
        records = tmp_path

    report, file = report_of(Peace, "a fight"), tmp_path / "salerno.jsonl"
    record = Record.open(file)
    assert len(record.positions[0].units) == 2
    assert len(record.plays) <= 5
    assert record.positions[0].toml() in report
    assert f"hexwar replay {file}" in report
    with pytest.raises(SystemExit) as ended:
        main(["replay", str(file), "--json"])
    assert not ended.value.code
    assert json.loads(capsys.readouterr().out)["actions"] >= 1


def test_an_invariant_method_shrinks_too(tmp_path):
    class Bloodless(GameMachine):
        game = Toy().variant("bloodless")
        records = tmp_path

        @precondition(lambda self: self.state.losses)
        @invariant()
        def red_loses_nothing(self):
            assert "red" not in self.state.losses, "a loss"

        @precondition(lambda self: False)
        @invariant()
        def never_asked(self):
            raise AssertionError

    report, file = report_of(Bloodless, "a loss"), tmp_path / "toy-bloodless.jsonl"
    assert f"Match.open('{file}', game)" in report
    match = hexwar.Match.open(file, Bloodless.game, auto_roll=False)
    assert match.state.losses["red"] == 1
    assert len(match.state.units) == 2
    assert len(match.history) <= 3


def test_a_failure_is_reported_though_no_record_can_be_saved(tmp_path):
    class Peace(GameMachine):
        game = Toy()
        checks = (nobody_fights,)
        records = tmp_path / "a file"
        shrink_attempts = 0

    Peace.records.touch()
    assert "No record could be saved" in report_of(Peace, "a fight")
