"""Where the enemy can hit a side next turn."""

from fractions import Fraction as F
from random import Random

import pytest

import hexwar
from hexwar.analysis import attacks, threats
from hexwar.analysis.ranking import strength
from hexwar.board import Sketch
from hexwar.errors import UnknownName, WrongType
from hexwar.render import overlays
from hexwar.testing.situations import situation

SALERNO = hexwar.load("salerno")


def pocket(units, phase="german movement", area="0503-0707"):
    position = {"turn": 3, "phase": phase, "markers": {"ready": []}, "map": Sketch(area=area)}
    return SALERNO.position(units=units, **position)


def after(state, script):
    match = hexwar.Match(state, auto_roll=False)
    match.script(script)
    return match.state


def strongest_by_brute_force(state, side):
    """Play every order of every move, and then weigh every legal attack."""
    best, seen, front, phase = {}, set(), [state], state.phase
    while front:
        now = front.pop()
        if now in seen:
            continue
        seen.add(now)
        if now.phase == phase:
            front += [now.apply(a) for a in now.actions() if a.verb in ("select", "move", "end")]
        elif now.side == state.side and now.phase_kind == "combat":
            for hex in now.occupied(side):
                for attack in attacks(now, hex).legal:
                    best[hex] = max(best.get(hex, ()), strength(attack.odds))
    return best


@pytest.mark.parametrize(
    ("area", "units"),
    [
        ("0504-0606", {"US-143": "0505", "GE-I64": "0604", "GE-IIa2": "0606"}),
        ("0501-0507", {"US-143": "0504", "US-142": "0506", "GE-I64": "0501", "GE-II64": "0507"}),
        ("0502-0505", {"US-143": "0505", "GE-I64": "0502", "GE-II64": "0503", "GE-I79": "0504"}),
        ("0503-0606", {"US-143": "0505", "US-142": "0606", "GE-I64": "0503", "GE-I79": "0603"}),
    ],
)
def test_the_strongest_attack_is_the_one_that_brute_force_finds(area, units):
    state = pocket(units, area=area)
    expected = strongest_by_brute_force(state, "allied")
    assert expected
    assert {hex: strength(t.odds) for hex, t in threats(state, "allied").items()} == expected


def test_a_threat_gives_the_moves_the_odds_and_the_risk():
    attacker = {"at": "0501", "attack": 6}
    state = pocket({"US-143": {"at": "0504", "defense": 2}, "GE-I64": attacker}, area="0501-0509")
    threat = threats(state, "allied")["0504"]
    assert dict(threat.moves) == {"GE-I64": "0503"}
    assert any("6 against 2 is 3:1" in str(term) for term in threat.odds.trace)
    assert str(threat.odds.ratio) == "4:1"  # After a shift for the better troops.
    # That column is DR2, DR2, DRX, A1/D1, D1, D1: always a retreat, and four times a step too.
    assert (threat.chance, dict(threat.losses)) == (1, {0: F(1, 3), 1: F(2, 3)})
    end = after(state, threat.script)
    assert end.unit("GE-I64").hex == "0503"
    assert [chance for _, chance in end.chances()] == [F(1, 6)] * 6


def test_a_stack_behind_the_line_or_out_of_reach_is_safe():
    state = pocket({"US-143": "0504", "US-142": "0506", "GE-I64": "0501"}, area="0501-0509")
    assert list(threats(state, "allied")) == ["0504"]
    assert not threats(pocket({"US-143": "0530", "GE-129": "0501"}, area="0501-0530"), "allied")


def test_the_weather_on_the_way_is_stated():
    state = pocket({"US-143": "0504", "GE-I64": "0501"}, "allied movement", "0501-0509")
    threat = threats(state, "allied")["0504"]
    assert any("weather" in text for text in threat.assumes)
    assert after(state, threat.script).turn == 4


def test_an_empty_objective_can_be_walked_into():
    state = SALERNO.start("tournament")
    threat = threats(state, "german")["2605"]
    assert (threat.odds, threat.chance, dict(threat.losses)) == (None, 1, {0: 1})
    assert "2605" in state.objectives("german")
    assert after(state, threat.script).units.at("2605")[0].side == "allied"


@pytest.mark.parametrize("name", hexwar.games())
def test_every_script_plays_in_every_game(name):
    game, rng, attacks = hexwar.load(name), Random(2), 0
    for _ in range(2):
        state = game.position(situation(game, rng, most_units=3))
        for side in game.sides:
            for threat in threats(state, side).values():
                end = after(state, threat.script)
                assert end != state
                if threat.odds:
                    assert hexwar.Action("attack", threat.hex) in threat.script
                    attacks += 1
    assert attacks


def test_the_overlay_shows_each_chance_from_a_view():
    state = pocket({"US-143": "0504", "GE-I64": "0501"}, area="0501-0509")
    laid = overlays.threats(state.view("allied"), "allied")
    percent = round(100 * threats(state, "allied")["0504"].chance)
    assert laid.labels == (("0504", str(percent)),)
    assert laid.lines[0].courses == ((("0501",), ("0503",), ("0504",)),)


def test_mistakes_are_named():
    with pytest.raises(UnknownName, match="allies"):
        threats(pocket({"US-143": "0504"}), "allies")
    with pytest.raises(WrongType, match="expected a state"):
        threats("game.jsonl", "allied")
