"""What a player sees of the other hands, and of the German forts (R5.1, R21.2)."""

from functools import lru_cache

from hexwar.values import FrozenMap
from hexwar_noretreat.base.markers import UNSEEN
from hexwar_noretreat.base.units import NoRetreatUnit

Hands = FrozenMap[str, tuple[int, ...]]


@lru_cache(maxsize=16)
def hands_seen(hands: Hands, shown: frozenset[int], own: tuple[str, ...]) -> Hands:
    """The hands as the player of the `own` commands sees them."""
    return hands.merged(
        {
            command: tuple(sorted(card if card in shown else UNSEEN for card in hand))
            for command, hand in hands.items()
            if command not in own
        }
    )


def face_down(units: list[NoRetreatUnit]) -> list[NoRetreatUnit]:
    """The hidden ones among some units, with their strengths blanked out."""
    return [unit.replace(rolled=0) for unit in units if unit.hidden]
