"""An owner's tables, with the series' result codes. The tables here are made up."""

from fractions import Fraction

import pytest

import hexwar
from hexwar import analysis
from hexwar.testing import play
from hexwar_noretreat import NoRetreat
from tests.noretreat.positions import GAME, shifts, targets

ALLIED = "roll,1:3,1:1,6:1\n" + "".join(
    f"{roll},{code},{code},{code}\n"
    for roll, code in enumerate(["CA", "CB", "EX", "DR", "DS", "DD"], 1)
)
GERMAN = "roll,1:3,1:1,6:1+\n1,CA,CA,CA\n2-5,CB,EX,DS\n6,DR,DR,DD\n"
FILES = {"crt.csv": ALLIED, "crt_german.csv": GERMAN, "pack.toml": 'vouched = ["crt.csv"]'}
OWNED = NoRetreat(GAME.pack.with_files(FILES))
FRONT = {"US-3": "0504", "US-45": "0405", "GE-94": {"at": "0505", "strength": 4}}
FORT = next(id for id, counter in GAME.counters.items() if counter.kind == "fort")
ATTACK = "attack 0505, add US-3, add US-45, done"


def fight(game=OWNED, fort=False, hexes=None):
    return game.position(
        scenario="standard",
        turn=2,
        phase="allied combat",
        map=hexwar.Sketch("0101-1212", hexes or {}),
        units=FRONT | ({FORT: {"at": "0505", "rolled": 1}} if fort else {}),
        markers={"targets": {"allied": 2}},
    )


@pytest.mark.rule("R14.7")
@pytest.mark.parametrize(
    ("fort", "script", "steps", "place"),
    [
        (False, "roll 3, lose US-3", [1, 2, 1], "0505"),
        (False, "roll 4, retreat 0507", [2, 2, 2], "0507"),
        (False, "roll 5, retreat 0507", [2, 2, 2], "reserve"),
        (False, "roll 6, retreat 0507", [2, 2, 1], "0507"),
        (True, "roll 4", [2, 2, 2], "0505"),
        (True, "roll 5, lose GE-94, lose US-45", [2, 1, 1], "0505"),
        (True, "roll 6", [2, 2, 1], "0505"),
    ],
)
def test_the_series_results(fort, script, steps, place):
    state = play(fight(fort=fort), ATTACK, script)
    assert ([state.unit(id).steps for id in FRONT], state.unit("GE-94").place) == (steps, place)
    assert not targets(state, "retreat") | targets(state, "lose")


@pytest.mark.rule("R14.7")
def test_on_the_bundled_table_a_fort_does_not_cancel_a_retreat():
    assert "0507" in targets(play(fight(GAME, fort=True), ATTACK, "roll 6"), "retreat")


@pytest.mark.rule("R14.3", "R14.7")
def test_a_counterattack_is_rolled_afresh_on_the_german_table_without_terrain():
    state = play(fight(hexes={"0504": "mountain"}), ATTACK, "roll 1")
    assert (state.player, targets(state, "attack")) == ("german", {"0504", "0405"})
    state = play(state, "attack 0504")
    odds = state.step.odds(state)
    assert (odds.table.name, odds.attack, odds.column, shifts(odds)) == ("crt_german", 4, "1:1", [])
    assert [play(state, "roll 2").unit(id).steps for id in FRONT] == [1, 2, 1]
    assert play(state, "roll 1").phase == "german movement"


@pytest.mark.rule("R14.8")
def test_a_counterblow_marker_forces_the_defender_to_attack_in_his_own_phase():
    state = play(fight(), ATTACK, "roll 2, place 0504")
    assert state.hex_markers()["0504"] == ("counterblow",)
    state = play(state, "end")
    assert (state.player, state.attack.hex, state.attack.counterblow) == ("chance", "0504", True)
    assert not state.counterblows


def test_an_owner_defines_a_code_of_his_own():
    results = GAME.pack.text("results.csv") + "EX/CR,lose 1,retreat 2 or lose 1\n"
    table = GAME.pack.text("crt.csv").replace("AL", "EX/CR").replace("NE", "EX/CR")
    game = NoRetreat(GAME.pack.with_files({"results.csv": results, "crt.csv": table}))
    state = play(fight(game), ATTACK, "roll 1, lose US-3, lose GE-94")
    assert ([state.unit(id).steps for id in FRONT], state.unit("GE-94").hex) == ([1, 2, 1], "0505")


def test_exact_outcomes_follow_a_counterattack():
    def strike(state):
        return "attack 0504" if "0504" in targets(state, "attack") else None

    # The defender loses a step to EX and DD, and to the counterattack's EX on four rolls of six.
    ends = analysis.outcomes(fight(), ATTACK.split(", "), policy={"german": strike})
    assert ends.chance(lambda state: state.unit("GE-94").steps == 1) == Fraction(2 * 6 + 4, 36)


@pytest.mark.parametrize("roll", range(1, 7))
def test_a_bot_plays_each_result_out(roll):
    match = hexwar.Match(play(fight(), ATTACK, f"roll {roll}"), seed=roll)
    for _ in range(12):
        if match.state.phase == "allied combat":
            match.apply(hexwar.GreedyBot(seed=0).choose(match.state.view(match.state.player)))
    assert match.state.phase != "allied combat"
