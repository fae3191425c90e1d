"""The markers that the procedures put on a unit, unless a game keeps track in its own way."""

from attrs import frozen

from hexwar.pieces import ELIMINATED, Unit


@frozen(slots=False, kw_only=True)
class BasicUnit(Unit):
    """A unit that counts the steps lost as `losses`, and knows if it has `moved` in this phase."""

    losses: int = 0
    moved: bool = False

    @property
    def full_steps(self) -> int:
        """How many steps the unit has at full strength. A plugin reads it from the counter."""
        return 1

    @property
    def steps(self) -> int:
        return 0 if self.box == ELIMINATED else self.full_steps - self.losses
