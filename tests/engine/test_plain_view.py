"""A seat's view as plain data."""

import json
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest
from jsonschema import Draft202012Validator, ValidationError

import hexwar
from hexwar.engine import EventKind, PhaseKind
from hexwar.testing.exploring import eager_action

PANZERS = ["GE-I79", "GE-IIb2"]
VIEW = Draft202012Validator(hexwar.json_schema("view"))


def plain(state, seat=None):
    return state.view(seat or state.player).to_plain()


def actions(state):
    return {action["action"]: action for action in plain(state)["actions"]}


@pytest.fixture
def match():
    match = hexwar.Match(hexwar.load("salerno").start("tournament"), seed=7)
    match.script(["place N1", "place S2"])
    return match


@cache
def played(name, scenario=None):
    """Each state of some eager play in a scenario, by default the game's shortest."""
    game, rng = hexwar.load(name), Random(1)
    states = [game.start(scenario or game.scenarios[0])]
    while len(states) < 450 and not states[-1].result:
        states.append(states[-1].apply(eager_action(states[-1], rng)))
    return states


def decisions(name, verbs):
    return [
        state
        for state in played(name)
        if state.player in state.seats and any(a.verb in verbs for a in state.actions())
    ]


def test_a_unit_has_its_name_and_its_printed_values(match):
    unit = next(unit for unit in plain(match.state)["units"] if unit["id"] == "GE-III1FJ")
    assert (unit["name"], unit["side"], unit["face"]["values"]) == ("III/1 FJ", "german", "2-2-3")
    assert (unit["counter"]["attack"], unit["counter"]["defense"]) == (2, 2)


def test_the_defender_is_asked_in_words_and_sees_the_odds(match):
    match.move(PANZERS, "2816")
    match.apply("end")
    match.attack("2715", PANZERS)
    view = plain(match.state, "allied")
    assert view["prompt"] == "commit air support to the defense, or pass"
    assert view["in_hand"] == {"units": PANZERS, "hexes": ["2715"]}
    withhold, support = actions(match.state)["pass"], actions(match.state)["support us-air"]
    assert (withhold["label"], support["label"]) == (
        "Withhold air support",
        "Commit US air support",
    )
    # 9.4: the defender's air support is worth one column.
    assert (withhold["odds"]["ratio"], support["odds"]["ratio"]) == ("3:1", "2:1")
    assert withhold["odds"]["settled"]
    assert withhold["odds"]["commits"]
    assert view["odds"]["ratio"] == "3:1"
    assert plain(match.state, "german")["actions"] == []
    assert plain(match.state, "german")["in_hand"] == view["in_hand"]


def test_a_stack_is_in_hand_as_it_moves(match):
    match.script(["select GE-I79", "add GE-IIb2"])
    assert plain(match.state)["in_hand"] == {"units": PANZERS, "hexes": []}


@pytest.mark.parametrize("name", hexwar.games())
def test_a_move_costs_what_reach_says(name):
    compared = 0
    for state in decisions(name, ["select"])[:60]:
        select = next(action for action in state.actions() if action.verb == "select")
        moving = state.apply(select)
        if moving.player in moving.seats and any(a.verb == "move" for a in moving.actions()):
            listed = plain(moving)["actions"]
            assert all("cost" in action for action in listed if action["verb"] == "step")
            costs = {a["target"]: a["cost"] for a in listed if a["verb"] == "move"}
            reach = moving.reach(select.target)
            assert costs == pytest.approx({place: float(reach[place]) for place in costs})
            if (compared := compared + 1) == 4:
                break
    assert compared


@pytest.mark.parametrize("name", ["kasserine", "noretreat", "salerno", "sicily"])
def test_settled_odds_are_those_that_are_rolled(name):
    """June 6 has none: the attacker's mode is face down until the last choice is made."""
    compared = 0
    for state in decisions(name, ["pass", "done", "resolve", "lead"]):
        if state.step.role != "combat":
            continue
        for action in plain(state)["actions"]:
            if (odds := action.get("odds")) and odds["settled"]:
                after, results = state.apply(action["action"]), Counter()
                fought = any(event.kind == "combat" for event in after.events)
                for roll, chance in [(None, 1)] if fought else after.chances():
                    events = (after.apply(roll) if roll else after).events
                    combat = next(event.data for event in events if event.kind == "combat")
                    assert (combat["ratio"], combat["modifier"]) == (
                        odds["ratio"],
                        odds["modifier"],
                    )
                    results[combat["result"]] += float(chance)
                assert odds["outcomes"] == pytest.approx(dict(results))
                compared += 1
    assert compared


@pytest.mark.parametrize("name", hexwar.games())
def test_no_combat_die_falls_before_its_odds_are_shown(name):
    """But the last declared attack is fought unasked: it showed its odds as it was declared."""
    asked, combats = None, 0
    for state, after in pairwise(played(name)):
        if state.player in state.seats:
            asked, answer = state, after.trail.action
        if any(action.verb == "resolve" for action in after.forced):
            asked = None
        if asked and combats < 8 and any(event.kind == "combat" for event in after.events):
            assert actions(asked)[str(answer)]["odds"]["commits"]
            combats += 1
    assert combats


def test_a_face_down_mode_does_not_show_in_the_odds():
    state = next(s for s in played("june6", "st-lo") if "choose probe" in map(str, s.actions()))
    defender = next(seat for seat in state.seats if seat != state.player)
    assault, probe = (plain(state.apply(f"choose {m}"), defender) for m in ("assault", "probe"))
    assert assault == probe
    assert [action["odds"]["table"] for action in assault["actions"]] == [
        "assault-stand",
        "assault-retreat",
    ]
    assert not any(action["odds"]["settled"] for action in assault["actions"])


def test_a_hand_of_cards_is_named_to_its_holder_alone():
    state = decisions("noretreat", ["play"])[0]
    other = next(seat for seat in state.seats if seat != state.player)
    cards = plain(state)["cards"]
    play = next(action for action in plain(state)["actions"] if action["verb"] == "play")
    assert play["label"] == f"Play card {play['target']}: {cards[play['target']]}"
    assert cards.keys().isdisjoint(plain(state, other)["cards"])
    hands = plain(state, other)["markers"]["hands"].values()
    assert {str(card) for hand in hands for card in hand}.isdisjoint(cards)


@pytest.mark.parametrize("name", hexwar.games())
def test_views_fit_the_schema_and_hold_no_secret(name):
    states = played(name)[100::300]
    assert states
    for state in states:
        for seat in state.seats:
            view = plain(state, seat)
            VIEW.validate(view | {"units": view["units"][::10]})
            assert json.loads(json.dumps(view)) == view
            assert plain(state.view(seat).sample(Random(2)), seat) == view


def test_a_finished_game_has_a_result_and_no_prompt(match):
    view = plain(match.state.finish("1", hexwar.Result(None, "draw")), "allied")
    VIEW.validate(view)
    assert view["result"] == {"winner": None, "level": "draw"}
    assert (view["player"], view["prompt"], view["actions"]) == (None, None, [])


@pytest.mark.parametrize(
    "fault",
    [
        {"turn": "2"},
        {"actions": [{"action": "end", "verb": "end", "target": "", "takes": "nothing"}]},
        {"events": [{"kind": "move", "rule": "", "text": "", "data": {}, "trace": []}]},
    ],
)
def test_the_schema_refuses_a_wrong_view(match, fault):
    with pytest.raises(ValidationError):
        VIEW.validate(plain(match.state) | {"units": []} | fault)


def test_the_schemas_are_sound_and_know_every_kind():
    for name in ("view", "board"):
        Draft202012Validator.check_schema(hexwar.json_schema(name))
    event = VIEW.schema["$defs"]["event"]
    described = [k for case in event["allOf"] for k in case["if"]["properties"]["kind"]["enum"]]
    assert set(described) == set(event["properties"]["kind"]["enum"]) == set(EventKind)
    assert set(VIEW.schema["properties"]["phase_kind"]["enum"]) == set(PhaseKind)
    with pytest.raises(hexwar.UnknownName, match="view"):
        hexwar.json_schema("veiw")
