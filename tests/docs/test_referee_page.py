"""The referee of the play-by-mail page runs every game, from its letters alone."""

from random import Random

import pytest

import hexwar
from tests.docs.pages import ROOT, blocks

(CODE,) = (b.text for b in blocks(ROOT / "docs/play-by-mail.md") if "def referee" in b.text)


def test_the_referee_is_thirty_lines():
    assert len([line for line in CODE.splitlines() if line]) <= 30


@pytest.mark.parametrize("name", hexwar.games())
def test_a_game_by_mail(name, tmp_path):
    page, file, game, rng = {}, tmp_path / "referee.jsonl", hexwar.load(name), Random(1)
    exec(CODE, page)
    match = hexwar.Match(game.start(game.scenarios[0]), seed=1)
    match.save(file)
    seats = match.state.seats
    letters = {seat: page["letter"](match, seat, 0) for seat in seats}
    read = dict(letters)
    for _ in range(8):
        offers = {seat: [x for x in letters[seat].splitlines() if "  # " in x] for seat in seats}
        (seat,) = (seat for seat in seats if offers[seat])
        stand_ins = {each: hexwar.RandomBot(1) for each in seats}
        letters = page["referee"](file, seat, rng.choice(offers[seat]).upper(), stand_ins)
        assert letters[seat].startswith("Waiting for")
        read = {each: f"{read[each]}\n{letters[each]}" for each in seats}
    before = hexwar.Record.open(file)
    assert len(before.plays) >= 8
    for seat in seats:
        events = [event for play in before.plays for event in play.events]
        known = {str(event) for event in events if event.known_to(seat)}
        assert {str(event) for event in events} & set(read[seat].splitlines()) == known
    idle = next(seat for seat in seats if "  # " not in letters[seat])
    assert page["referee"](file, idle, "end", {})[idle].startswith("Refused")
    assert hexwar.Record.open(file) == before
