"""What `State.phase_kind` says of a phase."""

import pytest

from hexwar.engine import Phase, PhaseKind
from hexwar.rules import RuleList
from tests.core.toy import Toy
from tests.core.toy.steps import Movement


@pytest.mark.parametrize(
    ("name", "given", "kind"),
    [
        ("blue march", PhaseKind.MOVEMENT, PhaseKind.MOVEMENT),
        ("special movement", PhaseKind.OTHER, PhaseKind.OTHER),
        ("blue second movement", None, PhaseKind.MOVEMENT),
        ("blue march", None, PhaseKind.OTHER),
    ],
)
def test_a_phase_has_the_kind_that_it_gives_or_else_the_one_that_ends_its_name(name, given, kind):
    phase = Phase(name, "2", lambda state: state.push(Movement()), "blue", kind=given)
    game = Toy().variant("marching", sequence=RuleList(phase, *Toy.sequence, kind="phase"))
    assert game.position(phase=name, units={"tank": "0302"}).phase_kind is kind
