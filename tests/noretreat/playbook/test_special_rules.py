"""The balance rules and the campaign rules of the playbook."""

import pytest

from hexwar.testing import play
from tests.noretreat.positions import (
    HISTORICAL,
    ROME,
    SICILY,
    field,
    italy,
    shifts,
    targets,
    until,
)

SHEETS = ["sicily", "south", "central"]


@pytest.mark.rule("PB1.A")
@pytest.mark.parametrize(
    ("changes", "shift"),
    [
        ({}, 2),
        ({"options": []}, 1),
        ({"week": 2}, 1),
        ({"operation": False}, 1),
        ({"hexes": {}}, 1),
    ],
)
def test_the_offensive_bonus_doubles_shock(changes, shift):
    given = {
        "options": ["offensive-bonus"],
        "week": 1,
        "operation": True,
        "hexes": {"0505": "malta_air"},
    }
    state = field("allied movement", {"US-3": "0504", "GE-94": "0505"}, **given | changes)
    assert sum(value for _, value in shifts(state.odds("0505", "US-3", support=["shock"]))) == shift


@pytest.mark.rule("PB1.B")
@pytest.mark.parametrize(
    ("turn", "options", "arrival", "corps"),
    [
        (10, ["early-co-belligerents"], 16, "reserve"),
        (12, ["early-co-belligerents"], 19, "withdrawn"),
        (10, [], 19, "withdrawn"),
    ],
)
def test_rome_taken_on_turn_10_brings_the_italians_on_turn_16(turn, options, arrival, corps):
    groups = dict.fromkeys(["CB-Cremona", "CB-Friuli", "CB-Folgore", "CB-Legnano"], "due")
    units = {"US-34": "2542", "CB-CIL": "reserve", **groups}
    state = italy(
        "allied movement",
        units,
        scenario="historical",
        turn=turn,
        options=options,
        allied_control=[*SICILY, "2540", "2641"],
        high_water=25,
    )
    state = until(play(state, "select US-34, move 2541"), "weather", arrival - 1)
    assert len(state.units.at("due")) == 4
    assert not until(state, "weather", arrival).units.at("due")
    assert until(state, "weather", 19).unit("CB-CIL").place == corps


@pytest.mark.rule("PB1.C")
def test_an_elite_unit_is_improved_for_one_card():
    units = {"GE-1FJ": {"at": "0303", "losses": 1}}
    state = field(
        "german organization", units, options=["german-improvement"], hands={"german": [1, 2]}
    )
    state = play(state, "improve GE-1FJ, discard 1")
    assert (state.unit("GE-1FJ").strength, state.hand("german"), state.phase) == (
        5,
        (2,),
        "german movement",
    )


@pytest.mark.rule("PB1.D")
def test_hitler_changes_leaders_for_nothing_but_then_rome_must_hold():
    given = {"options": ["hitler-dismissal"], "leaders": HISTORICAL, "event_points": 1}
    state = italy("dismissal", {}, **given)
    assert targets(state, "appoint") == {"model", "rommel", "vietinghoff"}
    state = play(state, "appoint rommel")
    assert (state.leaders["german"], state.event_points) == ("rommel", 1)
    assert (
        play(italy("dismissal", {}, allied_control=ROME, **given), "appoint model").result.winner
        == "allied"
    )
    for change in ({"event_points": 0}, {"advantage": "allied"}, {"options": []}):
        assert italy("dismissal", {}, **given | change).turn == 3


@pytest.mark.rule("PB1.D")
@pytest.mark.parametrize(("lost", "winner"), [([], None), (ROME[:1], "allied")])
def test_after_a_dismissal_one_hex_of_rome_loses_the_game(lost, winner):
    given = {"options": ["hitler-dismissal"], "leaders": HISTORICAL, "event_points": 1}
    state = italy("dismissal", {}, allied_control=lost, **given)
    result = play(state, "appoint model").result
    assert (result and result.winner, play(state, "pass").result) == (winner, None)


@pytest.mark.rule("PB2.A")
def test_the_last_port_marker_can_go_to_corsica():
    state = italy("islands", {}, armistice=True, depots=[{"kind": "port", "nation": "us"}])
    assert play(state, "place corsica").depots[0].at == "corsica"


@pytest.mark.rule("PB2.A", "PB3.A")
def test_corsica_invaded_on_turn_1_gives_air_cover_on_turn_2_and_the_markers_back_on_turn_3():
    state = italy(
        "allied deployment",
        {"US-3": "reserve"},
        turn=1,
        week=1,
        sheets=SHEETS,
        replacements={"us": 3},
    )
    assert targets(state, "invade") == {"corsica", "sicily", "south", "central"}
    state = play(state, "invade corsica")
    assert (state.phase, state.purse("allied"), state.unit("US-3").place) == (
        "islands",
        1,
        "reserve",
    )
    state = play(state, "place corsica, place corsica")
    assert (state.turn, state.corsica, "2444" in state.air_cover()) == (2, "allied", True)
    assert (len(state.ready("landing", "allied")), state.free_deployments("allied")) == (3, 4)
    assert len(until(state, "weather", 3).ready("landing", "allied")) == 6


@pytest.mark.rule("PB2.A")
def test_corsica_needs_an_offensive_and_two_points_or_else_the_armistice():
    def offered(**given):
        return "corsica" in targets(italy("allied deployment", {}, **given), "invade")

    assert offered(week=1, replacements={"us": 2})
    assert not offered(week=1, replacements={"us": 1})
    assert not offered(replacements={"us": 2})
    assert not offered(week=1, replacements={"us": 2}, scenario="husky")
    assert "2444" not in italy("weather", {}, armistice=True).air_cover()
    assert italy("islands", {}, armistice=True).corsica == "allied"


@pytest.mark.rule("PB2.B")
def test_rome_needs_five_points_of_square_units_within_three_hexes():
    def after(units, **given):
        return play(italy("german movement", units, replacements={"german": 1}, **given), "end")

    weak = {"GE-3PG": "2544", "GE-KG1": "2540", "GE-65": "2545"}
    assert play(after(weak), "spend").purse("german") == 0
    assert play(after(weak), "choose concede").event_points == 1
    assert after({"GE-1FJ": "2544"}).turn == 3
    assert after(weak, alerted=["central"]).turn == 3
    assert after(weak, rome_fined=2).turn == 3
    assert after(weak, scenario="husky").turn == 3


@pytest.mark.rule("PB2.B")
def test_an_armistice_at_an_invasion_of_the_centre_lets_the_cil_replace_a_two_point_unit():
    units = {
        **dict.fromkeys(["US-3", "US-45", "US-36"], "3055"),
        "US-34": "reserve",
        "CB-CIL": "due",
        "IT-Granatieri": "2540",
        "IT-220": "2337",
    }
    state = play(italy("allied deployment", units, week=1), "invade central, place 2444")
    assert targets(state, "place") == {"2540"}
    corps = play(state, "place 2540").unit("CB-CIL")
    assert (corps.hex, corps.losses) == ("2540", True)
