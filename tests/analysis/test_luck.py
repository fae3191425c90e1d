"""Luck in a record."""

from fractions import Fraction as F

from attrs import astuple

import hexwar
from hexwar.analysis import Luck, luck
from tests.core.toy import Toy
from tests.salerno.attacks import TARGET, N, at, facing


def played(state, *actions):
    match = hexwar.Match(state, seed=1, auto_roll=False)
    match.script(actions)
    return match


def raid(roll):
    """At 2:1 each side loses its unit one time in six."""
    state = Toy().position(phase="blue combat", units={"tank": "0302", "guard": "0303"})
    return played(state, "attack 0303", *roll)


def salerno(*actions):
    """At 3:1 the attacker loses a step two times in six, and the defender three."""
    state = facing({"GE-129": at(N, attack=6), "US-143": at(TARGET, defense=2)})
    return played(state, *state.attack_script(TARGET, ["GE-129"]), *actions)


def test_one_roll():
    found = luck(raid(["roll 6"]))
    losses, (fight,) = found.losses, found.fights
    assert losses == {"blue": (F(1, 6), 0), "red": (F(1, 6), 1)}
    assert losses["red"].spared == F(-5, 6)
    assert astuple(fight, recurse=False) == (1, "blue combat", "0303", ("6",), losses, True)


def test_fair_dice_average_no_luck():
    games = [luck(raid([f"roll {n}", *["retreat 0305"] * (n in (4, 5))])) for n in range(1, 7)]
    assert [len(game.fights) for game in games] == [1] * 6
    assert [sum(game.losses[side].spared for game in games) for side in ("blue", "red")] == [0, 0]


def test_a_chosen_risk_counts_in_what_was_to_be_expected():
    # DR2, then a determined defense: it costs a step at 1, 2 and 6, and here at 6.
    found = luck(salerno("roll 3", "lead US-143", "roll 6"))
    assert found.losses == {"allied": (F(3, 6) + F(3, 6), 1), "german": (F(2, 6), 0)}
    assert [fight.rolls for fight in found.fights] == [("3", "6")]


def test_an_unfinished_combat_does_not_count():
    assert luck(salerno("roll 3")) == Luck({"allied": (0, 0), "german": (0, 0)}, ())


def test_every_attack_of_a_whole_game_is_found(tmp_path):
    match = hexwar.Match(hexwar.load("salerno").start("avalanche"), seed=3)
    match.play([hexwar.RandomBot(1), hexwar.RandomBot(2)])
    match.save(tmp_path / "game.jsonl")
    events = [event.text for moment in match.history for event in moment.state.events]
    fights = luck(tmp_path / "game.jsonl").fights
    assert sum(f.phase == "invasion" for f in fights) == sum(" lands at " in e for e in events) > 0
    attacked = [text.split()[2].rstrip(":") for text in events if text.startswith("attack on")]
    assert [fight.hex for fight in fights if fight.phase != "invasion"] == attacked
