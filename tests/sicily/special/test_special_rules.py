"""Coast defence units, Mussolini and replacements (14.0, 15.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.sicily.positions import (
    GAME,
    at,
    battle,
    field,
    targets,
    theatre,
    until,
    where,
)

POOL = {"allied": 6, "axis": 2}


def replacing(units, **more):
    return field("replacement", units, **{"replacements": POOL, **more})


@pytest.mark.rule("14.1.1", "14.1.2", "14.1.3")
def test_a_coast_defence_unit_is_drawn_from_those_left_when_it_is_revealed():
    state = field("axis movement", {"IT-CD1": "0202", "IT-CD2": "0606"}, scenario="husky")
    assert state.unit("IT-CD1").face().values == "?-?-0"
    assert len(play(state, "reveal IT-CD1").chances()) == 19
    state = play(state, "reveal IT-CD1, draw Messina, reveal IT-CD2")
    assert state.unit("IT-CD1").values.defense == 4
    assert "Messina" not in targets(state, "draw")


@pytest.mark.rule("14.1.5", "14.1.6")
def test_an_untried_unit_has_a_zone_and_needs_supply_but_moves_only_once_revealed():
    state = until(field("supply", {"IT-CD1": "0606"}), "axis movement")
    assert (len(state.zoc("axis")), state.unit("IT-CD1").out_of_supply) == (6, True)
    assert_refused(state, "select IT-CD1", rule="14.1.5")
    assert targets(play(state, "reveal IT-CD1, draw 18"), "select") == {"IT-CD1"}


@pytest.mark.rule("14.1.6")
def test_a_static_unit_dies_rather_than_retreat():
    state = battle({"US-7": "0605", "IT-CD1": "0606"}, "US-7", "DR")
    assert where(play(state, "draw Catania, roll 1"), "IT-CD1") == ["eliminated"]


@pytest.mark.rule("14.1.4")
def test_a_coast_defence_unit_redeploys_only_to_an_empty_site():
    hexes = dict.fromkeys(["0202", "0404", "0606", "0808"], "coast_defence")
    state = field("pre-invasion", {"IT-CD1": "0202", "IT-CD2": "0404"}, hexes=hexes, turn=1)
    assert targets(play(state, "select IT-CD1"), "place") == {"0606", "0808"}


@pytest.mark.rule("14.3.1")
def test_the_allies_roll_for_mussolini_twice_at_most_in_the_turns_allowed():
    def offered(**more):
        return "mussolini" in targets(field("special events", {}, **more), "choose")

    assert offered(turn=4, mussolini_attempts=1)
    assert not any(
        [offered(turn=3), offered(turn=5, mussolini_attempts=2), offered(turn=5, fall_turn=4)]
    )
    assert (
        play(field("special events", {}, turn=4), "choose mussolini, roll 5").mussolini_attempts
        == 1
    )


@pytest.mark.rule("14.3.2")
@pytest.mark.parametrize(
    ("raids", "weather", "roll", "falls", "air"),
    [
        (0, 1, 8, True, 0),
        (0, 1, 7, False, 0),
        (1, 1, 9, True, 0),
        (1, 1, 8, False, 0),
        (0, 8, 9, False, 3),
    ],
)
def test_a_raid_on_rome_helps_and_takes_the_air_points_unless_it_storms(
    raids, weather, roll, falls, air
):
    state = field("special events", {}, turn=4, rome_raids=raids, scenario="husky")
    state = play(state, f"choose bomb-rome, roll {weather}, roll {roll}")
    assert (bool(state.fall_turn), state.air_points["allied"]) == (falls, air)


@pytest.mark.rule("14.3.3", "PB4.5.1")
def test_the_fall_breaks_italian_morale():
    state = theatre("special events", {"IT-5": "4226", "IT-17CCNN": "2420"}, turn=4)
    state = play(state, "choose mussolini, roll 10")
    assert (state.efficiency("IT-5"), where(state, "IT-17CCNN"), state.victory_points) == (
        2,
        ["withdrawn"],
        1,
    )
    assert_refused(until(state, "axis transport"), "sail IT-5, place 4225", rule="14.3.3")


@pytest.mark.rule("14.3.4", "3.6.4")
def test_the_revival_heartens_the_blackshirts_returns_a_unit_and_costs_naval_points():
    units = {"IT-17CCNN": "0202", "IT-5": "eliminated"}
    state = play(
        field("special events", units, turn=4, hexes={"0606": "city"}), "choose mussolini, roll 1"
    )
    assert (state.efficiency("IT-17CCNN"), state.victory_points) == (4, -1)
    assert until(state, "readiness").naval_points == 5 - 2
    back = play(until(state, "replacement"), "replace IT-5").unit("IT-5")
    assert (back.hex, back.losses) == ("0606", 1)


@pytest.mark.rule("15.1.2", "PB4.5.8")
def test_each_side_may_buy_one_point_a_turn_and_keeps_what_it_does_not_spend():
    state = field("readiness", {"US-7": "0606"}, replacements=POOL)
    assert play(state, "choose replacement, pass").victory_points == -1
    state = play(state, "pass, choose replacement")
    assert state.victory_points == 1
    assert until(state, "readiness").replacements == {"allied": 6, "axis": 3}


@pytest.mark.rule("15.1.1", "15.2.1", "15.2.3", "9.5.4")
def test_an_eliminated_unit_returns_reduced_to_africa_and_armor_costs_two():
    state = replacing({"US-7": "eliminated", "US-CCA": "eliminated", "US-15": "eliminated"})
    state = play(state, "replace US-7, replace US-CCA")
    assert (where(state, "US-7"), state.unit("US-7").losses) == (["africa"], 1)
    assert state.replacements["allied"] == 3
    assert_refused(state, "replace US-7", rule="15.2.1")


@pytest.mark.rule("15.1.3", "15.1.4", "15.2.2")
def test_an_allied_unit_must_be_at_rest_and_needs_no_port():
    marks = ["out_of_supply", "attacked", "defended", "transported"]
    ids = ["US-15", "US-30", "US-16", "US-18"]
    units = {
        id: at(f"020{n + 1}", losses=1, **{mark: True})
        for n, (id, mark) in enumerate(zip(ids, marks, strict=True))
    }
    units |= {"US-7": at("0909", losses=1), "US-26": at("0605", losses=1), "IT-5": "0606"}
    state = replacing(
        {**units, "US-CCA": at("0909", losses=1), "BR-13": at("emergency", losses=1)},
        replacements={"allied": 1},
    )
    assert targets(state, "replace") == {"US-7"}
    assert play(state, "replace US-7").unit("US-7").losses == 0


@pytest.mark.rule("15.2.2")
def test_a_combat_marks_both_sides_for_the_replacement_phase():
    units = {
        "US-7": at("0605", losses=1),
        "GE-382": at("0606", losses=1),
        "GE-Ers1": at("0606", proved=[1, 1, 4, 4]),
    }
    state = play(
        battle(units, "US-7", "AR", replacements=POOL), "lead GE-382, roll 1, retreat 0603"
    )
    state = until(state, "replacement")
    assert (state.player, targets(state, "replace")) == ("axis", {"GE-382"})


@pytest.mark.rule("15.2.4")
def test_who_takes_no_replacements():
    dead = [
        "US-504",
        "US-3Rngr",
        "US-531",
        "US-7",
        "IT-5",
        "GE-PzHG",
        "GE-I2HG",
        "GE-33Art",
        "GE-104",
    ]
    state = replacing({**dict.fromkeys(dead, "eliminated"), "GE-Ers1": "italy"})
    assert targets(state, "replace") == {"US-7"}
    assert targets(play(state, "done"), "replace") == {"GE-104"}


@pytest.mark.rule("15.3.1", "15.3.2")
def test_a_point_raises_an_untried_ersatz_unit_while_the_cup_has_one():
    state = play(replacing({"GE-Ers1": "cup", "GE-104": "eliminated"}), "raise")
    assert (where(state, "GE-Ers1"), state.unit("GE-Ers1").untried) == (["italy"], True)
    assert state.replacements["axis"] == 1
    assert_refused(state, "raise", rule="15.3.2")


@pytest.mark.rule("15.3.3", "15.3.1")
def test_an_ersatz_unit_on_the_map_is_drawn_as_axis_movement_begins():
    state = field("axis movement", {"GE-Ers1": "0606", "GE-Ers2": "italy"})
    assert len(state.chances()) == 6
    state = play(state, "draw Ersatz-F")
    assert (state.allowance(state.unit("GE-Ers1")), state.unit("GE-Ers2").untried) == (6, True)


@pytest.mark.rule("15.3.4", "15.3.5")
def test_each_ersatz_unit_gives_one_step_in_its_own_hex_or_rebuilds_in_a_city():
    units = {"GE-104": at("0606", losses=1), "GE-Ers1": "0606", "GE-115": at("0607", losses=1)}
    state = replacing({**units, "GE-129": "eliminated", "GE-Ers2": "0202"}, hexes={"0202": "city"})
    assert_refused(state, "replace GE-115", rule="15.3.4")
    state = play(state, "replace GE-104, replace GE-129")
    assert where(state, "GE-129", "GE-Ers1", "GE-Ers2") == ["0202", "cup", "cup"]
    assert (state.unit("GE-104").losses, state.unit("GE-129").losses) == (0, 1)


@pytest.mark.rule("14.1.4", "PB3.1.4")
def test_the_axis_first_sites_its_coast_defences_one_to_a_site():
    state = GAME.start("campaign")
    assert (state.phase, state.player) == ("set-up", "axis")
    for hex in ("1823", "2420", "5624"):
        assert_refused(state, f"select IT-CD1, place {hex}", rule="14.1.4")
    state = play(state, "select IT-CD1, place 2133, done")
    assert (where(state, "IT-CD1"), state.player) == (["2133"], "allied")
