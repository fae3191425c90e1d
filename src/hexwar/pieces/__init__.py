"""What every counter has, and the units of a game in progress."""

from hexwar.pieces.unit import ELIMINATED, Counter, Face, Unit
from hexwar.pieces.units import Units

__all__ = ["ELIMINATED", "Counter", "Face", "Unit", "Units"]
