import pytest

from hexwar.testing import assert_refused, play
from tests.june6.positions import at, field, fight, targets

US, US2, GE, GE2 = "US-8/4", "US-12/4", "GE-919/709", "GE-729/709"


@pytest.mark.rule("13.73", "13.41")
def test_the_answer_about_a_lone_parachute_regiment():
    state = field({"US-18/1": "E2004", "GE-5/3FJ": "E2005"}, "US-1", air=1)
    state = fight(state, "E2005", "US-18/1", 9, support=["air"])
    attacker, defender = state.unit("US-18/1"), state.unit("GE-5/3FJ")
    assert (attacker.disorder, attacker.hex, defender.disorder, defender.losses) == (
        1,
        "E2004",
        0,
        False,
    )


@pytest.mark.rule("13.73", "12.21")
def test_the_answer_about_a_lone_attacker():
    state = fight(field({US: "E2004", GE: "E2005"}, "US-4"), "E2005", US, 2)
    assert (state.unit(US).losses, state.unit(US).disorder, state.unit(GE).disorder) == (
        False,
        0,
        1,
    )


@pytest.mark.rule("13.71", "13.72", "13.21", "13.13")
def test_the_best_unit_is_reduced_and_the_rest_disordered():
    units = {US: "E2004", US2: "E2004", GE: at("E2005", cohesion=4), GE2: at("E2005", disorder=1)}
    state = fight(field(units, "US-4"), "E2005", [US, US2], 9)
    assert (state.unit(GE).losses, state.unit(GE2).disorder) == (True, 2)


@pytest.mark.rule("13.14", "13.15")
@pytest.mark.parametrize(("total", "attacker"), [(2, 8), (9, 12)])
def test_a_step_lost_takes_the_disorder_with_it(total, attacker):
    units = {US: at("E2004", strength=attacker, cohesion=4), GE: at("E2005", disorder=2)}
    defender = fight(field(units, "US-4"), "E2005", US, total).unit(GE)
    assert (defender.losses, defender.disorder) == (True, 0)


def beaten(others=None, total=10, **keywords):
    state = field({US: "E2004", GE: "E2005", **(others or {})}, "US-4", **keywords)
    return fight(state, "E2005", US, total)


@pytest.mark.rule("13.31", "13.35", "13.36", "13.32")
def test_a_retreat_through_a_zone_goes_on_and_costs_a_step():
    state = beaten(hexsides={"major_river": "E2005/E2006"})
    assert_refused(state, "pass", rule="13.31")
    assert_refused(state, "retreat E2006", rule="13.32")
    assert targets(state, "retreat") >= {"E2105", "E1905", "E2204"}
    assert "E2104" not in targets(state, "retreat")
    assert state.apply("retreat E2204").unit(GE).box == "eliminated"


@pytest.mark.rule("13.34", "13.37", "13.38")
def test_a_retreat_may_end_in_a_city_but_not_in_a_full_hex():
    state = beaten({GE2: "E2006", "GE-739/709": "E2006"}, hexes={"E2104": "city"})
    assert_refused(state, "retreat E2006", rule="13.34")
    assert_refused(state, "retreat omaha", rule="13.38")
    assert targets(state, "shelter") == {"E2104"}


@pytest.mark.rule("13.43", "13.44", "14.11", "14.12")
def test_a_forced_advance_invites_a_counterattack():
    state = beaten().apply("retreat E2006")
    assert (state.unit(US).hex, state.player, targets(state, "attack")) == (
        "E2005",
        "german",
        {"E2005"},
    )


@pytest.mark.rule("14.21", "14.22", "14.23", "14.24")
def test_who_counterattacks_and_without_terrain():
    state = beaten(
        {US: at("E2004", strength=12), GE2: "E2105"}, hexes={"E2005": "woods"}, total=10
    ).apply("retreat E2006")
    state = play(state, f"attack E2005, add {GE2}, choose assault, choose stand")
    if state.step.rule == "12.51":
        state = state.apply("roll 0")
    trace = next(event.trace for event in state.apply("roll 5").events if event.trace)
    assert {term.text for term in trace if term.stage == "attack"} == {GE, GE2}
    assert "12.59" not in {term.rule for term in trace}


@pytest.mark.rule("13.46")
def test_the_bocage_ambush_is_rolled_even_without_a_retreat():
    state = field({US: at("E2004", strength=18), GE: "E2005"}, "US-4", hexes={"E2005": "bocage"})
    state = fight(state, "E2005", US, 9)
    assert [state.apply(f"roll {roll}").unit(US).disorder for roll in (5, 6)] == [0, 1]


@pytest.mark.rule("13.52", "13.53", "13.45", "13.42")
def test_a_breakthrough():
    unit = "US-41/2Ar"
    state = field(
        {unit: at("E2004", strength=30), GE: at("E2005", losses=1), GE2: "E2007"}, "US-2Ar"
    )
    state = play(fight(state, "E2005", unit, 15), f"select {unit}, advance E2006")
    assert (state.unit(unit).hex, targets(state, "attack")) == ("E2006", {"E2007"})


@pytest.mark.rule("13.61", "13.62", "13.63")
def test_a_rout():
    state = field({US: at("E2004", cohesion=2), GE: "E2005"}, "US-4")
    state = play(fight(state, "E2005", US, 0), f"retreat E2003, select {GE}")
    assert (state.unit(GE).hex, targets(state, "attack")) == ("E2004", {"E2003"})
