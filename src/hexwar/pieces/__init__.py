"""What every counter has, and the units of a game in progress."""

from hexwar.pieces.unit import DUE, ELIMINATED, WITHDRAWN, Counter, Face, Unit, ids, names
from hexwar.pieces.units import Units

__all__ = ["DUE", "ELIMINATED", "WITHDRAWN", "Counter", "Face", "Unit", "Units", "ids", "names"]
