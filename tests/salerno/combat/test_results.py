"""Combat results, step losses and remnants (10.0, 25.2)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.salerno.attacks import TARGET, N, S, at, declare, facing
from tests.salerno.positions import targets
from tests.salerno.skirmish import ATTACKER, DEFENDER, RESULTS, fate, lane, skirmish

ROLLS = {**RESULTS, "A1": (1, 1), "A1/DR2": (1, 5), "A1/D1": (3, 5), "DRX": (4, 3)}


def rolled(result, defender=DEFENDER, **setting):
    odds, die = ROLLS[result]
    units = {ATTACKER: at(N, attack=2 * odds), defender: at(TARGET, defense=2)}
    return declare(facing(units, hexes=lane(), **setting), f"roll {die}")


@pytest.mark.rule("10.1")
@pytest.mark.parametrize(
    ("result", "may_stand", "defender", "attacker_steps", "farthest"),
    [
        ("DS", False, ("0509", 2, "full retreat"), 3, "0508"),
        ("DR4", False, ("0509", 3, "full retreat"), 3, "0507"),
        ("D1", True, ("0508", 2, "disrupted"), 3, "0507"),
        ("A1/D1", True, ("0507", 2, "disrupted"), 2, "0506"),
        ("A1/DR2", True, ("0507", 3, "disrupted"), 2, "0506"),
        ("DR2", True, ("0507", 3, "disrupted"), 3, "0506"),
        ("DRX", True, ("0507", 2, "disrupted"), 2, "0506"),
    ],
)
def test_the_results_that_clear_the_hex(result, may_stand, defender, attacker_steps, farthest):
    state = rolled(result)
    assert bool(targets(state, "lead")) is may_stand
    state = play(state, "pass") if may_stand else state
    assert (fate(state), state.units[ATTACKER].steps) == (defender, attacker_steps)
    assert max(targets(play(state, "select GE-129"), "advance")) == farthest


@pytest.mark.rule("10.1")
@pytest.mark.parametrize(
    ("result", "steps", "order", "attacker_steps"),
    [("Dis", 3, "disrupted", 3), ("EX", 2, "good", 2), ("A1", 3, "good", 2)],
)
def test_the_results_that_move_nobody(result, steps, order, attacker_steps):
    state = rolled(result)
    assert (fate(state), state.units[ATTACKER].steps) == ((TARGET, steps, order), attacker_steps)
    assert not targets(state, "select")


@pytest.mark.rule("10.1")
def test_a_dis_routs_the_disrupted_two_hexes_and_gives_no_advance():
    state = skirmish("Dis", defense=1, defender={"order": "disrupted"}, hexes=lane())
    assert fate(state) == ("0507", 3, "full retreat")
    assert not targets(state, "select")


@pytest.mark.rule("10.1")
def test_an_exchange_that_empties_the_hex_lets_the_attacker_in_and_no_further():
    state = play(rolled("EX", "US-1-142"), "select GE-129")
    assert targets(state, "advance") == {TARGET}


def melee(result):
    """Two units of a division and a helper, against two battalions."""
    odds, die = ROLLS[result]
    units = {
        ATTACKER: at(N, attack=2 * odds - 1),
        "GE-III115": at(N, attack=1),
        "GE-I9": at(S, attack=1),
        "US-1-142": at(TARGET, defense=1),
        "US-2-141": at(TARGET, defense=1),
    }
    return declare(facing(units), f"roll {die}", main="15 PG")


@pytest.mark.rule("10.2.1")
@pytest.mark.parametrize(
    ("result", "pickers"),
    [
        ("D1", ["allied"]),
        ("A1/D1", ["allied", "german"]),
        ("EX", ["german", "allied"]),
        ("DRX", ["german", "allied"]),
        ("DS", ["german"]),
    ],
)
def test_the_owner_picks_a_loss_but_in_an_exchange_or_a_ds(result, pickers):
    state = melee(result)
    for picker, casualty in zip(pickers, ["US-1-142", ATTACKER], strict=False):
        assert state.player == picker
        state = play(state, f"lose {casualty}")
    assert not targets(state, "lose")


@pytest.mark.rule("10.2.2")
def test_the_attackers_loss_falls_on_the_main_assault_force():
    state = melee("A1")
    assert targets(state, "lose") == {ATTACKER, "GE-III115"}
    assert_refused(state, "lose GE-I9", rule="10.2.2")


@pytest.mark.rule("10.2.2")
def test_a_defender_that_lent_no_strength_takes_no_loss():
    state = skirmish("EX", {"US-141": at(TARGET, order="full retreat")})
    assert (state.units[DEFENDER].steps, state.units["US-141"].steps) == (2, 2)


def bled(id, losses, others=(), **setting):
    """An A1 against a unit that has had some losses."""
    units = {id: at(N, losses=losses), "GE-I9": at(TARGET, defense=2), **dict(others)}
    state = facing(units, weather="F", **setting)
    return declare(state, "roll 1")


@pytest.mark.rule("10.3")
def test_a_loss_turns_a_unit_over_or_takes_its_last_step():
    assert bled("US-141", 0).units["US-141"].values[:3] == (1, 3, 3)
    assert bled("US-141", 1).units["US-141"].box == "eliminated"
    assert bled("US-1-142", 0).units["US-1-142"].box == "eliminated"


@pytest.mark.rule("10.4.1", "10.4.2")
def test_on_its_second_loss_a_regiment_becomes_a_remnant_if_its_owner_wishes():
    state = bled(DEFENDER, 1)
    assert state.player == "allied"
    remnant = play(state, "choose remnant").units[DEFENDER]
    assert (remnant.hex, remnant.values[:3]) == (N, (1, 3, 3))
    assert play(state, "choose elimination").units[DEFENDER].box == "eliminated"


@pytest.mark.rule("10.4.2")
def test_with_no_remnant_of_its_kind_free_a_regiment_is_eliminated():
    remnants = dict.fromkeys(["US-7", "US-15", "US-30"], at("0101", losses=2))
    assert bled(DEFENDER, 1, remnants).units[DEFENDER].box == "eliminated"
    assert "remnant" in targets(bled("BR-138", 1, remnants), "choose")


@pytest.mark.rule("10.4.3")
def test_an_eliminated_remnant_is_free_for_another_unit():
    units = {
        "US-505": at(N, losses=2),
        "US-325": at("0901", losses=1),
        "GE-I9": TARGET,
        "GE-71": "0902",
    }
    state = declare(facing(units), "roll 1")
    assert state.units["US-505"].box == "eliminated"
    assert "remnant" in targets(play(state, "attack 0902, roll 1"), "choose")


def scouting(result, option=True, others=()):
    odds, die = ROLLS[result]
    units = {DEFENDER: at(N, attack=3 * odds), "GE-26AA": TARGET, **dict(others)}
    return declare(facing(units, hexes=lane(), options={"reconnaissance": option}), f"roll {die}")


@pytest.mark.rule("25.2")
@pytest.mark.parametrize(
    ("result", "after"), [("D1", ("0508", 2, "disrupted")), ("DS", ("0509", 2, "full retreat"))]
)
def test_a_lone_reconnaissance_unit_gives_ground_instead_of_a_step(result, after):
    assert fate(scouting(result), "GE-26AA") == after
    assert scouting(result, option=False).units["GE-26AA"].steps == 1


@pytest.mark.rule("25.2")
def test_it_still_pays_for_other_results_and_in_company():
    for result in ("EX", "DRX", "A1/D1"):
        assert scouting(result).units["GE-26AA"].steps == 1
    assert scouting("D1", others={"GE-26Art": TARGET}).units["GE-26AA"].steps == 1
