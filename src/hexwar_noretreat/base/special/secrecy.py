"""What a seat may not know: the others' hands (R5.1), and the strength of a fort (R21.2)."""

from functools import lru_cache
from random import Random

from hexwar.values import FrozenMap
from hexwar_noretreat.base.model.decisions import S
from hexwar_noretreat.base.model.markers import UNSEEN
from hexwar_noretreat.base.model.sides import GERMAN
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.special.untried import left_in_cup

Hands = FrozenMap[str, tuple[int, ...]]


def redacted(state: S, seat: str) -> S:
    """The state as a seat knows it."""
    own = tuple([command for command in state.hands if state.seat_for(command) == seat])
    forts = () if state.seat_for(GERMAN) == seat else state.units.derived(GERMAN, _face_down)
    return state.replace(
        hands=_hands_seen(state.hands, state.shown, own),
        units=state.units.updated(*forts) if forts else state.units,
    )


def resampled(state: S, seat: str, rng: Random) -> S:
    """A redacted state with its secrets drawn afresh."""
    unseen = state.deck()
    rng.shuffle(unseen)
    hands = FrozenMap(
        (command, tuple(sorted(card or unseen.pop() for card in hand)))
        for command, hand in state.hands.items()
    )
    whole = state.replace(hands=hands)
    for unit in state.units:
        if unit.hidden and not unit.rolled and state.seat_for(GERMAN) != seat:
            whole = whole.update(unit, rolled=rng.choice(left_in_cup(whole, unit)))
    return whole


@lru_cache(maxsize=16)
def _hands_seen(hands: Hands, shown: frozenset[int], own: tuple[str, ...]) -> Hands:
    """The hands as the player of the `own` commands sees them."""
    return hands.merged(
        {
            command: tuple(sorted(card if card in shown else UNSEEN for card in hand))
            for command, hand in hands.items()
            if command not in own
        }
    )


def _face_down(units: list[NoRetreatUnit]) -> list[NoRetreatUnit]:
    """The hidden ones among some units, with their strengths blanked out."""
    return [unit.replace(rolled=0) for unit in units if unit.hidden]
