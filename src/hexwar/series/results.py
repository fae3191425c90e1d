"""The result codes of the family's combat tables."""

import re
from functools import lru_cache
from typing import NamedTuple

_HALF = re.compile(r"([AD])(E|[1-9]R?|R)")


class Effect(NamedTuple):
    """What a combat result does to one side."""

    losses: int = 0
    eliminated: bool = False
    retreats: bool = False


@lru_cache(maxsize=256)
def effects(code: str) -> tuple[Effect, Effect]:
    """What a result such as `A1/D2R` does to the attacker and to the defender, or `ValueError`.

    A digit is the steps lost, `R` a retreat and `E` elimination. `NE` does nothing.
    """
    found = {}
    for part in () if code == "NE" else code.split("/"):
        half = _HALF.fullmatch(part)
        if not half or half[1] in found:
            raise ValueError(f"expected a result such as A1/D2R, DE or NE, not {code!r}")
        found[half[1]] = Effect(int(half[2].strip("ER") or 0), half[2] == "E", "R" in half[2])
    return found.get("A", Effect()), found.get("D", Effect())
