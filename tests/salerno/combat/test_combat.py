"""Declaring an attack, its odds, and the automatic DS (8.0)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.attacks import (
    NE,
    NW,
    TARGET,
    N,
    S,
    announced,
    at,
    declare,
    facing,
    odds_of,
    shifts,
)
from tests.salerno.positions import targets
from tests.salerno.skirmish import fate, lane


def duel(attack, defense, **setting):
    units = {"GE-129": at(N, attack=attack), "US-143": at(TARGET, defense=defense)}
    return facing(units, **setting)


@pytest.mark.rule("8.1")
def test_attacking_is_voluntary_and_only_between_neighbours():
    state = facing({"GE-129": N, "GE-215": N, "GE-71": "0503", "US-143": TARGET})
    assert fate(play(state, "end")) == (TARGET, 3, "good")
    assert_refused(state, "attack 0505, add GE-71", rule="8.1")


@pytest.mark.rule("8.1")
def test_a_unit_attacks_once_and_is_attacked_once():
    state = facing({"GE-129": N, "GE-71": S, "US-143": TARGET, "US-141": "0503"})
    state = play(state, *state.attack_script(TARGET, "GE-129"), "roll 4")  # 1:1, Dis
    assert targets(state, "attack") == {"1202"}
    assert_refused(state, "attack 0505", rule="8.1")
    assert_refused(state, "attack 0503", rule="8.1")


@pytest.mark.rule("8.1")
def test_no_attack_goes_where_no_move_could():
    assert_refused(duel(6, 6, hexsides={"sea": "0504/0505"}), "attack 0505", rule="8.1")
    sector = {"hexes": {TARGET: "clear eighth_army_sector"}, "turn": 17}
    assert TARGET in targets(duel(6, 6, **sector), "attack")
    assert_refused(duel(6, 6, **sector, sector_abandoned=True), "attack 0505", rule="8.1")


@pytest.mark.rule("8.1", "8.2")
def test_six_hexes_may_attack_one_whose_units_defend_as_one():
    regiments = ["US-7", "US-15", "US-30", "US-133", "US-135", "US-168"]
    ring = [N, NE, "0606", S, "0406", NW]
    units = {id: at(hex, attack=2) for id, hex in zip(regiments, ring, strict=True)}
    assert odds_of({**units, "GE-I9": TARGET, "GE-II9": TARGET}) == "9 against 6 at 1:1"


@pytest.mark.rule("8.2")
def test_the_units_of_a_stack_may_attack_different_hexes_one_at_a_time():
    state = facing({"GE-129": N, "GE-71": N, "US-143": TARGET, "US-141": "0503"})
    state = play(state, *state.attack_script(TARGET, "GE-129"), "roll 4")
    assert announced(play(state, "attack 0503")) == "4 against 4 at 1:1"


@pytest.mark.rule("8.3")
@pytest.mark.parametrize(
    ("attack", "defense", "ratio"), [(7, 2, "3:1"), (9, 4, "2:1"), (6, 4, "1:1"), (5, 6, "1:2")]
)
def test_odds_are_rounded_down(attack, defense, ratio):
    assert announced(declare(duel(attack, defense))) == f"{attack} against {defense} at {ratio}"


@pytest.mark.rule("8.3")
def test_the_attacker_commits_then_the_defender_and_then_a_garrison_is_rolled():
    state = facing({"US-143": N, "GE-GarC": TARGET}, ready=["us-air", "german-air"])
    asked = []
    for action in ("attack 0505", "support us-air", "support german-air", "roll 6"):
        state = play(state, action)
        asked.append((state.player, state.step.rule))
    assert asked == [("allied", "9.2"), ("german", "9.4"), ("chance", "19.3"), ("chance", "8.3")]


@pytest.mark.rule("8.4.1")
@pytest.mark.parametrize(("main", "total"), [("46 Inf", 5 + 2 + 2), ("56 Inf", 3 + 1 + 3)])
def test_all_but_the_main_assault_force_is_halved_rounding_up(main, total):
    state = facing({"BR-138": N, "BR-5H": S, "BR-169": NE, "GE-I9": TARGET})
    assert announced(declare(state, main=main)).startswith(f"{total} against")


@pytest.mark.rule("8.4.1")
def test_the_attacker_names_a_formation_or_a_single_unit():
    state = facing({"BR-138": N, "BR-5H": S, "BR-169": NE, "GE-I9": TARGET})
    state = play(state, "attack 0505, add BR-138, add BR-5H, add BR-169")
    assert targets(state, "main") == {"46 Inf", "56 Inf", "BR-138", "BR-5H"}


@pytest.mark.rule("8.4.2")
@pytest.mark.parametrize(
    ("battalions", "total"), [(["US-1Rgr", "US-3Rgr", "US-4Rgr"], 6), (["BR-2Cdo", "BR-41Cdo"], 4)]
)
def test_the_rangers_and_the_commandos_are_formations(battalions, total):
    units = dict(zip(battalions, (N, S, NE), strict=False))
    assert odds_of({**units, "GE-I9": TARGET}).startswith(f"{total} against")


@pytest.mark.rule("8.4.3")
def test_the_3rd_division_with_a_tank_battalion_and_two_helpers_totals_20():
    division = {"US-7": N, "US-15": N, "US-191": N}
    state = facing({**division, "US-179": S, "US-157": S, "GE-129": TARGET})
    assert announced(declare(state, attach="US-191")).startswith("20 against")
    assert announced(declare(state, attach="")).startswith("19 against")


@pytest.mark.rule("8.4.3")
def test_the_allies_attach_one_battalion_from_the_same_hex():
    units = {"US-7": N, "US-191": N, "US-2-157": N, "US-141": N, "US-751": S}
    state = play(facing({**units, "GE-129": TARGET}), "attack 0505", *(f"add {u}" for u in units))
    state = play(state, "main 3 Inf")
    assert targets(state, "attach") == {"US-191", "US-2-157"}
    assert announced(play(state, "attach US-191")).startswith(f"{6 + 3 + 1 + 2 + 2} against")


@pytest.mark.rule("8.4.3")
def test_the_germans_attach_a_unit_of_any_size():
    assert odds_of({"GE-129": N, "GE-71": N, "US-143": TARGET}) == "10 against 6 at 1:1"


@pytest.mark.rule("8.4.4")
def test_an_independent_unit_has_no_formation_but_may_be_attached():
    apart = {"US-505": N, "US-2-509": S, "GE-I9": TARGET}
    assert odds_of(apart).startswith("6 against")
    assert odds_of(apart | {"US-2-509": N}).startswith("7 against")
    assert odds_of({"US-191": N, "US-751": S, "GE-I9": TARGET}).startswith("5 against")


@pytest.mark.rule("8.4.5")
def test_two_brigades_on_a_hill_defend_with_20_not_28():
    units = {"GE-129": at(N, attack=24), "BR-138": TARGET, "BR-139": TARGET}
    assert odds_of(units, hexes={TARGET: "hill"}) == "20 against 20 at 1:1"


@pytest.mark.rule("8.4.5")
def test_24_over_a_mountain_is_halved_to_12_before_the_limit():
    state = duel(24, 6, hexsides={"mountain": "0504/0505"})
    assert announced(declare(state)) == "12 against 6 at 2:1"


@pytest.mark.rule("8.4.6", "17.7")
def test_artillery_defends_only_alone_and_only_one_unit_of_it():
    units = {"GE-129": N, "US-36Art": TARGET, "US-45Art": TARGET}
    assert odds_of(units) == "6 against 1 at 6:1"
    assert odds_of(units | {"US-1-142": TARGET}) == "6 against 2 at 3:1"


@pytest.mark.rule("8.4.6", "10.2.2")
def test_artillery_is_the_last_to_take_a_loss():
    state = facing({"GE-129": N, "US-36Art": TARGET, "US-1-142": TARGET, "US-2-141": TARGET})
    assert targets(declare(state, "roll 3"), "lose") == {"US-1-142", "US-2-141"}  # 1:1, EX


@pytest.mark.rule("8.5.1")
def test_americans_and_british_defend_together_but_attack_apart():
    state = facing({"US-143": N, "US-141": N, "BR-138": S, "GE-I9": TARGET})
    assert_refused(state, "attack 0505, add US-143, add BR-138", rule="8.5.1")
    assert odds_of({"GE-129": N, "US-143": TARGET, "BR-5H": TARGET}) == "6 against 8 at 1:2"


@pytest.mark.rule("8.5.2")
def test_the_two_armies_attack_apart():
    state = facing({"BR-138": N, "BR-5H": N, "BR-17": S, "GE-I9": TARGET})
    assert_refused(state, "attack 0505, add BR-138, add BR-17", rule="8.5.2")


@pytest.mark.rule("8.6.1")
def test_no_attack_is_made_below_1_to_3():
    assert announced(declare(duel(2, 6))) == "2 against 6 at 1:3"
    assert_refused(duel(2, 7), "attack 0505", rule="8.6.1")


@pytest.mark.rule("8.6.1")
def test_9_to_1_is_rolled_at_7_to_1_and_10_to_1_is_not_rolled():
    assert announced(declare(duel(18, 2))) == "18 against 2 at 7:1"
    state = declare(duel(20, 2, hexes=lane()))
    assert fate(state) == ("0509", 2, "full retreat")


@pytest.mark.rule("8.6.1")
def test_odds_that_the_defenders_air_sinks_below_the_table_are_rolled_at_1_to_3():
    state = declare(duel(2, 6, ready=["us-air"]), "support us-air, roll 6")
    assert fate(state) == (TARGET, 3, "disrupted")


@pytest.mark.rule("8.6.2")
def test_shifts_count_beyond_the_table_before_its_limits_do():
    air = {"ready": ["us-air", "german-air"]}
    assert announced(declare(duel(16, 2, **air), "support us-air")).endswith("at 7:1")
    assert announced(declare(duel(20, 2, **air), "support us-air")).endswith("at 7:1")
    assert announced(declare(duel(14, 2, **air), "pass", support="german-air")).endswith("at 7:1")
    assert announced(declare(duel(18, 2, **air), "pass", support="german-air")).endswith("at 10:1")
    assert announced(declare(duel(2, 8, **air), "pass", support="german-air")).endswith("at 1:3")


PANZERS = {
    **dict.fromkeys(["GE-IIa2", "GE-I64", "GE-II79"], N),
    **dict.fromkeys(["GE-III2", "GE-II64", "GE-I79"], NE),
}


@pytest.mark.rule("8.7.1")
def test_16_to_2_with_tanks_and_elite_troops_overruns_a_battalion():
    state = declare(facing({**PANZERS, "US-1-142": TARGET, "GE-71": "0502"}, "movement"))
    assert announced(state) == "16 against 2 at 10:1"
    assert shifts(state) == [("9.3.1", 1), ("9.7", 1)]
    assert fate(state, "US-1-142")[0] == "eliminated"
    assert_refused(state, "select GE-IIa2", rule="8.7.1")
    assert fate(play(state, "select GE-71, move 0506"), "GE-71")[0] == S


@pytest.mark.rule("8.7.1")
def test_support_does_not_count_toward_an_automatic_ds():
    units = {"GE-129": at(N, attack=18), "GE-14Pz": "0503", "US-1-142": TARGET}
    assert_refused(facing(units, "movement", ready=["german-air"]), "attack 0505", rule="8.7.1")


@pytest.mark.rule("8.7.1")
def test_the_survivors_of_an_automatic_ds_run_four_hexes_with_no_air_cover():
    state = declare(duel(20, 2, phase="movement", hexes=lane(), ready=["us-air"]))
    assert (fate(state), state.phase) == (("0509", 2, "full retreat"), "german movement")


@pytest.mark.rule("8.7.1", "8.7.2")
def test_the_victors_sit_out_the_combat_phase_and_advance_four_hexes_at_its_end():
    units = {"GE-129": at(N, attack=20), "US-1-142": TARGET, "US-141": "0503"}
    state = declare(facing(units, "movement", hexes=lane()), "end")
    assert (fate(state, "GE-129")[0], targets(state, "attack")) == (N, {"1202"})
    assert max(targets(play(state, "end, select GE-129"), "advance")) == "0508"


@pytest.mark.rule("4.4", "8.7.1")
def test_no_automatic_ds_is_made_from_an_overstacked_hex():
    crowd = {"GE-129": at(N, attack=20), "GE-71": N, "GE-KGDor": N, "US-1-142": TARGET}
    state = facing(crowd, "movement")
    assert not targets(state, "attack")
    assert targets(play(state, "select GE-71, move 0502"), "attack") == {TARGET}
