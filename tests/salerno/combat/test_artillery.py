"""Artillery support units (17.0, 19.1)."""

import pytest

from hexwar import IllegalAction
from hexwar.testing import assert_refused, play
from tests.salerno.attacks import TARGET, N, announced, at, declare, facing, shifts
from tests.salerno.positions import field, pass_until, targets, theatre
from tests.salerno.skirmish import DEFENDER, fate, skirmish

GUNS = "US-3Art"
FIRED = at("3302", fired=True)


def with_guns(guns, phase="combat"):
    """The 3rd Division attacks with its artillery somewhere, and air support in hand."""
    return facing({"US-7": N, GUNS: guns, "GE-I9": TARGET}, phase, ready=["us-air"])


def reloading(phase, units, points=1):
    return theatre(f"german {phase}", {"GE-I9": "3502", **units}, supply_points={"german": points})


@pytest.mark.rule("17.1", "17.6.1")
def test_artillery_shifts_an_attack_a_column_and_is_turned_to_its_fired_side():
    state = declare(with_guns("0503"), support=GUNS)
    assert (announced(state), state.units[GUNS].fired) == ("6 against 3 at 3:1", True)


@pytest.mark.rule("17.2")
def test_artillery_stacks_free_and_has_a_zone_but_no_bond():
    units = dict.fromkeys(["US-7", "US-15", GUNS, "US-VIArt"], "0202")
    state = field("allied movement", units | {"US-36Art": N, "US-45Art": "0506"})
    assert "0503" in state.zoc("allied")
    assert TARGET not in state.bonds("allied").hexes
    assert len(play(state, "end").units.at("0202")) == 4
    assert not targets(play(state, "end"), "eliminate")


@pytest.mark.rule("17.2")
def test_artillery_has_one_step_and_does_not_advance_after_firing():
    state = declare(facing({"GE-129": N, GUNS: TARGET}), "roll 2")  # 6:1, D1
    assert fate(state, GUNS)[0] == "eliminated"
    state = declare(with_guns(N), "roll 3, pass, retreat 0507", support=GUNS)
    assert targets(state, "select") == {"US-7"}


@pytest.mark.rule("17.3")
def test_artillery_fires_after_a_move_of_one_hex_but_not_of_two():
    state = play(with_guns("0501", "movement"), "select US-3Art")
    assert GUNS in targets(play(state, "move 0502, end, attack 0505"), "support")
    state = play(state, "move 0503, end")
    assert fate(state, GUNS)[2] == "disrupted"
    assert_refused(state, "attack 0505, support US-3Art", rule="17.6.3")
    assert fate(play(state, "end"), GUNS)[2] == "good"


@pytest.mark.rule("17.4")
def test_range_is_counted_to_the_defender_over_anything():
    units = {"US-7": N, GUNS: "0509", "GE-I9": TARGET, "GE-II9": "0507"}
    state = facing(units, hexes={"0508": "hill"}, hexsides={"mountain": "0507/0508"})
    assert shifts(declare(state, support=GUNS)) == [("9.5.1", 1)]
    assert_refused(with_guns("0510"), "attack 0505, support US-3Art", rule="17.4")


@pytest.mark.rule("17.5")
def test_fired_artillery_gives_no_support():
    assert_refused(with_guns(at(N, fired=True)), "attack 0505, support US-3Art", rule="17.5")


@pytest.mark.rule("17.5")
@pytest.mark.parametrize("phase", ["initial", "supply"])
def test_a_supply_point_makes_one_unit_ready(phase):
    state = play(reloading(phase, {"GE-16Art": FIRED, "GE-14Pz": FIRED}), "resupply GE-16Art")
    assert (state.units["GE-16Art"].fired, state.units["GE-14Pz"].fired) == (False, True)
    assert (state.supply_points["german"], targets(state, "resupply")) == (0, set())


@pytest.mark.rule("17.5", "16.4")
@pytest.mark.parametrize(
    "trouble", [{"order": "disrupted"}, {"at": "3315"}, {"supply": "out of supply"}]
)
def test_only_artillery_in_good_order_and_in_supply_is_resupplied(trouble):
    state = reloading("initial", {"GE-16Art": FIRED | trouble, "GE-14Pz": FIRED})
    assert_refused(state, "resupply GE-16Art", rule="17.5")


@pytest.mark.rule("17.6.2", "17.6.3", "17.7")
def test_one_unit_adds_1_to_a_determined_defense_even_of_its_own_hex():
    state = skirmish("DR2", {"US-36Art": TARGET, "US-VIArt": TARGET})
    state = play(state, "lead US-143, support US-36Art, roll 5")  # a costly hold on a 6
    assert fate(state) == (TARGET, 2, "good")
    assert [unit.id for unit in state.units if unit.fired] == ["US-36Art"]


@pytest.mark.rule("17.6.3")
@pytest.mark.parametrize("trouble", [{"half_effective": True}, {"order": "disrupted"}])
def test_artillery_in_disorder_does_not_fire(trouble):
    assert_refused(with_guns(at(N, **trouble)), "attack 0505, support US-3Art", rule="17.6.3")


@pytest.mark.rule("17.6.3")
def test_artillery_fires_beside_the_enemy_and_beside_a_unit_that_takes_a_replacement():
    units = {"US-7": N, GUNS: "0506", "US-15": at("0506", replaced=True), "GE-I9": TARGET}
    assert targets(play(facing(units), "attack 0505"), "support") == {GUNS}


@pytest.mark.rule("17.6.3")
@pytest.mark.parametrize("stranger", ["US-45Art", "BR-XArt"])
def test_artillery_does_not_fire_for_another_division_or_nation(stranger):
    state = facing({"US-7": N, GUNS: N, stranger: N, "GE-I9": TARGET})
    assert_refused(state, f"attack 0505, support {stranger}", rule="17.6.3")


@pytest.mark.rule("17.7")
def test_artillery_makes_no_attack_of_its_own():
    assert_refused(facing({GUNS: N, "GE-I9": TARGET}), "attack 0505", rule="17.7")


@pytest.mark.rule("21.3.4")
def test_artillery_in_an_entry_area_fires_only_into_the_hexes_beside_it():
    def attack(hex):
        units = {"GE-129": "3401", "GE-14Pz": "N2", DEFENDER: hex}
        return play(theatre("german combat", units, ready=["german-air"]), f"attack {hex}")

    assert shifts(play(attack("3300"), "support GE-14Pz, done")) == [("9.5.2", 1)]
    assert_refused(attack("3301"), "support GE-14Pz", rule="21.3.4")


@pytest.mark.rule("21.3.4", "21.5")
def test_artillery_does_not_fire_from_an_area_that_it_has_just_entered():
    units = {"GE-129": "3401", "GE-14Pz": "N1", DEFENDER: "3300"}
    state = theatre("german movement", units, ready=["german-air"])
    assert_refused(state, "select GE-14Pz, move N2, end, attack 3300, support GE-14Pz", rule="21.5")


@pytest.mark.rule("19.1")
def test_the_nebelwerfers_fire_as_corps_artillery():
    units = {"GE-I9": N, "GE-71NW": N, "GE-14Pz": N, "GE-26Art": N, DEFENDER: TARGET}
    state = play(facing(units), "attack 0505, support GE-71NW")
    assert_refused(state, "support GE-14Pz", rule="9.2")
    assert shifts(play(state, "support GE-26Art")) == [("9.5.1", 1), ("9.5.2", 1)]


@pytest.mark.rule("19.1")
def test_the_nebelwerfers_reload_free_in_the_initial_phase_if_in_supply():
    state = reloading("initial", {"GE-71NW": FIRED})
    assert (state.units["GE-71NW"].fired, state.supply_points["german"]) == (False, 1)
    assert reloading("initial", {"GE-71NW": FIRED | {"at": "3315"}}).units["GE-71NW"].fired
    state = reloading("supply", {"GE-71NW": FIRED, "GE-14Pz": FIRED})
    assert_refused(state, "resupply GE-71NW", rule="19.1")


def victorious(guns=N, **setting):
    """The 3rd Division has destroyed a battalion with no help from its artillery."""
    units = {"US-7": N, GUNS: guns, "GE-I3FJ": TARGET, **setting.pop("units", {})}
    return declare(facing(units, **setting), "roll 6")  # 3:1, D1


@pytest.mark.rule("14.1", "17.2")
@pytest.mark.parametrize(
    ("guns", "advances"),
    [(N, True), (at(N, fired=True), True), ("0503", False), (at(N, order="disrupted"), False)],
)
def test_artillery_that_gave_no_shift_advances_with_its_stack(guns, advances):
    assert (GUNS in targets(victorious(guns), "select")) is advances


@pytest.mark.rule("17.2")
def test_artillery_that_has_advanced_gives_no_shift_in_that_phase():
    state = victorious(units={"US-15": "0808", "GE-I9": "0708"})
    state = play(state, f"select {GUNS}, advance 0506, done")
    with pytest.raises(IllegalAction, match="has advanced"):
        state.odds("0708", "US-15", support=[GUNS])


@pytest.mark.rule("15.2.2", "17.7")
def test_artillery_rides_with_a_breakthrough_group_and_lends_it_nothing():
    state = victorious(units={"GE-I9": "0506"})
    state = play(state, f"select US-7, add {GUNS}, step 0505, attack 0506")
    assert announced(state) == "6 against 3 at 2:1"


@pytest.mark.rule("5.7", "14.5")
@pytest.mark.parametrize("halved", [False, True])
def test_half_effective_artillery_does_not_ford_into_the_vacated_hex(halved):
    units = {"US-7": at(N, attack=12), GUNS: at(N, half_effective=halved), "GE-I3FJ": TARGET}
    state = declare(facing(units, hexsides={"river": "0504/0505"}), f"roll 6, select {GUNS}")
    assert (TARGET in targets(state, "step")) is not halved


@pytest.mark.rule("8.4.6", "13.3.2")
def test_artillery_beside_a_routed_unit_is_not_alone_and_is_the_last_to_fall():
    units = {"GE-129": N, "US-36Art": TARGET, "US-1-142": at(TARGET, order="full retreat")}
    state = declare(facing(units))
    assert announced(state).startswith("6 against 0")
    assert (state.units["US-1-142"].steps, state.units["US-36Art"].steps) == (0, 1)


@pytest.mark.rule("8.4.6", "8.7.1")
def test_any_attacker_makes_an_automatic_ds_on_a_hex_with_no_strength():
    units = {"GE-I9": N, "US-36Art": TARGET, "US-1-142": at(TARGET, order="full retreat")}
    assert TARGET in targets(facing(units, "movement"), "attack")


@pytest.mark.rule("11.3", "17.6.3")
@pytest.mark.parametrize(
    ("trouble", "fires"),
    [({}, True), ({"order": "full retreat"}, False), ({"retreated": True}, False)],
)
def test_only_a_unit_that_defends_calls_on_its_divisions_guns(trouble, fires):
    units = {"US-2-157": at(TARGET, defense=0, **trouble), "US-45Art": "0508"}
    state = play(skirmish("DR2", units), "lead US-143")
    assert ("US-45Art" in targets(state, "support")) is fires


@pytest.mark.rule("21.5")
def test_artillery_that_has_entered_an_area_is_silent_until_the_next_game_turn():
    units = {"GE-14Pz": "N1", "GE-I9": "3300", "US-143": "3301", "US-BH531R": "3305"}
    state = play(theatre("german movement", units, ready=[]), "select GE-14Pz, move N2")
    state = play(pass_until(state, "allied combat"), "attack 3300, roll 5, lead GE-I9")  # 2:1, DR2
    assert not targets(state, "support")
    state = pass_until(play(state, "roll 6"), "german movement")
    assert not state.units["GE-14Pz"].marched
