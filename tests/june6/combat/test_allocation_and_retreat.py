"""Who takes a result, which way a retreat goes, and what may follow it (6.16, 13.0, 14.1)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.june6.positions import at, field, fight, targets

US, US2, TANKS, HQ = "US-8/4", "US-12/4", "US-70/4", "US-HQ/4"  # Cohesion 5, 5, 6 and 5.
GE, GE2, GE_HQ = "GE-919/709", "GE-729/709", "GE-HQ/709"
REGIMENT = "GE-914/352"
RESTING = {"GE-915/352": at("E2015", disorder=1)}  # It keeps the activation open.


@pytest.mark.rule("13.71", "13.72")
def test_code_d_falls_on_the_highest_cohesion_though_it_is_a_support_units():
    units = {US: "E2004", TANKS: "E2004", REGIMENT: at("E2005", strength=18)}
    state = fight(field(units, "GE-352"), "E2004", REGIMENT, 9)  # D-Red B-Dis1
    infantry = state.unit(US)
    assert (infantry.losses, infantry.disorder, state.unit(TANKS).box) == (0, 1, "eliminated")


@pytest.mark.rule("13.71", "13.72")
def test_code_e_falls_on_the_lowest_cohesion_though_it_is_a_support_units():
    force = ["GE-1057/91", "GE-100Pz/91"]  # Cohesion 4 and 3.
    state = field({**dict.fromkeys(force, "E2005"), US: "E2004"}, "GE-91")
    infantry, tanks = fight(state, "E2004", force, 2).units.each(force)  # E-Red C-Dis2
    assert (infantry.losses, infantry.disorder, tanks.box) == (0, 2, "eliminated")


@pytest.mark.rule("13.71")
def test_the_owner_chooses_between_a_combat_and_a_support_unit_of_equal_cohesion():
    units = {"US-18/1": "E2004", "US-745/1": "E2004", REGIMENT: at("E2005", strength=33)}
    state = fight(field(units, "GE-352"), "E2004", REGIMENT, 9)
    assert (state.player, state.step.rule) == ("allied", "13.71")
    assert targets(state, "select") == {"US-18/1", "US-745/1"}


@pytest.mark.rule("13.71")
def test_code_b_alone_spares_the_best_combat_unit_and_not_a_better_support_unit():
    units = {US: "E2004", TANKS: "E2004", REGIMENT: at("E2005", strength=9)}
    state = fight(field(units | RESTING, "GE-352"), "E2004", REGIMENT, 5)  # B-Dis1
    assert (state.unit(US).disorder, state.unit(TANKS).disorder) == (0, 1)


@pytest.mark.rule("6.16", "22.21")
def test_isolation_takes_a_headquarters_step_only_after_its_stack_mates():
    def after(**mate):
        units = {GE_HQ: at("E2005", disorder=2), GE: at("E2005", **mate)}
        return field(units, phase="end").unit(GE_HQ)

    assert (after().hex, after().disorder, after(disorder=2).hex) == ("E2005", 2, "E2005")
    assert after(disorder=2, losses=1).box == "eliminated"


def thrown_back(others=None, **keywords):
    """An American regiment in E2005 owes two hexes. E2106 lies beyond both E2006 and E2105."""
    units = {US: at("E2005", strength=4), REGIMENT: at("E2004", strength=16), **(others or {})}
    state = field(units, "GE-352", **keywords)
    return fight(state, "E2005", REGIMENT, 10, modes=("assault", "retreat"))


@pytest.mark.rule("13.35", "19.12")
@pytest.mark.parametrize(("middle", "left"), [("E2006", set()), ("E2105", {"E2006"})])
def test_the_owner_picks_the_middle_hex_of_a_retreat_when_it_matters(middle, left):
    state = thrown_back(delay_points=["E2006"]).apply("retreat E2106")
    assert (state.player, targets(state, "step")) == ("allied", {"E2006", "E2105"})
    state = state.apply(f"step {middle}")
    assert (state.unit(US).hex, state.delay_points) == ("E2106", left)


@pytest.mark.rule("13.35", "19.43")
def test_a_strongpoint_on_one_way_of_a_retreat_is_a_choice_too():
    state = thrown_back(hexes={"E2105": "strongpoint"}).apply("retreat E2106")
    assert [state.apply(f"step {hex}").razed for hex in ("E2006", "E2105")] == [set(), {"E2105"}]


@pytest.mark.rule("13.35", "13.36")
@pytest.mark.parametrize("watcher", ["E2204", "E1906"])
def test_a_retreat_with_nothing_to_gain_takes_the_way_outside_the_zones(watcher):
    unit = thrown_back({GE: watcher}).apply("retreat E2106").unit(US)
    assert (unit.hex, unit.losses) == ("E2106", 0)


@pytest.mark.rule("14.11", "13.37")
@pytest.mark.parametrize(("end", "counterattack"), [("E2006", {"E2005"}), ("E2007", set())])
def test_a_two_hex_retreat_that_ends_at_once_in_a_city_allows_a_counterattack(end, counterattack):
    units = {US: at("E2004", strength=12), GE: "E2005", US2: at("E2015", disorder=1)}
    state = field(units, "US-4", hexes={"E2006": "city"})
    state = fight(state, "E2005", US, 10, modes=("assault", "retreat")).apply(f"retreat {end}")
    assert (state.unit(US).hex, targets(state, "attack")) == ("E2005", counterattack)


@pytest.mark.rule("14.11")
@pytest.mark.parametrize(("total", "player"), [(9, "allied"), (12, "german"), (13, "allied")])
def test_destroyed_defenders_are_avenged_only_if_they_owed_one_hex(total, player):
    units = {US: at("E2004", strength=12), GE: at("E2005", losses=1), GE2: "E2006"}
    state = fight(field(units | {US2: at("E2015", disorder=1)}, "US-4"), "E2005", US, total)
    assert (state.unit(US).hex, state.player) == ("E2005", player)


@pytest.mark.rule("13.62")
def test_an_isolated_defender_advances_after_a_rout():
    units = {US: at("E2004", cohesion=2), GE: at("E2005", isolated=True, strength=12)}
    state = play(fight(field(units, "US-4"), "E2005", US, 0), f"retreat E2003, select {GE}")
    assert state.unit(GE).hex == "E2004"


@pytest.mark.rule("9.2", "13.62")
def test_a_rout_opens_no_way_into_a_beachhead():
    units = {US: at("E3019", cohesion=2), GE: "E2919"}
    state = fight(field(units, "US-4", beachheads=["E3019"]), "E2919", US, 0)
    state = state.apply("retreat E3118")
    assert (targets(state, "select"), targets(state, "attack")) == (set(), {"E3019"})


@pytest.mark.rule("6.13")
def test_a_corps_unit_that_has_defended_cannot_be_attached():
    cavalry = "US-4/VII"
    units = {cavalry: "E2004", HQ: "E2002", REGIMENT: "E2005"}
    state = field(units, "GE-352", pool=["GE-352", "US-4"])
    assert targets(state.apply("end"), "attach") == {cavalry}
    script = "attack E2004, resolve E2004, done, choose assault, choose stand, roll 4"
    assert_refused(state, script, f"attach {cavalry}", rule="6.13")
