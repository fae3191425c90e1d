"""Analysis and the bots tell a phase's own decision by a step's role."""

import pytest
from attrs import frozen

from hexwar.analysis import outcomes
from hexwar.bots.greedy.probes import at_rest
from hexwar.engine import Decision, Role
from hexwar.engine.verbs import CHOOSE, END, PASS
from tests.core.toy import Toy

RAID = Toy().position(phase="blue combat", units={"tank": "0302", "guard": "0303"})


@frozen
class Question(Decision):
    """Offers `choose yes` and one bare verb, and has the role that it is `given`."""

    rule, prompt = "9", "answer"

    given: Role | None
    bare: str

    @property
    def role(self):
        return self.given

    def offers(self, state):
        yield CHOOSE.among(state, ["yes"], lambda state, _: state)
        yield self.bare.alone()


@pytest.mark.parametrize(
    ("role", "bare", "stops"),
    [
        (Role.PHASE, PASS, True),
        (Role.COMBAT, END, False),
        (Role.MOVE, END, False),
        (None, END, True),
        (None, PASS, False),
    ],
)
def test_a_combat_is_followed_as_far_as_the_phases_own_decision(role, bare, stops):
    question = Question(role, bare)
    (end,) = outcomes(RAID.push(Question(Role.COMBAT, PASS), question))
    assert (end.step == question) is stops


@pytest.mark.parametrize(
    ("role", "bare", "resting"),
    [(Role.PHASE, END, True), (Role.COMBAT, END, False), (None, END, True), (None, PASS, False)],
)
def test_greedy_looks_ahead_as_far_as_the_phases_own_decision(role, bare, resting):
    assert at_rest(RAID.push(Question(role, bare))) is resting


def test_greedy_looks_on_while_the_phase_may_not_end():
    assert not at_rest(RAID.push(Question(Role.PHASE, PASS)))
