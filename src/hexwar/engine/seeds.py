"""Seeds, and the rolls that follow from them."""

import reprlib
from bisect import bisect
from itertools import accumulate
from math import lcm
from numbers import Integral
from random import Random
from typing import Any

from hexwar.engine.actions import Action
from hexwar.engine.state import State
from hexwar.errors import IllegalAction, PluginError, UsageError, WrongType

_MOST_BITS = 4096


def checked_seed(seed: object) -> int:
    """Return a whole number of any type, such as numpy's, as an `int` that a record can hold."""
    if isinstance(seed, bool) or not isinstance(seed, Integral):
        raise WrongType(f"a seed is a whole number, not {reprlib.repr(seed)}")
    if int(seed).bit_length() > _MOST_BITS:
        raise UsageError(f"a seed has at most {_MOST_BITS} bits")
    return int(seed)


def seeded(seed: object) -> Random:
    """Return a generator for whatever seeds a `Random`, or for a whole number of any type."""
    if seed is None or isinstance(seed, int | float | str | bytes | bytearray):
        return Random(seed)
    return Random(checked_seed(seed))


def rolled(state: State[Any, Any], seed: int, earlier: int) -> Action:
    """Return what chance plays in a state, after `earlier` rolls and draws in the same turn."""
    chances = state.chances()
    if not chances:
        raise IllegalAction(state.step.rule if state.step else "", "nothing is to be rolled now")
    ratios = [chance.as_integer_ratio() for _, chance in chances]
    scale = lcm(*[parts for _, parts in ratios])
    bounds = list(accumulate([share * scale // parts for share, parts in ratios]))
    if bounds[-1] != scale:
        raise PluginError(f"the chances in the {state.phase} phase do not add up to 1")
    ticket = Random(f"{seed}:{state.turn}:{earlier}").randrange(scale)
    return chances[bisect(bounds, ticket)][0]
