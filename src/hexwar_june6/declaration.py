"""Declaring an attack: in an activation, or on the heels of another (12.2, 13.53, 13.63, 14.2)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, verbs
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar_june6 import routes
from hexwar_june6.eligibility import cannot_attack, needs_engineers
from hexwar_june6.engineering import CallEngineers, ferry_refusal
from hexwar_june6.markers import LANDING, Attack, Occasion
from hexwar_june6.units import ENEMY, GERMAN, June6Unit
from hexwar_june6.zones import defended

if TYPE_CHECKING:
    from hexwar_june6.state import June6State


def _activation_refusal(state: June6State, unit: June6Unit, hex: Hex) -> Refusal | None:
    """What a unit has done in its activation that keeps it out of an attack."""
    activation, board, enemy = state.activation, state.board, ENEMY[unit.side]
    began = activation.origins.get(unit.id, unit.place)
    if unit.id in activation.finished or unit.id in activation.strategic:
        return Refusal("7.3", f"{unit.id} has attacked, recovered or moved strategically")
    if not activation.efficient:
        if unit.id in activation.origins:
            return Refusal("12.22", "at reduced efficiency, a unit that has moved cannot attack")
        if not unit.isolated and unit.hex not in state.zoc(enemy):  # 22.24
            return Refusal("7.4", "at reduced efficiency, a unit attacks only from an enemy zone")
    if unit.disorder and began not in defended(state, enemy).adjacent():
        return Refusal("13.12", "a disordered unit attacks only if it began beside the enemy")
    if activation.formation == LANDING:
        shore = routes.gates(state, unit.replace(box=began)) if began in board.boxes else ()
        if unit.hex not in shore:
            return Refusal("PB1.92", "in the landing, attacks are made from the beach")
    crosses = (unit.place, hex) in state.rivers.unbridged
    if crosses and began not in board.major_banks:
        return Refusal("20.32", f"{unit.id} did not begin its activation beside the river")
    return ferry_refusal(state, unit) if needs_engineers(state, unit, hex) else None


def joining_refusal(state: June6State, unit: June6Unit, attack: Attack) -> Refusal | None:
    """Why a unit may not join an attack that is being declared."""
    refusal = cannot_attack(state, unit, attack)
    if refusal or attack.occasion is not Occasion.REGULAR:
        return refusal
    return _activation_refusal(state, unit, attack.hex)


def attack_offer(
    state: June6State, side: str, units: tuple[str, ...], template: Attack, *, then: FollowUp | None
) -> Offer:
    """Offer every hex that one of some units could attack, but for those already named."""
    force, grid = state.units.each(units), state.board.grid
    hexes = grid.set([unit.hex for unit in force]).adjacent() & defended(state, ENEMY[side])

    def refusal(state: June6State, hex: Hex) -> Refusal | None:
        if then is None and any(attack.hex == hex for attack in state.activation.declared):
            return Refusal("12.23", f"{hex} is being attacked already")
        attack, beside = template.replace(hex=hex), grid.neighbours(hex)
        reasons = (joining_refusal(state, unit, attack) for unit in force if unit.hex in beside)
        first = next(reasons)
        return first if first and all(reasons) else None

    return verbs.ATTACK.among(
        state,
        hexes,
        lambda state, hex: state.push(Muster(side, template.replace(hex=hex), units, then)),
        unless=refusal,
        why_not=lambda _, hex: Refusal("12.21", f"no active unit is beside an enemy in {hex}"),
    )


@frozen
class Muster(Decision["June6State"]):
    """Build an attack from a `pool` of units. One that is not regular is fought at once."""

    rule: ClassVar[str] = "12.23"
    prompt: ClassVar[str] = "add a unit to the attack"

    side: str
    attack: Attack
    pool: tuple[str, ...]
    then: FollowUp | None = None

    def offers(self, state: June6State) -> Iterable[Offer]:
        yield verbs.ADD.units(
            state,
            state.units.each(id for id in self.pool if id not in self.attack.attackers),
            self._add,
            unless=lambda state, unit: joining_refusal(state, unit, self.attack),
            why_not=lambda _, unit: Refusal("12.21", f"{unit.id} has no part in this attack"),
        )
        empty = None if self.attack.attackers else Refusal(self.rule, "an attack needs a unit")
        yield verbs.DONE.alone(self._done, refusal=empty)

    def _add(self, state: June6State, unit: June6Unit) -> June6State:
        attack = self.attack.replace(attackers=(*self.attack.attackers, unit.id))
        state = state.update(unit, acted=True).push(evolve(self, attack=attack))
        if needs_engineers(state, unit, attack.hex):
            return state.push(CallEngineers.to_ferry(state, unit))
        return state

    def _done(self, state: June6State) -> June6State:
        from hexwar_june6.combat import Engage  # A combat's results lead back to this module.

        attack, activation = self.attack, state.activation
        state = state.log(self.rule, f"{', '.join(attack.attackers)} attack {attack.hex}")
        if attack.occasion is Occasion.REGULAR:
            finished = activation.finished.union(attack.attackers)
            return state.note(declared=(*activation.declared, attack), finished=finished)
        if self.then and (rest := tuple(id for id in self.pool if id not in attack.attackers)):
            state = state.push(evolve(self.then, units=rest))
        return state.push(Engage(attack))


@frozen
class FollowUp(Decision["June6State"]):
    """Units that have broken through, or have routed their attackers, may each attack once."""

    rule: ClassVar[str] = "13.53"
    prompt: ClassVar[str] = "attack again, or pass"

    side: str
    units: tuple[str, ...]
    occasion: Occasion
    depth: int

    def offers(self, state: June6State) -> Iterable[Offer]:
        template = Attack(hex="", occasion=self.occasion, depth=self.depth)
        yield attack_offer(state, self.side, self.units, template, then=self)
        yield verbs.PASS.alone()


@frozen
class Counterattack(Decision["June6State"]):
    """The Germans may strike the first unit to advance. Those who `retreated` must then join."""

    rule: ClassVar[str] = "14.12"
    prompt: ClassVar[str] = "counterattack at once, or pass"
    side = GERMAN

    hex: Hex
    retreated: tuple[str, ...]
    depth: int

    def offers(self, state: June6State) -> Iterable[Offer]:
        attack = Attack(hex=self.hex, occasion=Occasion.COUNTERATTACK, depth=self.depth)
        threatened = [declared.hex for declared in state.activation.declared]
        able = tuple(
            unit.id
            for hex in state.board.grid.neighbours(self.hex)
            for unit in state.units.at(hex)
            if unit.side == GERMAN and not cannot_attack(state, unit, attack)
            if unit.id in self.retreated or hex not in threatened  # 14.23
        )
        bound = attack.replace(attackers=tuple(id for id in able if id in self.retreated))

        def declare(state: June6State, hex: Hex) -> June6State:
            return state.update(*bound.attackers, acted=True).push(Muster(GERMAN, bound, able))

        yield verbs.ATTACK.among(state, [self.hex] if able else [], declare)
        yield verbs.PASS.alone()
