"""Answers that the bundled games must let a player use."""

import hexwar
from hexwar import Match, analysis
from tests.core.toy import Toy, steps
from tests.kasserine.positions import field, gi, like, sherman


def test_an_attack_that_needs_support_is_listed_with_just_enough():
    units = {"BR-167": "2913", "BR-Greys": "2913", "GE-II79": "2914", "GE-16Art": "3213"}
    salerno = hexwar.load("salerno")
    state = salerno.position(turn=4, phase="german combat", markers={"ready": []}, units=units)
    (attack,) = analysis.attacks(state, "2913").legal
    assert (attack.attackers, attack.needs) == (("GE-II79",), {"support": ("GE-16Art",)})
    assert Match(state, 1).script(attack.script)
    assert not analysis.attacks(state, "2913", support=()).legal


def test_an_attack_that_only_the_second_table_allows_is_listed():
    """Odds of 1:6 are too low for Kasserine's assault table (12.3.1), but not for the mobile."""
    units = {
        "tank": {"like": "US-G-1A", "at": "0303", "attack": 2},
        "foot": {"like": "GE-II-86", "at": "0304", "defense": 12},
    }
    sketch = hexwar.Sketch("0101-0808", {"0302": "allied_supply", "0305": "axis_supply"})
    state = hexwar.load("kasserine").position(
        turn=3, phase="allied declaration", map=sketch, units=units
    )
    (attack,) = analysis.attacks(state, "0304").legal
    assert attack.needs == {"table": "mobile"}
    assert not analysis.attacks(state, "0304", table="assault").legal


def test_an_attack_of_a_kind_that_has_no_table_of_its_own_is_listed():
    """Anti-tank fire (16.1) counts only the armor, where the whole stack is far too strong."""
    units = {
        "gun": like("GE-39PJ", "0706", deployed=True),
        "tank": sherman("0707"),
        "foot": gi("0707", defense=20),
    }
    (attack,) = analysis.attacks(field("axis declaration", units), "0707").legal
    assert attack.needs == {"table": "anti-tank"}


def test_an_attacker_that_fires_from_afar_is_listed(monkeypatch):
    def everybody(state, hex):
        return [unit for unit in state.units.on_map(state.side) if not unit.spent]

    monkeypatch.setattr(steps, "able_attackers", everybody)
    state = Toy().position(phase="blue combat", units={"tank": "0101", "guard": "0303"})
    assert [attack.attackers for attack in analysis.attacks(state, "0303").legal] == [("tank",)]


def test_a_path_whose_last_step_ends_the_move_can_be_played():
    units = {"US-8/4": "E2004", "GE-914/352": "E2007"}
    state = hexwar.load("june6").position(
        map=hexwar.Sketch("E1001-E3120"),
        turn=5,
        phase="maximum efficiency",
        units={id: {"at": hex, "arrived": True} for id, hex in units.items()},
        markers={"pool": ["US-4", "allied-ops"], "lead": "US-4"},
    )
    match = Match(state, seed=1)
    match.move("US-8/4", ["E2005", "E2006"])  # Into the enemy's zone.
    assert match.state.unit("US-8/4").hex == "E2006"
