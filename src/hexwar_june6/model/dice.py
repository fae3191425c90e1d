"""The game's one die."""

from hexwar.combat import D10_FROM_ZERO
from hexwar.engine import Roll
from hexwar_june6.model.state import June6Fields


class D10Roll(Roll[June6Fields]):
    """A roll of the ten-sided die, whose 0 counts as nothing."""

    die = D10_FROM_ZERO
