"""Declaring an attack: its units, its main assault force, and each side's support (8.3, 8.4)."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from hexwar.engine import CheckStacks, Decision, Offer, Verb
from hexwar.engine.verbs import ADD, ATTACH, DONE, DROP, PASS, SUPPORT
from hexwar.rules import Refusal
from hexwar_salerno import eligibility, support
from hexwar_salerno.battle import Attack, Occasion, attachable, defending, main_forces
from hexwar_salerno.results import Resolve
from hexwar_salerno.sequel import Sequel
from hexwar_salerno.units import ENEMY, SalernoUnit

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState

MAIN = Verb("main", "word")
"""Name the formation, or the single unit, that is the main assault force (8.4.1)."""


def declare(state: SalernoState, attack: Attack, sequel: Sequel) -> SalernoState:
    """Begin an attack. One that has its attackers already goes straight to its main force."""
    if state.game.stacking.refusal(defending(state, attack)):
        return state.push(StandAside(attack, sequel))
    return state.push((NameMainForce if attack.attackers else Muster)(attack, sequel))


def too_weak(attack: Attack) -> Refusal:
    """The refusal of an attack that cannot have the odds that it needs."""
    if attack.occasion is Occasion.OVERRUN:
        return Refusal("8.7.1", f"that cannot make the odds of an automatic DS on {attack.hex}")
    return Refusal("8.6.1", f"that cannot make the least odds against {attack.hex}")


@frozen
class _Declaring(Decision["SalernoState"]):
    attack: Attack
    sequel: Sequel


@frozen
class StandAside(_Declaring):
    """15.3: the defender picks the units that are beyond the stacking limit."""

    rule = "15.3"
    prompt = "leave a unit out of an overstacked defense"

    def player(self, state: SalernoState) -> str:
        return ENEMY[state.side]

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        surplus = state.game.stacking.surplus(defending(state, self.attack))
        yield DROP.units(state, surplus, self._drop)

    def _drop(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        return declare(state, evolve(self.attack, aside=(*self.attack.aside, unit.id)), self.sequel)


@frozen
class Muster(_Declaring):
    """The attacker adds units."""

    rule = "8.1"
    prompt = "add a unit to the attack, or be done"

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        attack = self.attack

        def refusal(state: SalernoState, unit: SalernoUnit) -> Refusal | None:
            if cause := eligibility.cannot_join(state, attack, unit):
                return cause
            return None if eligibility.can_complete(state, self._with(unit)) else too_weak(attack)

        nearby = eligibility.bystanders(state, attack.hex)
        adding = ADD.units(state, nearby, self._add, unless=refusal, why_not=refusal)
        yield adding
        ready = bool(attack.attackers) and eligibility.viable(state, attack)
        if ready or adding.actions:
            yield DONE.alone(self._close, refusal=None if ready else too_weak(attack))
        else:
            yield PASS.alone()  # The defender's choice of who stands aside has spoilt the odds.

    def _with(self, unit: SalernoUnit) -> Attack:
        return evolve(self.attack, attackers=(*self.attack.attackers, unit.id))

    def _add(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        return state.push(Muster(self._with(unit), self.sequel))

    def _close(self, state: SalernoState) -> SalernoState:
        return state.push(NameMainForce(self.attack, self.sequel))


@frozen
class NameMainForce(_Declaring):
    """The attacker names the main assault force."""

    rule = "8.4.1"
    prompt = "name the main assault force"

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        forces = main_forces(state.units.each(self.attack.attackers))

        def refusal(state: SalernoState, name: str) -> Refusal | None:
            attack = evolve(self.attack, main_force=forces[name])
            options = (attack, *(_attached(attack, unit) for unit in attachable(state, attack)))
            strong = any(eligibility.could_reach_odds(state, option) for option in options)
            return None if strong else too_weak(attack)

        def name(state: SalernoState, name: str) -> SalernoState:
            attack = evolve(self.attack, main_force=forces[name])
            if attachable(state, attack):
                return state.push(Attach(attack, self.sequel))
            return _call_support(state, attack, self.sequel)

        naming = MAIN.among(state, forces, name, unless=refusal)
        yield naming if naming.actions else PASS.alone()


def _attached(attack: Attack, unit: SalernoUnit) -> Attack:
    return evolve(attack, main_force=(*attack.main_force, unit.id))


@frozen
class Attach(_Declaring):
    """The attacker may attach one unit."""

    rule = "8.4.3"
    prompt = "attach a unit to the main assault force, or pass"

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        def refusal(attack: Attack) -> Refusal | None:
            return None if eligibility.could_reach_odds(state, attack) else too_weak(attack)

        yield ATTACH.units(
            state,
            attachable(state, self.attack),
            lambda state, unit: _call_support(state, _attached(self.attack, unit), self.sequel),
            unless=lambda _, unit: refusal(_attached(self.attack, unit)),
        )
        go_on = partial(_call_support, attack=self.attack, sequel=self.sequel)
        yield PASS.alone(go_on, refusal=refusal(self.attack))


def support_on_offer(state: SalernoState, attack: Attack) -> list[str]:
    """The support that the attacker could add now. Only a regular attack has any."""
    if attack.occasion is not Occasion.REGULAR:
        return []
    troops = state.units.each(attack.attackers)
    return [
        name
        for name in support.on_call(state, state.side)
        if not support.unavailable(state, name, attack.hex, troops, attack.support)
    ]


def _call_support(state: SalernoState, attack: Attack, sequel: Sequel) -> SalernoState:
    if support_on_offer(state, attack):
        return state.push(CallSupport(attack, sequel))
    return _commit(state, attack, sequel)


@frozen
class CallSupport(_Declaring):
    """The attacker commits air, naval and artillery support."""

    rule = "9.2"
    prompt = "commit support to the attack, or be done"

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        attack, troops = self.attack, state.units.each(self.attack.attackers)
        yield SUPPORT.among(
            state,
            support.on_call(state, state.side),
            self._add,
            unless=lambda s, name: support.unavailable(s, name, attack.hex, troops, attack.support),
        )
        commit = partial(_commit, attack=attack, sequel=self.sequel)
        yield DONE.alone(commit, refusal=eligibility.shortfall(state, attack))

    def _add(self, state: SalernoState, name: str) -> SalernoState:
        attack = evolve(self.attack, support=(*self.attack.support, name))
        return state.push(CallSupport(attack, self.sequel))


def _commit(state: SalernoState, attack: Attack, sequel: Sequel) -> SalernoState:
    for name in attack.support:
        state = support.spend(state, name)
    guns = [name for name in attack.support if name in state.units.ids]
    state = state.update(*attack.attackers, *guns, fought=True)
    state = state.push((CallAirCover if _air_cover(state, attack) else Resolve)(attack, sequel))
    return state if attack.occasion is Occasion.REGULAR else state.push(CheckStacks("4.4"))


def _air_cover(state: SalernoState, attack: Attack) -> list[str]:
    if attack.occasion is Occasion.OVERRUN or state.phase == "invasion":  # 8.7.1, 24.2.4
        return []
    troops = state.units.at(attack.hex)
    return [
        name
        for name, (_, fire) in support.MARKERS.items()
        if fire is support.Fire.AIR and not support.unavailable(state, name, attack.hex, troops, ())
    ]


@frozen
class CallAirCover(_Declaring):
    """The defender may commit one air marker."""

    rule = "9.4"
    prompt = "commit air support to the defense, or pass"

    def player(self, state: SalernoState) -> str:
        return ENEMY[state.side]

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        yield SUPPORT.among(state, _air_cover(state, self.attack), self._cover)
        yield PASS.alone(lambda state: state.push(Resolve(self.attack, self.sequel)))

    def _cover(self, state: SalernoState, name: str) -> SalernoState:
        attack = evolve(self.attack, defensive_air=name)
        return support.spend(state, name).push(Resolve(attack, self.sequel))
