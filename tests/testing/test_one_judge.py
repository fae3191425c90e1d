"""Retreats and advances that go where their own passage forbids. 0104 is a lake."""

import pytest
from attrs import frozen

from hexwar import Match
from hexwar.engine.verbs import END
from hexwar.procedures import AdvanceAfterCombat, IfNeeded, RetreatStack
from hexwar.testing import Transition
from hexwar.testing.passages import retreats_and_advances_obey_their_passage
from tests.procedures.skirmish import Skirmish


@frozen
class Swimming(RetreatStack):
    def passage(self, state, unit):
        return state.passage(unit)

    def ways(self, state, units):
        return [("0103", "0104", "0105")]


@frozen
class Wading(AdvanceAfterCombat):
    def passage(self, state, unit):
        return state.passage(unit)

    def paths(self, state, unit):
        return [("0103", "0104", "0105")]


def check(procedure):
    units = {"tank": "0504", "guard": "0505", "militia": "0103"}
    state = Skirmish().position(phase="blue combat", units=units)
    state = state.replace(stack=(state.stack[0], IfNeeded(procedure)))
    Transition(Match(state, 0), END()).check(retreats_and_advances_obey_their_passage)


@pytest.mark.parametrize("procedure", [Swimming, Wading])
def test_a_path_through_forbidden_terrain_is_caught(procedure):
    with pytest.raises(AssertionError, match="from 0103 to 0104, though its passage says"):
        check(procedure(("militia",)))


def test_the_procedures_own_paths_pass():
    check(RetreatStack(("militia",), length=2))
    check(AdvanceAfterCombat(("militia",), vacated=("0104", "0102")))
