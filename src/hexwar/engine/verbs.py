"""The notation that all games share. A plugin adds verbs only for what is its own."""

from hexwar.engine.actions import Verb

__all__ = [
    "ADD",
    "ADVANCE",
    "ATTACH",
    "ATTACK",
    "CHOOSE",
    "DETACH",
    "DONE",
    "DRAW",
    "DROP",
    "ELIMINATE",
    "END",
    "FORTIFY",
    "LEAD",
    "LOSE",
    "MOVE",
    "PASS",
    "PLACE",
    "REPLACE",
    "RESOLVE",
    "RESUPPLY",
    "RETREAT",
    "ROLL",
    "SELECT",
    "STEP",
    "SUPPORT",
]

SELECT = Verb("select", "unit")
"""Pick the unit that acts next."""
ADD = Verb("add", "unit")
"""Add a unit to the stack or the attack that is being built."""
DROP = Verb("drop", "unit", label="Leave {} behind")
"""Leave a unit behind."""
MOVE = Verb("move", "place", label="Move to {}")
"""Go by the cheapest path, and finish there."""
STEP = Verb("step", "place", label="Step to {}")
"""Go one hex, and choose again."""
PLACE = Verb("place", "place", label="Place in {}")
"""Put the unit or marker in question here."""
ATTACK = Verb("attack", "place")
"""Begin an attack on this hex."""
RESOLVE = Verb("resolve", "place", label="Fight the attack on {}")
"""Fight the attack that is declared on this hex."""
LEAD = Verb("lead", "unit", label="Lead with {}")
"""Name the unit that leads an attack or a defense."""
SUPPORT = Verb("support", "word", label="Commit {}")
"""Commit a unit or a marker that supports a combat."""
LOSE = Verb("lose", "unit", label="Take a step from {}")
"""Take a step from this unit."""
ELIMINATE = Verb("eliminate", "unit")
"""Destroy this unit whole."""
RETREAT = Verb("retreat", "place", label="Retreat to {}")
"""End the retreat here."""
ADVANCE = Verb("advance", "place", label="Advance to {}")
"""End the advance here."""
ATTACH = Verb("attach", "unit")
"""Put this unit with the force that is acting."""
DETACH = Verb("detach", "unit", label="Form a detachment from {}")
"""Take a step from this unit to make a small one."""
FORTIFY = Verb("fortify", "place")
"""Build a fortification in this hex."""
REPLACE = Verb("replace", "unit", label="Give a replacement step to {}")
"""Give this unit a step."""
RESUPPLY = Verb("resupply", "unit")
"""Bring supplies to this unit."""
CHOOSE = Verb("choose", "word", label="{}")
"""Take one of some named alternatives."""
DONE = Verb("done")
"""Finish the current move, or the list that is being built."""
PASS = Verb("pass")
"""Decline something optional."""
END = Verb("end", label="End the {phase} phase")
"""End the phase."""
ROLL = Verb("roll", "word")
"""A die shows this value."""
DRAW = Verb("draw", "word")
"""This chit, card or counter is drawn."""
