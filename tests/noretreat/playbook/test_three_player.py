"""The three-player game."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.noretreat.positions import (
    GAME,
    ROME,
    field,
    italy,
    shifts,
    targets,
    until,
)

FRONT = {"US-3": "0504", "BR-5": "0504", "GE-94": "0505"}


def three(phase, units, *, where=field, leader="alexander", **rest):
    leaders = {"allied": leader} if leader else {}
    return where(phase, units, options=["three-player"], leaders=leaders, **rest)


@pytest.mark.rule("PB5.1", "PB5.7")
def test_each_ally_plays_each_phase_in_turn_with_his_own_units():
    state = three("allied movement", FRONT, targets={"us": 1, "british": 1})
    assert state.seats == ("us", "british", "german")
    state, turns = play(state, "done"), []
    while state.side == "allied":
        turns.append((state.phase, state.player, targets(state, "select")))
        state = state.apply("end")
    assert turns == [
        ("allied movement", "us", {"US-3"}),
        ("allied movement", "british", {"BR-5"}),
        ("allied combat", "us", set()),
        ("allied combat", "british", set()),
    ]


@pytest.mark.rule("PB5.2", "PB5.7")
@pytest.mark.parametrize(
    ("leader", "holder"),
    [
        ("eisenhower", "us"),
        ("clark", "us"),
        ("alexander", "british"),
        ("montgomery", "british"),
        ("", "us"),
    ],
)
def test_the_leader_card_says_who_goes_first(leader, holder):
    state = three("card draw", FRONT, leader=leader)
    assert state.player == holder
    state = until(play(state, "choose british"), "allied movement")
    assert play(state, "done").player == "british"


@pytest.mark.rule("PB5.3")
def test_cards_and_markers_are_halved_and_the_leader_gives_the_odd_one():
    state = play(
        three("card draw", {}, leader="montgomery"), "choose us, draw 1, draw 2, draw 3, draw 4"
    )
    assert (state.player, len(state.hand("us")), len(state.hand("british"))) == ("british", 2, 2)
    state = play(state, "choose us")
    assert (state.shocks, state.targets["us"], state.targets["british"]) == (
        {"us": 2, "british": 1},
        2,
        2,
    )
    week = three("weekly preparation", {}, week=2)
    assert (week.player, play(week, "choose us, draw 9").hand("us")) == ("british", (9,))


@pytest.mark.rule("PB5.3")
def test_a_fourth_card_is_discarded_at_random():
    state = three("allied organization", {}, hands={"us": [1, 2, 3, 4], "british": [5, 6, 7]})
    assert (state.player, targets(state, "draw")) == ("chance", {"1", "2", "3", "4"})
    assert play(state, "draw 2").hands == {"us": (1, 3, 4), "british": (5, 6, 7)}


@pytest.mark.rule("PB5.4", "PB5.14", "PB5.5", "PB5.6")
def test_cards_and_combat_markers_alone_change_hands_and_the_german_watches():
    state = play(
        three("weekly preparation", {}, week=2, replacements={"us": 2}), "choose us, draw 9, draw 8"
    )
    assert targets(state, "give") == {"9", "shock", "target"}
    state = play(state, "give 9")
    assert [event.text for event in state.view("german").events] == ["us gives british a card"]
    assert (
        state.view("british").known.hand("british"),
        state.view("german").known.hand("british"),
    ) == ((9,), (0,))
    assert play(state, "give shock").shocks == {"us": 0, "british": 2}


@pytest.mark.rule("PB5.4")
def test_the_british_cannot_cancel_a_card_in_the_american_combat_phase():
    state = three("allied combat", FRONT, targets={"us": 1}, hands={"british": [3], "german": [1]})
    state = play(state, "pass, attack 0505, play 1")
    assert (state.player, state.attack.cards) == ("chance", -1)


@pytest.mark.rule("PB5.4")
def test_only_the_ally_who_is_attacked_may_cancel_the_german_card():
    units, hands = {"US-3": "0504", "GE-94": "0505"}, {"british": [3], "german": [1]}
    state = three("german combat", units, targets={"german": 1}, hands=hands)
    state = play(state, "attack 0504, play 1")
    assert (state.player, state.attack.cards) == ("chance", 1)


@pytest.mark.rule("PB5.4")
@pytest.mark.parametrize(
    ("american", "left"), [([], 2), (["play 2"], 1), (["play 2", "play 8"], 0)]
)
def test_the_allies_share_two_events(american, left):
    hands = {"us": [2, 8], "british": [11, 13, 17]}
    state = play(three("strategic", {}, leader="clark", hands=hands), *american, "end")
    assert state.player == "british"
    for card in hands["british"][:left]:
        state = play(state, f"play {card}")
    assert (state.player, targets(state, "play")) == ("british", set())


@pytest.mark.rule("PB5.4")
def test_the_leaders_holder_may_play_events_first_though_he_moves_second():
    state = three("strategic", {}, first="us", hands={"us": [11], "british": [2, 8]})
    assert (state.player, play(state, "choose us").player) == ("british", "us")
    state = play(state, "choose british, play 2, play 8, end")
    assert (state.player, targets(state, "play")) == ("us", set())


@pytest.mark.rule("PB5.4", "R14.5")
def test_the_allies_share_one_combat_card():
    state = three("german combat", FRONT, targets={"german": 1}, hands={"us": [5], "british": [9]})
    state = play(state, "pass, pass, attack 0504")
    for script, shift in (("play 5", -1), ("pass, play 9", -2)):
        played = play(state, script)
        assert (played.player, played.attack.cards) == ("chance", shift)


@pytest.mark.rule("PB5.4", "R14.8")
def test_the_allies_share_one_counterblow():
    units = {"US-3": "0504", "GE-94": "0505", "BR-5": "0909", "GE-65": "0910"}
    state = three("german combat", units, targets={"german": 1}, hands={"us": [5], "british": [9]})
    assert targets(play(state, "pass"), "counterblow") == {"0909"}
    state = play(state, "counterblow 0504, discard 5, roll 4")  # 1:2, NE
    assert (state.player, targets(state, "attack")) == ("german", {"0909"})


@pytest.mark.rule("PB5.3")
def test_the_hand_limit_holds_in_every_week():
    state = three("weekly preparation", {}, week=2, hands={"us": [1, 2, 3]})
    state = play(state, "choose us, draw 9, draw 8, done, done")
    assert play(state, "draw 2").hand("us") == (1, 3, 9)


@pytest.mark.rule("PB5.7")
def test_the_first_ally_makes_the_opening_invasion():
    units = {"US-3": "reserve", "BR-5": "reserve"}
    state = three("allied deployment", units, where=italy, turn=1, week=1, first="us")
    assert play(state, "invade sicily, place 1073").unit("US-3").hex == "1073"


@pytest.mark.rule("PB5.8")
def test_a_lent_unit_that_is_lost_is_still_one_of_the_three():
    lent = {"at": "0909", "lent": True, "out_of_supply": True, "losses": 1}
    units = {**dict.fromkeys(["BR-50", "BR-51", "BR-78"], lent), **FRONT}
    state = until(three("final supply", units, week=1, hands={"us": [1]}), "continuation")
    state = until(play(state, "choose offensive"), "allied movement")
    assert (state.unit("BR-50").place, state.player) == ("surrendered", "us")


@pytest.mark.rule("PB5.8")
def test_a_lent_unit_has_its_penalty_beside_its_own_nation():
    units = {**FRONT, "BR-50": {"at": "0504", "lent": True}}
    state = three("allied movement", units)
    assert shifts(state.odds("0505", ["BR-5", "BR-50"])) == [("PB5.8", -1)]


@pytest.mark.rule("PB5.8")
@pytest.mark.parametrize("first", ["us", "british"])
def test_the_first_ally_chooses_the_loss_of_a_mixed_stack(first):
    units = {**FRONT, "GE-94": {"at": "0505", "strength": 8}}
    state = three("german combat", units, first=first, targets={"german": 1})
    assert play(state, "attack 0504, roll 5").player == first


@pytest.mark.rule("PB5.11")
def test_a_german_attacker_surrenders_to_the_ally_whom_it_attacked():
    units = {"US-3": "0504", "GE-94": {"at": "0505", "out_of_supply": True, "losses": 1}}
    state = play(three("german combat", units, targets={"german": 1}), "attack 0504, roll 1")
    assert state.allied_scores == {"us": 1}


@pytest.mark.rule("PB5.11")
def test_an_ally_scores_a_surrender_though_the_same_exchange_destroys_his_unit():
    units = {"US-Rangers": "0504", "GE-94": {"at": "0505", "out_of_supply": True, "losses": 1}}
    state = three("german combat", units, targets={"german": 1})
    state = play(state, "attack 0504, roll 4")  # 2:1, less one for supply: EX
    assert (state.unit("US-Rangers").place, state.allied_scores) == ("eliminated", {"us": 1})


@pytest.mark.rule("PB5.5")
def test_replacements_serve_their_own_nation():
    units = {"US-3": "eliminated", "US-45": "eliminated", "BR-5": "eliminated"}
    state = three("allied organization", units, leader="", replacements={"british": 3})
    assert targets(state, "reorganize") == {"US-3", "US-45"}
    state = play(state, "reorganize US-3")
    assert (state.player, targets(state, "reorganize"), state.purse("british")) == (
        "british",
        {"BR-5"},
        3,
    )


@pytest.mark.rule("PB5.6")
def test_each_ally_has_half_the_port_markers():
    ports = ["0101", "0202", "0303", "0404"]
    state = three("port supply", {}, hexes=dict.fromkeys(ports, "port"), allied_control=ports)
    state = play(state, "place 0101, place 0202, place 0303")
    assert not targets(state, "place")
    state = play(state, "end")
    assert (state.player, targets(state, "place"), targets(state, "lift")) == (
        "british",
        {"0404"},
        set(),
    )


@pytest.mark.rule("PB5.8")
def test_up_to_three_units_are_lent_and_attack_at_a_penalty():
    units = {**FRONT, **dict.fromkeys(["BR-50", "BR-51", "BR-78"], "0101")}
    state = three("allied movement", units, targets={"us": 1}, shocks={"us": 1})
    assert_refused(state, "done, end, end, attack 0505, add BR-5", rule="R14.1")
    state = play(state, "lend BR-5, lend BR-50, lend BR-51")
    assert (state.player, targets(state, "select")) == ("us", {"US-3", "BR-5", "BR-50", "BR-51"})
    assert shifts(state.odds("0505", ["US-3", "BR-5"])) == [("R14.6.10", -1)]
    assert shifts(state.odds("0505", "BR-5")) == [("PB5.8", -1)]
    assert not until(state, "weather").unit("BR-5").lent


@pytest.mark.rule("PB5.8")
def test_the_first_ally_must_answer_a_counterblow_and_the_other_may_join():
    state = play(
        three("allied combat", FRONT, first="british", hands={"german": [1]}),
        "counterblow 0505, discard 1",
    )
    assert state.player == "british"
    state = state.apply("add BR-5")
    assert state.player == "us"
    assert state.apply("done").attack.attackers == ("BR-5",)
    assert state.apply("add US-3").attack.attackers == ("BR-5", "US-3")


@pytest.mark.rule("PB5.8")
def test_the_second_ally_answers_a_counterblow_alone_only_if_both_agree():
    state = three("allied combat", FRONT, first="british", hands={"german": [1]})
    state = play(state, "counterblow 0505, discard 1, pass")
    assert state.player == "us"
    assert play(state, "add US-3").attack.attackers == ("US-3",)
    assert play(state, "pass").attack.attackers == ("BR-5",)


@pytest.mark.rule("PB5.9")
@pytest.mark.parametrize(
    ("leader", "roll", "heir", "absent", "loss"),
    [
        ("alexander", 5, "clark", False, 0),
        ("montgomery", 5, "clark", False, 0),
        ("eisenhower", 6, "alexander", False, 0),
        ("clark", 4, None, False, 0),
        ("alexander", 4, "alexander", True, 0),
        ("alexander", 3, "alexander", False, -1),
    ],
)
def test_an_appeal_to_shaef(leader, roll, heir, absent, loss):
    holder, other = ("us", "british") if leader in ("eisenhower", "clark") else ("british", "us")
    state = three("appeal", {}, turn=6, leader=leader, allied_scores={holder: 1})
    assert state.player == other
    state = play(state, f"choose appeal, roll {roll}")
    assert (state.leaders.get("allied"), "allied" in state.absent) == (heir, absent)
    assert (state.score()[other], state.event_points) == (loss, 0)


def test_a_misspelt_heir_is_refused():
    with pytest.raises(hexwar.PackError, match=r"succession\.csv.*clarke"):
        type(GAME)(GAME.pack.with_files({"succession.csv": "leader,heir\nalexander,clarke\n"}))


def test_a_pack_with_its_own_leaders_keeps_the_heirs_that_it_has():
    rows = GAME.pack.text("leaders.csv").replace("clark,", "patton,")
    game = type(GAME)(GAME.pack.with_files({"leaders.csv": rows}))
    assert game.charts.heirs == {"eisenhower": "alexander"}


@pytest.mark.rule("PB5.9")
@pytest.mark.parametrize(("turn", "scores"), [(5, {"british": 1}), (6, {})])
def test_only_a_trailing_player_appeals_and_only_in_a_sudden_death_turn(turn, scores):
    assert three("appeal", {}, turn=turn, allied_scores=scores).phase == "weather"


@pytest.mark.rule("PB5.11")
def test_a_german_event_point_costs_the_leaders_holder_one():
    state = play(three("strategic", {}, where=italy, hands={"german": [11]}), "end, end, play 11")
    assert state.score() == {"german": 26, "us": 0, "british": -1}


@pytest.mark.rule("PB5.11")
def test_an_american_surrender_costs_the_american_one():
    units = {"US-3": {"at": "3055", "out_of_supply": True, "losses": 1}}
    assert three("final supply", units, where=italy).score() == {
        "german": 26,
        "us": -1,
        "british": 0,
    }


@pytest.mark.rule("PB5.10", "PB5.11")
@pytest.mark.parametrize(
    ("beside", "objective"), [("1371", "1370"), ("2542", "2541"), ("2948", "2947")]
)
def test_a_british_capture_scores_one_while_the_germans_have_the_advantage(beside, objective):
    state = three(
        "allied movement", {"BR-5": beside}, where=italy, leader="clark", alerted=["central"]
    )
    assert play(state, f"done, select BR-5, move {objective}").score() == {
        "german": 24,
        "us": 0,
        "british": 1,
    }


@pytest.mark.rule("PB5.12")
@pytest.mark.parametrize(
    ("turn", "scores", "winner"),
    [(2, {"us": 1}, "us"), (2, {}, "british"), (3, {"us": 1}, "german")],
)
def test_the_better_ally_wins_and_the_leader_breaks_a_tie(turn, scores, winner):
    state = three("victory", {}, scenario="husky", turn=turn, armistice=True, allied_scores=scores)
    assert state.result.winner == winner


@pytest.mark.rule("PB5.13")
def test_the_german_takes_the_command_with_the_leader_card_at_no_price():
    state = play(three("checks", {}, where=italy, allied_control=ROME), "choose flip-flop")
    assert [state.seat_for(c) for c in ("us", "british", "german")] == ["us", "german", "british"]
    assert (state.player, state.map_points) == ("german", 3)
