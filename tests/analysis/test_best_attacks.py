"""The best attacks of a phase, and the groups that no other beats."""

from random import Random

import pytest

import hexwar
from hexwar.analysis import attacks, best_attacks, net_gain, outcomes, steps_lost
from hexwar.analysis.attack_order import AttackPhase
from hexwar.analysis.combat_walk import end_of_phase, opened
from hexwar.analysis.ranking import footing
from hexwar.analysis.sharing import Sharing, forces_against
from hexwar.board import Sketch
from hexwar.errors import UsageError
from hexwar.testing.situations import situation
from tests.salerno.attacks import NE, SE, TARGET, N, at, facing


def lane(units):
    position = {"turn": 3, "phase": "german combat", "markers": {"ready": []}}
    return hexwar.load("salerno").position(units=units, map=Sketch(area="0501-0509"), **position)


def two_targets():
    """Two Germans stand between two Americans, and may attack either."""
    germans = {"GE-I64": at("0504", attack=6), "GE-II64": at("0504", attack=6)}
    return lane({**germans, "US-143": at("0503", defense=2), "US-142": at("0505", defense=1)})


def best_by_brute_force(state, measure):
    """Try each attack, and each second attack as a plan that is fixed before the first roll."""

    def listed(now):
        over = end_of_phase(now) or now.phase != state.phase
        hexes = [] if over else [hex for verb, hex in now.actions() if verb == "attack"]
        return {(h, a.attackers): a.script for h in hexes for a in attacks(now, h).legal}

    def then(end, second):
        script = listed(end).get(second)
        return outcomes(end, script).mean(measure) if script else measure(end)

    gains = [0]
    for (hex, group), script in listed(state).items():
        ends = outcomes(state, script)
        others = [o for o in listed(state) if o[0] != hex and not set(o[1]) & set(group)]
        gains += [ends.mean(lambda end, o=other: then(end, o)) for other in [None, *others]]
    return max(gains)


def test_a_small_plan_is_proved_and_matches_brute_force():
    state = two_targets()
    plan = best_attacks(state)
    assert plan.proved
    assert plan.exact
    assert plan.gain == best_by_brute_force(state, net_gain(state, "german")) > 0


def test_with_no_effort_a_plan_is_only_the_best_found():
    state = two_targets()
    plan = best_attacks(state, effort=0)
    assert not plan.proved
    assert plan.gain == sum(attack.gain for attack in plan)
    assert {attack.hex for attack in plan} == {attack.hex for attack in best_attacks(state)}


def test_the_measure_can_be_replaced():
    state = two_targets()
    steps = state.unit("US-143").steps
    plan = best_attacks(state, lambda end: steps - end.unit("US-143").steps)
    assert [(a.hex, set(a.attackers)) for a in plan] == [("0503", {"GE-I64", "GE-II64"})]
    lost = steps_lost(state, "german")
    assert not best_attacks(state, lambda end: -lost(end))
    with pytest.raises(UsageError, match="must give a number"):
        best_attacks(state, lambda _: None)


@pytest.mark.parametrize(("spare", "attackers"), [(0, 2), (1, 1)])
def test_an_attack_that_a_stronger_one_outdoes_is_weighed_only_with_spare_effort(spare, attackers):
    # The attacker loses a step on four faces at 2:1, and on two at 4:1. This measure wants that.
    germans = {id: at("0504", attack=4) for id in ("GE-I64", "GE-II64")}
    state = lane({**germans, "US-143": at("0503", defense=2)})
    phase = AttackPhase(state, steps_lost(state, "german"))
    (order,) = Sharing(phase, {"0503": forces_against(state, "0503")}, spare).best()
    assert len(order.attackers) == attackers


def test_a_hopeless_attack_is_not_made():
    assert not best_attacks(lane({"GE-I64": at("0504", attack=2), "US-143": at("0505", defense=6)}))


def test_units_and_support_are_shared_among_the_targets():
    game = hexwar.load("noretreat")
    match, bot = hexwar.Match(game.start("gothic-line"), seed=1), hexwar.GreedyBot(seed=1)
    while not any(verb == "attack" for verb, _ in match.state.actions()):
        match.apply(bot.choose(match.state.view(match.state.player)))
    state = match.state
    plan = best_attacks(state, effort=0)
    used = [id for attack in plan for id in attack.attackers]
    assert len(plan) > 1
    assert len(used) == len(set(used))
    assert any(attack.support for attack in plan)
    for attack in plan:  # Each script asks for its support, which must still be there.
        state = next(iter(outcomes(state, attack.script)))


@pytest.mark.parametrize("name", hexwar.games())
def test_a_plan_can_be_declared_in_every_game(name):
    game, rng = hexwar.load(name), Random(1)
    phases = [phase.name for phase in game.sequence if phase.kind == "declaration"]
    fixed = {"phase": phases[0]} if phases else {}
    for _ in range(30):
        state = game.position(situation(game, rng, most_units=4, **fixed))
        if plan := best_attacks(state, effort=5):
            declared = plan if phases else plan[:1]
            ends = outcomes(opened(state), [action for each in declared for action in each.script])
            assert sum(ends.values()) == 1
            return
    pytest.fail("no attack was planned")


def test_a_group_is_beaten_by_a_part_of_it_with_the_same_odds():
    units = {"GE-I64": at(N, attack=6), "GE-II64": at(NE, attack=1), "GE-I79": at(SE, attack=2)}
    found = attacks(facing({**units, "US-143": at(TARGET, defense=3)}), TARGET)
    groups = [set(attack.attackers) for attack in found.best]
    assert {"GE-I64"} in groups  # 6 against 3 is 2:1, and so is 7 against 3.
    assert {"GE-I64", "GE-II64"} not in groups
    assert {"GE-I64", "GE-II64"} in [set(attack.attackers) for attack in found.legal]


def test_a_group_is_beaten_by_a_weaker_unit_of_its_hex_with_the_same_odds():
    units = {"GE-I64": at(N, attack=7), "GE-II64": at(N, attack=6), "US-143": at(TARGET, defense=3)}
    groups = [attack.attackers for attack in attacks(facing(units), TARGET).best]
    assert groups == [("GE-I64", "GE-II64"), ("GE-II64",)]


@pytest.mark.parametrize(("name", "way"), [("salerno", 1), ("kasserine", -1), ("sicily", -1)])
def test_a_modifier_counts_the_way_that_the_table_runs(name, way):
    table = hexwar.load(name).tables[0]
    stage = hexwar.combat.Stage
    terms = {stage.ATTACK: 6, stage.DEFENSE: 2, stage.DRM: 1}
    odds = table.odds(hexwar.combat.Term(each, "", "", n) for each, n in terms.items())[0]
    assert footing(odds) == (3, way)
