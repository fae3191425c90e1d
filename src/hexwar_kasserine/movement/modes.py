"""Guns change between march mode and deployed mode (7.6)."""

from collections.abc import Callable, Iterable

from hexwar.engine import Offer, Step, Verb
from hexwar.rules import Refusal
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import KasserineUnit
from hexwar_kasserine.movement import reserves, routes
from hexwar_kasserine.movement.interdiction import interdicted

DEPLOY = Verb("deploy", "unit", label="Put {} in deployed mode")
"""Put a gun in deployed mode."""
LIMBER = Verb("limber", "unit", label="Put {} in march mode")
"""Put a gun in march mode."""

_COST, _INTERDICTED_COST = 2, 4


def offers(state: KasserineFields, phase: Step[KasserineFields]) -> Iterable[Offer]:
    """The changes that the phasing side may make, before or after a gun's move."""

    def change(state: KasserineFields, gun: KasserineUnit) -> KasserineFields:
        state = state.update(gun, spent=gun.spent + _cost(state, gun))
        return flip(state, gun).push(phase)

    return either_way(state, state.side, change, _cannot_change)


def either_way(
    state: KasserineFields,
    side: str,
    then: Callable[[KasserineFields, KasserineUnit], KasserineFields],
    unless: Callable[[KasserineFields, KasserineUnit], Refusal | None],
) -> Iterable[Offer]:
    """`deploy` for a side's guns in march mode, and `limber` for the others."""
    guns = [unit for unit in state.units.on_map(side) if unit.counter.deploys]
    yield DEPLOY.units(state, [gun for gun in guns if not gun.deployed], then, unless=unless)
    yield LIMBER.units(state, [gun for gun in guns if gun.deployed], then, unless=unless)


def flip(state: KasserineFields, gun: KasserineUnit) -> KasserineFields:
    """Turn a gun to its other mode."""
    state = state.update(gun, deployed=not gun.deployed, mode_changes=gun.mode_changes + 1)
    return state.lift_fire(gun.id).log(
        "7.6.2", f"{gun.id} {'limbers' if gun.deployed else 'deploys'}"
    )


def _cost(state: KasserineFields, gun: KasserineUnit) -> int:
    strafed = gun.counter.towed and gun.hex in interdicted(state, gun.side)
    return _INTERDICTED_COST if strafed else _COST  # 11.2.6


def _cannot_change(state: KasserineFields, gun: KasserineUnit) -> Refusal | None:
    towed = gun.counter.towed
    if not (gun.moved and gun.spent) and (refusal := reserves.idle(state, gun)):
        return refusal
    if gun.mode_changes >= (1 if towed else 2):
        return Refusal("7.6.2" if towed else "7.6.3", f"{gun.id} has changed its mode already")
    if towed and gun.spent and gun.hex in state.zoc(state.enemy(gun.side)):
        return Refusal("7.6.2", f"{gun.id} has moved into an enemy zone")
    if routes.allowance(state, gun) < (cost := _cost(state, gun)):
        return Refusal("7.6.2", f"a change of mode costs {cost} movement points")
    return None
