"""What a seat may not know: whose the enemy's markers are (10.3.4), and the plan (18.2.7)."""

from functools import lru_cache
from random import Random

from hexwar.engine import HIDDEN
from hexwar.mechanics import share_sources
from hexwar.values import FrozenMap
from hexwar_kasserine.combat.artillery import (
    PlaceFire,
    batteries,
    cannot_barrage,
    fires_alone,
    in_range,
    pressed,
    silent,
)
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALLIED, KasserineUnit


def redacted(state: KasserineFields, seat: str) -> KasserineFields:
    """The state as a seat knows it."""
    hidden = seat == ALLIED and state.plan and not state.plan_read
    state = _face_down(state.replace(plan=HIDDEN) if hidden else state, seat)
    return _unplaced(state, seat) if PlaceFire in map(type, state.stack) else state


def resampled(state: KasserineFields, seat: str, rng: Random) -> KasserineFields:
    """A redacted state with its secrets drawn afresh."""
    state = _reassigned(state, seat, rng)
    return state.replace(plan=rng.choice(state.rules.plans)) if state.plan == HIDDEN else state


def _face_down(state: KasserineFields, seat: str) -> KasserineFields:
    """Hide from a seat which gun each of the enemy's markers belongs to."""
    theirs = [id for id in state.fire if id.startswith(HIDDEN) or state.units[id].side != seat]
    return state.replace(fire=_blanked(state.fire, *theirs)) if theirs else state


@lru_cache(maxsize=16)
def _blanked(fire: FrozenMap[str, str], *guns: str) -> FrozenMap[str, str]:
    blanks = enumerate(sorted(fire[id] for id in guns))
    return fire.without(*guns).merged({f"{HIDDEN}{n}": hex for n, hex in blanks})


def _unplaced(state: KasserineFields, seat: str) -> KasserineFields:
    """Hide from a seat the markers that the enemy is still laying out."""
    stack = tuple(
        PlaceFire(step.side, step.barrage)
        if isinstance(step, PlaceFire) and step.side != seat
        else step
        for step in state.stack
    )
    return state.replace(stack=stack)


def _reassigned(state: KasserineFields, seat: str, rng: Random) -> KasserineFields:
    """Give each face-down marker to an enemy gun that could have placed it."""
    blanks = [id for id in state.fire if id.startswith(HIDDEN)]
    hexes = sorted(state.fire[id] for id in blanks)
    guns = [gun for gun in batteries(state, state.enemy(seat)) if not silent(gun, next_turn=True)]
    rng.shuffle(guns)

    def reaches(gun: KasserineUnit, slot: int) -> bool:
        return in_range(state, gun, hexes[slot])

    def plausible(gun: KasserineUnit, slot: int) -> bool:
        hex, in_hand = hexes[slot], state.combat.attack
        attack = in_hand if hex in in_hand.hexes else state.attack_on(hex)
        if hex in state.occupied(seat):
            return reaches(gun, slot) and not (attack and cannot_barrage(state, gun, attack))
        second = hex in hexes[:slot] and fires_alone(gun)
        return reaches(gun, slot) and not second and (hex == gun.hex or not pressed(state, gun))

    for fits in (plausible, reaches):
        claims = {slot: [gun.id for gun in guns if fits(gun, slot)] for slot in range(len(hexes))}
        placed, unplaced = share_sources(claims, {gun.id: 1 for gun in guns})
        if not unplaced:
            break
    markers = {id: hexes[slot] for id, slots in placed.items() for slot in slots}
    return state.replace(fire=state.fire.without(*blanks).merged(markers))
