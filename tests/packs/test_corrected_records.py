"""Games played under revision 1, each of which meets a rule that was corrected since.

Never write them again: mend the reader.
"""

from pathlib import Path

import pytest

from hexwar import Match, RandomBot, Record
from hexwar.analysis import luck
from hexwar.render import html

FILES = sorted((Path(__file__).parent / "format1" / "corrected").glob("*.jsonl"))


@pytest.fixture(scope="module", params=FILES, ids=lambda file: file.stem)
def record(request):
    return Record.open(request.param)


@pytest.fixture(scope="module")
def match(record):
    return Match.open(record)


def test_it_opens_with_its_result_and_says_what_differs(record, match):
    assert record.revision == 1
    assert record.result
    assert match.state.result == record.result
    assert match.differences


def test_saved_again_it_has_lost_nothing(record, match, tmp_path):
    match.save(tmp_path / "again.jsonl")
    again = Record.open(tmp_path / "again.jsonl")
    assert (again.entries, again.result, again.seed) == (record.entries, record.result, record.seed)


def test_adjourned_after_the_first_difference_it_plays_on(record, match):
    first = match.differences[0]
    resumed = Match.open(record.before(first.play + 2), auto_roll=False)
    assert resumed.state.turn >= first.turn
    bot, played = RandomBot(1), len(resumed.history)
    for _ in range(20):
        state = resumed.state
        resumed.roll() if state.chances() else resumed.apply(bot.choose(state.view(state.player)))
    assert len(resumed.history) == played + 20
    assert Match.open(resumed.record(), auto_roll=False).state == resumed.state


def test_it_has_a_replay_page_and_its_luck(record, match):
    assert "earlier rules" in html(match)
    assert 0 < luck(match).left_out < len(record.plays)
