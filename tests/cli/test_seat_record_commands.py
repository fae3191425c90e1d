"""A seat's own record can be drawn, paged and asked about."""

import json
from functools import cache
from random import Random

import pytest
from attrs import evolve

import hexwar
from hexwar import Match, Position, Record, RecordError
from hexwar.engine.knowledge import as_whole, known_states
from hexwar.testing.exploring import eager_action
from tests.simulation.simulated import answer, command

GAMES = {
    "salerno": "tournament",
    "june6": "caen",
    "kasserine": "axis-decide",
    "sicily": "what-if",
    "noretreat": "gothic-line",
}


with_and_without_secrets = pytest.mark.parametrize("name", ["noretreat", "salerno"])


@cache
def opening(name):
    match, rng = Match(hexwar.load(name).start(GAMES[name]), 1), Random(1)
    for _ in range(40):
        match.apply(eager_action(match.state, rng))
    return match


@pytest.mark.parametrize("name", GAMES)
def test_a_seats_record_ends_as_its_view_does(name, tmp_path):
    match = opening(name)
    for seat in match.state.seats:
        match.save(tmp_path / "mine.jsonl", seat=seat)
        record = Record.open(tmp_path / "mine.jsonl")
        assert record == match.record(seat)
        whole = as_whole(record)
        last = Match.open(whole).state if whole else list(known_states(record))[-1]
        assert Position.of(last) == Position.of(match.state.view(seat).known)


@with_and_without_secrets
def test_the_commands_take_it(name, tmp_path, monkeypatch):
    match = opening(name)
    monkeypatch.chdir(tmp_path)
    seat, other = match.state.seats
    match.save("mine.jsonl", seat=seat)
    match.save("whole.jsonl")
    assert answer("render mine.jsonl") == answer(f"render whole.jsonl --seat {seat}")
    assert answer("supply mine.jsonl") == answer("supply whole.jsonl")
    assert answer("replay mine.jsonl --html page.html")["seat"] == seat
    page = (tmp_path / "page.html").read_text("utf-8")
    told = [event.text for play in match.record(seat).plays for event in play.events]
    assert json.dumps(told[-1]) in page
    code, _, error = command(f"render mine.jsonl --seat {other}")
    assert (code, f"only what {seat} saw" in error) == (2, True)


@with_and_without_secrets
def test_luck_needs_every_secret(name):
    match = opening(name)
    record = match.record(match.state.seats[1])
    if name == "noretreat":
        with pytest.raises(RecordError, match="secrets"):
            hexwar.analysis.luck(record)
    else:
        assert hexwar.analysis.luck(record) == hexwar.analysis.luck(match)


def secret_record():
    match = Match(hexwar.load("noretreat").start("husky"), 1)
    match.apply(match.state.actions()[0])
    return match.record("german")


def test_a_record_that_says_nothing_of_changes_stands_at_its_turns_start():
    record = evolve(secret_record(), known=())
    assert Position.of(list(known_states(record))[-1]) == record.positions[-1]


@pytest.mark.parametrize("known", [{"units": {"nobody": "0101"}}, {"phase": 7}, {"markers": []}])
def test_damaged_changes_name_their_line(known):
    with pytest.raises(RecordError, match="line 3: "):
        list(known_states(evolve(secret_record(), known=(known,))))
