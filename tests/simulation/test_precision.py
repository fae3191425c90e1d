"""Stopping at a precision, matching the dice, and subtracting luck."""

from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest

from hexwar import Match, compare, simulate, sweep
from hexwar.errors import UsageError
from hexwar.simulation.adjustment import LuckAdjuster
from hexwar.simulation.dice import MatchedDice, luck_of
from hexwar.simulation.estimates import Sample
from hexwar.simulation.precision import GAMES_BETWEEN_LOOKS, Z_STOPPING, games_at_most
from tests.simulation import simulated
from tests.simulation.simulated import Idle, Scored, Striker, answer, command, rows

GAME = Scored()
RAID = GAME.start("raid")
OPEN = GAME.start("raid", {"open": True})


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    simulated.install(tmp_path, monkeypatch)


def margin(rate):
    return (rate.high - rate.low) / 2


def test_a_run_stops_at_the_first_look_that_is_precise_enough():
    # With no win in n games, the interval ends at z² / (n + z²): 0.105 for 40, and 0.086 for 50.
    found = simulate(OPEN, precision=0.05, bots=Idle, jobs=1)
    assert found.games == 50
    assert found.win_rates["blue"] == pytest.approx((0, 0, 0.0861, 50), abs=1e-4)


def test_a_comparison_stops_on_the_differences_and_a_sweep_on_every_rate():
    # Pairs that always agree give z x sqrt(2) / (n + 2): 0.139 for 20, and 0.096 for 30.
    assert compare(RAID, RAID, precision=0.1, jobs=1).pairs == 30
    found = sweep({"a": OPEN, "b": RAID}, precision=0.15, jobs=1)
    assert max(margin(r) for s in found.summaries.values() for r in s.win_rates.values()) <= 0.15


@pytest.mark.parametrize("luck", [False, True])
def test_where_a_run_stops_depends_on_neither_workers_nor_resuming(luck):
    settings = {"precision": 0.13, "subtract_luck": luck}
    alone = simulate(RAID, jobs=1, out="alone.csv", **settings)
    assert simulate(RAID, jobs=3, out="many.csv", **settings) == alone
    simulate(RAID, 13, jobs=1, out="resumed.csv", **settings)
    for _ in range(2):
        assert simulate(RAID, jobs=1, out="resumed.csv", resume=True, **settings) == alone
    assert len({file.read_bytes() for file in Path().glob("*.csv")}) == 1


@pytest.mark.parametrize("precision", [0.1, 0.05, 0.03])
def test_the_interval_at_the_stop_covers_the_rate(precision):
    """Every order of wins and losses is followed, with its exact chance."""
    rates = np.linspace(0.05, 0.5, 46)[:, None]
    running, covered = np.ones_like(rates), 0
    for n in range(1, games_at_most(precision, of_differences=False)):
        lost, won = running * (1 - rates), running * rates
        running = np.pad(lost, [(0, 0), (0, 1)]) + np.pad(won, [(0, 0), (1, 0)])
        if n % GAMES_BETWEEN_LOOKS == 0 and running.any():
            ends = np.array([interval(wins, n) for wins in range(n + 1)]).T
            stops = ends[1] - ends[0] <= 2 * precision
            covered += (running * stops * (ends[0] <= rates) * (rates <= ends[1])).sum(axis=1)
            running[:, stops] = 0
    assert not running.any()
    assert covered.min() >= 0.95


def interval(wins, n):
    sample = Sample()
    sample.n, sample.total = n, wins
    return sample.rate(Z_STOPPING)[1:3]


def test_the_command_says_when_the_limit_came_first():
    assert answer("simulate toy raid --precision 0.2 --jobs 1")["finished"]
    code, out, err = command("simulate toy raid --precision 0.01 -n 12 --jobs 1")
    assert (code, err) == (0, "The precision was not reached in 12 games: raise -n.\n")
    assert "games: 12" in out


@pytest.mark.parametrize("precision", [None, 0, 5, -0.1, float("nan"), "0.1"])
def test_a_bad_precision_is_named(precision):
    with pytest.raises(UsageError, match="precision"):
        simulate(RAID, precision=precision)


def about_to_roll(state, *actions):
    match = Match(state, auto_roll=False)
    match.script(["end", *actions])
    return match.state


ATTACK = about_to_roll(OPEN, "attack 0303", "add foot", "done")


def test_matched_dice_give_one_purpose_one_roll_whatever_came_before():
    for seed in range(20):
        busy = MatchedDice(seed)
        busy.roll(RAID)  # A card is drawn.
        assert busy.roll(ATTACK) == MatchedDice(seed).roll(ATTACK)


def test_matched_dice_are_fair():
    dice = MatchedDice(1)
    faces = Counter(dice.roll(ATTACK) for _ in range(1200))
    cards = Counter(MatchedDice(seed).roll(RAID).target for seed in range(900))
    # Three standard deviations are 39 and 42.
    assert len(faces) == 6
    assert all(abs(count - 200) < 39 for count in faces.values())
    assert abs(cards["boost"] - 300) < 42


def test_matched_dice_keep_two_variants_together():
    # The orders draw a card each turn, which moves every plain roll on by one.
    def roll(match):
        return next(int(m.action.target) for m in match.history if m.action.verb == "roll")

    settings = {"bots": [Striker, Idle], "measures": {"roll": roll}, "jobs": 1}
    assert compare(OPEN, RAID, 12, matched_dice=True, **settings).means["roll"] == (0, 0, 0, 12)
    assert margin(compare(OPEN, RAID, 12, **settings).means["roll"]) > 0.5


def test_rows_of_plain_dice_are_not_resumed_with_matched_ones():
    answer("simulate toy raid -n 1 --out r.csv")
    assert command("simulate toy raid -n 2 --out r.csv --resume --matched-dice")[0] == 2


def test_a_rolls_luck_is_its_outcome_less_the_mean_of_all():
    # At 1:1 the attacker's one step is lost on a 1 or a 2.
    lucks = [luck_of(ATTACK, action)[0] for action in ATTACK.actions()]
    assert lucks == pytest.approx([-2 / 3] * 2 + [1 / 3] * 4)


def test_subtracting_luck_plays_the_same_games_and_narrows_the_interval():
    settings = {"bots": [Striker, Idle], "jobs": 1}
    plain = simulate(OPEN, 200, out="plain.jsonl", **settings)
    steady = simulate(OPEN, 200, out="steady.jsonl", subtract_luck=True, **settings)
    for one, other in zip(rows("plain.jsonl"), rows("steady.jsonl"), strict=True):
        assert {**one, "run": other["run"]}.items() <= other.items()
    assert steady.wins == plain.wins
    assert steady.means["lost_blue"].low < 1 / 3 < steady.means["lost_blue"].high
    assert margin(steady.means["lost_blue"]) < margin(plain.means["lost_blue"]) / 2


def test_intervals_still_cover_when_luck_is_subtracted():
    rng, covered, margins = Random(1), 0, []
    for _ in range(200):
        adjuster, plain, adjusted = LuckAdjuster(2, 1), Sample(), Sample()
        for _ in range(60):
            luck = [rng.gauss(0, 1), rng.gauss(0, 1)]
            plain.add(won := luck[0] + rng.gauss(0, 0.5) > 0)  # Half of all games, by symmetry.
            adjusted.add(*adjuster.adjusted(luck, [won]))
        rate = plain.rate(adjusted=adjusted)
        covered += rate.low <= 0.5 <= rate.high
        margins.append(margin(rate) / margin(plain.rate()))
    assert covered >= 184  # 190 are expected, give or take 3.
    assert np.mean(margins) < 0.85
