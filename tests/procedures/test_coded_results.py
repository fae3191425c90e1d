"""Results as `results.csv` defines them. A regiment has a step for each point of strength."""

from fractions import Fraction

import pytest
from attrs import frozen

from hexwar import PackError, analysis
from hexwar.combat import Chart, CombatTable, Die
from hexwar.packs import Pack
from hexwar.packs.results import ResultEffect, read_results
from hexwar.procedures import ApplyCodedResult
from hexwar.rules import RuleList
from hexwar.testing import play
from tests.procedures.skirmish import Skirmish

GAME = Skirmish()
UNITS = {"tank": {"at": "0302", "strength": 3}, "foot": {"at": "0302", "strength": 2}}


def codes(rows):
    pack = Pack("hexwar_noretreat").with_files({"results.csv": f"code,attacker,defender\n{rows}"})
    return read_results(pack, boxes=["eliminated"], cases=["fort"])


@frozen
class Result(ApplyCodedResult):
    """Its `result` is a row of the file. The tank's steps count double in an exchange."""

    def effects(self, state):
        return codes(f"X,{self.result}").effects("X")

    def strength(self, state, unit, attacking):
        return unit.steps * (2 if unit.id == "tank" else 1)

    def reactions(self, state, force):
        return []

    def aftermath(self, state, attacker):
        return []


def position(game=GAME, guard=3):
    units = {**UNITS, "guard": {"at": "0303", "strength": guard}}
    return game.position(phase="blue combat", units=units)


@pytest.mark.parametrize(
    ("row", "guard", "script", "steps", "place"),
    [
        ("lose 2,", 3, "lose tank, lose foot", [2, 1, 3], "0303"),
        ("each loses 1,eliminated", 3, "", [2, 1, 0], "eliminated"),
        (",lose 1 and retreat 2", 3, "retreat 0305", [3, 2, 2], "0305"),
        (",retreat 2 or lose 1", 3, "lose guard", [3, 2, 2], "0303"),
        (",retreat 2 or lose 1", 3, "pass, retreat 0305", [3, 2, 3], "0305"),
        (",retreat 2 or lose 2", 1, "retreat 0305", [3, 2, 1], "0305"),
        ("exchange steps,eliminated", 2, "lose tank, lose tank", [1, 2, 0], "eliminated"),
        ("exchange strength,eliminated", 2, "lose tank", [2, 2, 0], "eliminated"),
        ("exchange strength,eliminated", 2, "lose foot, lose tank", [2, 1, 0], "eliminated"),
        ("exchange steps,exchange steps", 1, "lose foot", [3, 1, 0], "eliminated"),
        ("exchange steps,exchange steps", 7, "", [0, 0, 2], "0303"),
        (",go to eliminated", 3, "", [3, 2, 0], "eliminated"),
    ],
)
def test_each_effect_is_carried_out(row, guard, script, steps, place):
    state = position(guard=guard).push(Result("0303", ("tank", "foot"), ("guard",), row)).settled()
    state = play(state, script) if script else state
    assert [state.unit(id).steps for id in ("tank", "foot", "guard")] == steps
    assert state.unit("guard").place == place
    assert not {"lose", "retreat"} & {action.verb for action in state.actions()}


def test_a_file_that_lacks_a_side_is_refused():
    pack = Pack("hexwar_noretreat").with_files({"results.csv": "code,attacker\nDR,\n"})
    with pytest.raises(PackError, match="lacks defender"):
        read_results(pack)


def test_a_case_has_a_row_of_its_own():
    found = codes("DR,-,Retreats 2 hexes; loses a step.\nDR Against a Fort,,no effect")
    assert found.effects("dr")[1] == ResultEffect(losses=1, retreat=2)
    assert found.effects("DR", ["fort"])[1] == ResultEffect()


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("DR,,retreet 1", "row 2, column defender: .* did you mean 'retreat 1'"),
        ("DR,lose 1; lose 2,", "repeats an earlier effect"),
        ("DR,,go to limbo", "unknown box 'limbo'"),
        ("DR,,\nDR against town,,", "unknown case 'town'"),
        ("DR against fort,,", "needs a row for plain 'DR'"),
        ("DR,,\nDR,lose 1,", "repeats row 2"),
        ("EX,exchange steps,exchange strength", "in the same way"),
    ],
)
def test_a_slip_is_named(rows, fault):
    with pytest.raises(PackError, match=fault):
        codes(rows)


@pytest.mark.parametrize("headings", ["2-1 3-1+", "0 3+", "100% 250%"])
def test_exact_outcomes_roll_the_tables_dice(headings):
    low, high = headings.split()
    rows = {"2-9": {low: "NE", high: "NE"}, "10+": {low: "NE", high: "DE"}}

    class TwoDice(Skirmish):
        def read_tables(self):
            chart, die = Chart.of("crt", rows), Die.parse("2d6")
            return RuleList(CombatTable(name="crt", rule="3", chart=chart, die=die, rounding="up"))

    ends = analysis.outcomes(position(TwoDice(), 2), ["attack 0303", "add tank", "add foot"])
    assert ends.chance(lambda state: not state.unit("guard").hex) == Fraction(6, 36)
