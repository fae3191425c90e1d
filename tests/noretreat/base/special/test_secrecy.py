"""No seat learns another's cards, from its view, its events or its record."""

import re
from itertools import pairwise
from random import Random

import pytest

import hexwar
from hexwar.testing import play
from tests.noretreat.positions import GAME, field, until

CARD_VERBS = ("draw", "play", "discard", "give")


def held(state, seat, *, by_it):
    hands = (hand for c, hand in state.hands.items() if (state.seat_for(c) == seat) == by_it)
    return {card for hand in hands for card in hand}


def secret(state, seat):
    return held(state, seat, by_it=False) - state.shown


def named(events):
    return {int(n) for event in events for n in re.findall(r"card (\d+)", event.text)}


def has_rolled_forts(state):
    return any(unit.rolled for unit in state.units if unit.hidden)


@pytest.mark.rule("R5.1", "PB5.14")
@pytest.mark.parametrize("three", [False, True])
@pytest.mark.parametrize("scenario", ["husky", "gothic-line"])
def test_a_whole_game_shows_no_seat_a_secret(scenario, three):
    start = GAME.start(scenario, options={"three-player": three})
    match = hexwar.Match(start, seed=3)
    match.play([hexwar.RandomBot(seat) for seat in start.seats])
    states = [start, *(moment.state for moment in match.history)]
    true_starts = [position.unsettled(GAME) for position in match.record().positions]
    assert any(map(has_rolled_forts, true_starts)) == (scenario == "gothic-line")
    for seat in start.seats:
        record = match.record(seat)
        assert record.seed is None
        assert any(secret(state, seat) for state in states)
        told = []
        for before, after in pairwise(states):
            unseen = (secret(after, seat) | set(after.deck())) - held(before, seat, by_it=True)
            unseen -= before.shown | before.discards
            view = after.view(seat)
            assert not secret(after, seat) & held(view.known, seat, by_it=False)
            assert not unseen & named(view.events)
            told += view.events
        assert [event for line in record.plays for event in line.events] == told
        for line in record.plays:
            verb, target = hexwar.Action.parse(line.action)
            if verb in CARD_VERBS and target.isdecimal():
                assert int(target) in named(line.events)
        for position in record.positions:
            known = position.unsettled(GAME)
            assert secret(known, seat) <= {0}
            assert seat == "german" or not has_rolled_forts(known)


@pytest.mark.rule("PB5.14")
def test_a_gift_does_not_show_the_german_where_a_known_card_is():
    state = field(
        "card draw", {}, options=["three-player"], hands={"us": [10]}, shown=[10], turn=19
    )
    while not any(action.verb == "give" for action in state.actions()):
        state = state.apply(state.actions()[0])
    known, other = (play(state, f"give {card}").view("german") for card in (10, 1))
    assert (known, known.events) == (other, other.events)


@pytest.mark.rule("R5.1", "R7.4")
def test_after_a_flip_flop_each_seat_sees_only_its_new_hand():
    state = field("strategic", {}, swapped="allied", hands={"allied": [1], "german": [2]})
    assert state.view("german").known.hands == {"allied": (1,), "german": (0,)}
    assert until(state, "card draw").step.seen_by(state) == ("german",)


@pytest.mark.rule("R5.3")
def test_everybody_sees_a_replacement_point_spent():
    state = field("german organization", {"GE-65": {"at": "0303", "losses": 1}})
    events = play(state, "improve GE-65, spend").view("allied").events
    assert "german spends a replacement point" in [event.text for event in events]


@pytest.mark.rule("R5.1")
def test_a_guess_keeps_the_known_cards_and_deals_the_others_from_the_deck():
    state = field("strategic", {}, hands={"allied": [1, 2], "german": [3, 4, 5]}, shown=[3])
    guess = state.view("allied").sample(Random(1))
    assert (guess.hand("allied"), 3 in guess.hand("german")) == ((1, 2), True)
    assert len(set(guess.hand("german")) & set(range(3, 46))) == 3
