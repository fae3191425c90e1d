"""The reconstructed turn: events, checks, cards, offensives and victory."""

import pytest

from hexwar.testing import assert_refused, play
from tests.noretreat.positions import (
    CENTRAL,
    GAME,
    HISTORICAL,
    ROME,
    SICILY,
    SOUTH,
    field,
    italy,
    phases,
    targets,
    until,
)


@pytest.mark.rule("R4.1", "R18.1")
def test_the_order_of_an_offensive_turn():
    units = {"US-1Armd": "0303", "US-3": "0909", "GE-65": "0304", "GE-94": "0101"}
    state = field(
        "strategic",
        units,
        hexes={"0201": "north_edge"},
        week=1,
        hands={"allied": [1]},
        targets={"allied": 1},
        depots=[{"kind": "port", "nation": "us", "at": "0808"}],
    )
    assert phases(state, "weather") == [
        "strategic",
        "allied deployment",
        "german deployment",
        "port supply",
        "allied movement",
        "allied combat",
        "allied second combat",
        "allied reserve",
        "german movement",
        "german combat",
        "german reserve",
        "continuation",
        "weather",
    ]


@pytest.mark.rule("R6.1")
def test_units_arrive_and_leave_by_the_turn_track():
    state = field("turn event", {"US-1Armd": "due", "US-88": "due", "US-1": "0303"}, turn=5)
    assert [state.unit(id).place for id in ("US-1Armd", "US-88", "US-1")] == [
        "reserve",
        "due",
        "withdrawn",
    ]


@pytest.mark.rule("R6.2")
@pytest.mark.parametrize(
    ("turn", "control", "points"), [(12, [], -1), (11, [], 0), (12, ["2540"], 0)]
)
def test_the_germans_score_for_holding_rome_in_june_1944(turn, control, points):
    assert italy("turn event", {}, turn=turn, allied_control=control).event_points == points


@pytest.mark.rule("R24.1")
@pytest.mark.parametrize(("turn", "weather"), [(2, "clear"), (4, "rain"), (6, "mud")])
def test_a_four_brings_the_weather_of_the_season(turn, weather):
    assert play(field("weather", {}, turn=turn), "roll 4").weather == weather


@pytest.mark.rule("R7.1", "R7.3", "R20.1")
def test_the_fall_of_rome_passes_the_advantage_and_opens_the_north():
    sheets, units = ["sicily", "south", "central"], {"GE-71": "garrison", "GE-232": "due"}
    state = italy(
        "checks",
        units,
        scenario="historical",
        sheets=sheets,
        allied_control=[*SICILY, *ROME],
        event_points=-2,
    )
    assert (state.advantage, state.map_points, state.score()) == ("allied", 9, {"allied": 7})
    assert "north" in state.sheets
    assert {unit.place for unit in state.units} == {"reserve"}
    held = italy("checks", units, sheets=sheets, allied_control=ROME[:2])
    assert (held.advantage, held.high_water, "north" in held.sheets) == ("german", 23, False)


@pytest.mark.rule("R7.4")
def test_the_german_player_may_change_sides_for_two_map_points():
    state = play(italy("checks", {}, allied_control=ROME), "choose flip-flop")
    assert (state.seat_of("allied"), state.seat_of("german"), state.map_points) == (
        "german",
        "allied",
        1,
    )


@pytest.mark.rule("R5.1", "R22.1", "R5.5")
@pytest.mark.parametrize(("turn", "cards"), [(2, 4), (19, 3)])
def test_each_side_draws_cards_and_takes_markers(turn, cards):
    state = until(field("card draw", {}, turn=turn, leaders=HISTORICAL), "strategic")
    assert (len(state.hand("allied")), len(state.hand("german"))) == (cards, cards)
    assert (state.targets, state.shocks) == ({"allied": 4, "german": 3}, {"allied": 2, "german": 1})


@pytest.mark.rule("R5.1")
def test_a_hand_is_secret_and_the_discards_refill_the_deck():
    state = field(
        "card draw", {}, hands={"german": [7]}, discards=[n for n in range(1, 46) if n != 7]
    )
    assert len(state.chances()) == 44
    view = play(state, "draw 3").view("german")
    assert view.known.hands == {"allied": (0,), "german": (7,)}
    assert not any("3" in event.text for event in view.events)


@pytest.mark.rule("R5.2")
@pytest.mark.parametrize(
    ("side", "card", "marker", "value"),
    [
        ("allied", 2, "replacements", {"us": 3, "german": 3}),
        ("german", 10, "replacements", {"us": 0, "german": 3}),
        ("allied", 11, "event_points", 1),
        ("german", 11, "event_points", -1),
        ("allied", 8, "shocks", {"allied": 1}),
        ("german", 17, "targets", {"german": 2}),
        ("german", 26, "weather", "mud"),
        ("allied", 28, "weather", "clear"),
        ("allied", 6, "italy", 3),
        ("german", 6, "italy", 1),
        ("allied", 10, "week", 1),
    ],
)
def test_events(side, card, marker, value):
    state = field(
        "strategic",
        {},
        hands={side: [card]},
        weather="rain",
        italy=2,
        replacements={"us": 1, "german": 3},
    )
    state = state if side == "allied" else play(state, "end")
    assert getattr(play(state, f"play {card}"), marker) == value


@pytest.mark.rule("R5.2", "R21.12")
def test_events_draw_and_release_and_two_are_the_limit():
    state = field(
        "strategic", {"GE-71": "garrison", "GE-92": "garrison"}, hands={"german": [1, 7, 15]}
    )
    assert_refused(state, "end, play 1", rule="R5.2")
    state = play(state, "end, play 7, draw 2, draw 11, play 15, select GE-92")
    assert (state.hand("german"), state.unit("GE-92").place) == ((1, 2, 11), "reserve")
    assert not targets(state, "play")


@pytest.mark.rule("R5.2")
@pytest.mark.parametrize("side", GAME.sides)
def test_every_card_changes_the_game_in_play(side):
    units = {"US-3": "0504", "GE-94": "0505", "GE-71": "garrison"}
    given = {"weather": "rain", "italy": 2, "leaders": HISTORICAL, "targets": {"allied": 1}}
    given["replacements"] = {"us": 2, "german": 2}
    assert GAME.charts.cards
    for number, card in GAME.charts.cards.items():
        phase, hands = "strategic", {side: [number]}
        script = [] if side == "allied" else ["end"]
        if card.event(side).effect == "shift":
            phase, script = "allied combat", ["pass"] * (side == "german") + ["attack 0505"]
        elif card.event(side).effect == "cancel":
            hands["german" if side == "allied" else "allied"] = [11]
            script = ["end"] * (side == "allied") + ["play 11"]
        state = play(field(phase, units, hands=hands, **given), *script)
        played = play(state, f"play {number}")
        if card.event(side).effect == "cancel":
            assert (played.event_points, play(state, "pass").event_points != 0) == (0, True)
        else:
            spent = {"hands": state.hands, "discards": state.discards, "stack": state.stack}
            assert played.replace(**spent) != state or played.step.prompt == "draw a card", card


@pytest.mark.rule("R5.2")
@pytest.mark.parametrize(("side", "card", "points"), [("allied", 40, 1), ("german", 40, 2)])
def test_an_event_that_the_war_has_overtaken_brings_replacements(side, card, points):
    state = field("strategic", {}, hands={side: [card]}, armistice=True)
    assert play(state, *["end"] * (side == "german"), f"play {card}").purse(side) == points


@pytest.mark.rule("R5.2")
@pytest.mark.parametrize("script", ["play 28", "play 21", "play 19", "end, play 6"])
def test_an_event_that_would_change_nothing_is_refused(script):
    state = field("strategic", {}, hands={"allied": [19, 21, 28], "german": [6]})
    assert_refused(state, script, rule="R5.2")


@pytest.mark.rule("R5.7", "R9.1")
@pytest.mark.parametrize(("script", "points"), [("end, end", 3), ("play 19, end, end", 1)])
def test_a_leader_away_from_the_front_brings_no_replacements(script, points):
    state = play(field("strategic", {}, hands={"allied": [19]}, leaders=HISTORICAL), script)
    assert until(state, "weather").replacements == {"british": 2, "us": 2, "german": points}


@pytest.mark.rule("R8.1")
def test_a_cancelled_event_does_nothing():
    state = play(field("strategic", {}, hands={"allied": [11], "german": [3, 5]}), "play 11")
    assert targets(state, "play") == {"3"}
    assert (play(state, "play 3").event_points, play(state, "pass").event_points) == (0, 1)


@pytest.mark.rule("R8.2", "R5.3")
def test_an_offensive_without_an_operation_costs_two_cards():
    state = field("strategic", {}, hands={"allied": [1, 5, 10]})
    state = play(state, "choose offensive, discard 1, discard 5")
    assert (state.week, state.operation, state.hand("allied")) == (1, False, (10,))
    assert_refused(state, "play 10", rule="R8.2")


@pytest.mark.rule("R18.1", "R19.1")
def test_three_cards_buy_the_fourth_and_last_week():
    units, hands = {"US-3": "0303"}, {"allied": [1, 5, 9]}
    state = play(
        field("continuation", units, week=3, hands=hands),
        "choose offensive, discard 1, discard 5, discard 9, draw 2, draw 3",
    )
    assert (state.turn, state.week, state.phase) == (2, 4, "allied movement")
    assert (state.hands, state.targets) == (
        {"allied": (2,), "german": (3,)},
        {"allied": 4, "german": 3},
    )
    assert field("continuation", units, week=4, hands=hands).turn == 3
    assert field("continuation", units, week=3, hands={"allied": [1, 5]}).turn == 3


@pytest.mark.rule("R18.1")
def test_a_lull_follows_an_offensive_of_two_weeks_but_not_of_one():
    state = field("continuation", {}, week=1, hands={"allied": [1, 5, 10]})
    brief = until(state, "strategic", 3)
    long = until(play(state, "choose offensive, discard 1"), "strategic", 3)
    assert play(brief, "choose offensive").week == 1
    for script in ("choose offensive", "play 10"):
        assert_refused(long, script, rule="R18.1")
    assert play(until(long, "strategic", 4), "choose offensive").week == 1


@pytest.mark.rule("R18.1")
@pytest.mark.parametrize(("turn", "allowed"), [(11, False), (12, True), (15, True), (16, False)])
def test_the_pursuit_of_summer_1944_has_no_lull(turn, allowed):
    state = field("strategic", {}, turn=turn, lull=turn, hands={"allied": [10]})
    assert bool(targets(state, "play")) == allowed


@pytest.mark.rule("R24.2")
def test_no_offensive_begins_in_mud():
    state = field("strategic", {}, weather="mud", hands={"allied": [1, 10, 28]})
    for script in ("choose offensive", "play 10"):
        assert_refused(state, script, rule="R24.2")
    assert play(state, "play 28, play 10").week == 1


@pytest.mark.rule("R20.8")
@pytest.mark.parametrize(
    ("turn", "markers", "winner"),
    [
        (6, {"event_points": 2}, "german"),
        (6, {"event_points": 3}, None),
        (5, {}, None),
        (6, {"event_points": 19}, "allied"),
        (5, {"allied_control": ROME, "former_leaders": ["kesselring"]}, "allied"),
        (5, {"allied_control": ROME}, None),
        (15, {"advantage": "allied", "event_points": 25, "high_water": 24}, "allied"),
    ],
)
def test_sudden_death(turn, markers, winner):
    result = italy("victory", {}, turn=turn, **markers).result
    assert (result and result.winner) == winner


@pytest.mark.rule("R20.2")
@pytest.mark.parametrize(("points", "winner"), [(7, "allied"), (6, "german")])
def test_at_the_end_the_allies_must_pass_the_high_water_mark(points, winner):
    control = SICILY + SOUTH + CENTRAL
    state = italy(
        "victory",
        {},
        turn=22,
        advantage="allied",
        allied_control=control,
        event_points=points,
        high_water=24,
    )
    assert state.result.winner == winner


@pytest.mark.rule("R13.1")
def test_reach_counts_the_one_hex_that_is_too_dear():
    units = {"US-92": {"at": "0505", "move": 1}}
    state = field("allied movement", units, hexes={"0506": "mountain"})
    assert state.reach("US-92")["0506"] == 1
    assert state.path("US-92", "0506") == ("0505", "0506")
