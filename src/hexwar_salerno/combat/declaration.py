"""Declaring an attack: its units, its main assault force, and each side's support (8.3, 8.4)."""

from collections.abc import Iterable
from functools import partial

from attrs import frozen

from hexwar.combat import Odds
from hexwar.engine import Action, CheckStacks, Decision, Offer, PhaseKind, Role, Verb
from hexwar.engine.verbs import ATTACH, DONE, DROP, PASS, SUPPORT
from hexwar.procedures import IfNeeded, Muster
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_salerno.combat import eligibility, support
from hexwar_salerno.combat.battle import (
    Attack,
    Occasion,
    attachable,
    defending,
    expected_odds,
    main_forces,
)
from hexwar_salerno.combat.results import Resolve
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import SalernoUnit

MAIN = Verb("main", "word", label="Make {} the main assault force")
"""Name the formation, or the single unit, that is the main assault force (8.4.1)."""


def declare(state: SalernoFields, attack: Attack) -> SalernoFields:
    """Begin an attack. One that has its attackers already goes straight to its main force."""
    if state.game.stacking.refusal(defending(state, attack)):
        return state.push(StandAside(attack))
    return state.push((NameMainForce if attack.attackers else AddAttackers)(attack))


def too_weak(attack: Attack) -> Refusal:
    """The refusal of an attack that cannot have the odds that it needs."""
    if attack.occasion is Occasion.OVERRUN:
        return Refusal("8.7.1", f"that cannot make the odds of an automatic DS on {attack.hex}")
    return Refusal("8.6.1", f"that cannot make the least odds against {attack.hex}")


@frozen
class _Declaring(Decision[SalernoFields]):
    role = Role.COMBAT

    attack: Attack

    def in_hand(self, state: SalernoFields) -> Iterable[str]:
        return (*self.attack.attackers, self.attack.hex)

    def quote_odds(self, state: SalernoFields, action: Action) -> Odds | None:
        attack = self.taking(state, action)
        if attack.main_force:
            return expected_odds(state, attack)
        return state.odds(attack.hex, attack.attackers) if attack.attackers else None

    def taking(self, state: SalernoFields, action: Action) -> Attack:
        """The attack as an action would leave it."""
        attack = self.attack
        if action.verb == MAIN:
            forces = main_forces(state.units.each(attack.attackers))
            return attack.replace(main_force=forces[action.target])
        if action.verb == ATTACH:
            return attack.attached(state.unit(action.target))
        if action.verb == SUPPORT:
            return attack.supported(action.target)
        return attack


@frozen
class StandAside(_Declaring):
    """15.3: the defender picks the units that are beyond the stacking limit."""

    rule = "15.3"
    prompt = "leave a unit out of an overstacked defense"
    labels = FrozenMap({"drop": "Leave {} out of the defense"})

    def player(self, state: SalernoFields) -> str:
        return state.enemy(state.side)

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        surplus = state.game.stacking.surplus(defending(state, self.attack))
        yield DROP.units(state, surplus, self._drop)

    def _drop(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        return declare(state, self.attack.replace(aside=(*self.attack.aside, unit.id)))


@frozen
class AddAttackers(Muster[SalernoFields, Attack]):
    """The attacker adds units, or gives up if those who stand aside have spoilt the odds."""

    rule = "8.1"

    def candidates(self, state: SalernoFields) -> Iterable[SalernoUnit]:
        return eligibility.adjacent_units(state, self.attack.hex)

    def cannot_join(self, state: SalernoFields, unit: SalernoUnit) -> Refusal | None:
        if refusal := eligibility.cannot_join(state, self.attack, unit):
            return refusal
        return None if eligibility.can_complete(state, self.joined(unit)) else too_weak(self.attack)

    no_candidate = cannot_join

    def incomplete(self, state: SalernoFields) -> Refusal | None:
        ready = self.attack.attackers and eligibility.viable(state, self.attack)
        return None if ready else too_weak(self.attack)

    def proceed(self, state: SalernoFields) -> SalernoFields:
        return state.push(NameMainForce(self.attack))


@frozen
class NameMainForce(_Declaring):
    """The attacker names the main assault force."""

    rule = "8.4.1"
    prompt = "name the main assault force"
    labels = FrozenMap({"pass": "Give up the attack"})

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        forces = main_forces(state.units.each(self.attack.attackers))

        def refusal(state: SalernoFields, name: str) -> Refusal | None:
            strong = eligibility.can_lead(state, self.attack, forces[name])
            return None if strong else too_weak(self.attack)

        def name(state: SalernoFields, name: str) -> SalernoFields:
            attack = self.attack.replace(main_force=forces[name])
            if attachable(state, attack):
                return state.push(Attach(attack))
            return _call_support(state, attack)

        naming = MAIN.among(state, forces, name, unless=refusal)
        yield naming if naming.actions else PASS.alone()


@frozen
class Attach(_Declaring):
    """The attacker may attach one unit."""

    rule = "8.4.3"
    prompt = "attach a unit to the main assault force, or pass"
    labels = FrozenMap({"attach": "Attach {} to the main assault force", "pass": "Attach no unit"})

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        def refusal(attack: Attack) -> Refusal | None:
            return None if eligibility.could_reach_odds(state, attack) else too_weak(attack)

        yield ATTACH.units(
            state,
            attachable(state, self.attack),
            lambda state, unit: _call_support(state, self.attack.attached(unit)),
            unless=lambda _, unit: refusal(self.attack.attached(unit)),
        )
        go_on = partial(_call_support, attack=self.attack)
        yield PASS.alone(go_on, refusal=refusal(self.attack))


def support_on_offer(state: SalernoFields, attack: Attack) -> list[str]:
    """The support that the attacker could add now. Only a regular attack has any."""
    if attack.occasion is not Occasion.REGULAR:
        return []
    troops = state.units.each(attack.attackers)
    return [
        name
        for name in support.on_call(state, state.side)
        if not support.unavailable(state, name, attack.hex, troops, attack.support)
    ]


def _call_support(state: SalernoFields, attack: Attack) -> SalernoFields:
    if support_on_offer(state, attack):
        return state.push(CallSupport(attack))
    return _commit(state, attack)


@frozen
class CallSupport(_Declaring):
    """The attacker commits air, naval and artillery support."""

    rule = "9.2"
    prompt = "commit support to the attack, or be done"
    labels = FrozenMap({"done": "Attack with no more support"})

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        attack, troops = self.attack, state.units.each(self.attack.attackers)
        yield SUPPORT.among(
            state,
            support.on_call(state, state.side),
            lambda state, name: state.push(CallSupport(attack.supported(name))),
            unless=lambda s, name: support.unavailable(s, name, attack.hex, troops, attack.support),
        )
        commit = partial(_commit, attack=attack)
        yield DONE.alone(commit, refusal=eligibility.shortfall(state, attack))


def _commit(state: SalernoFields, attack: Attack) -> SalernoFields:
    for name in attack.support:
        state = support.spend(state, name)
    guns = [name for name in attack.support if name in state.units.ids]
    state = state.update(*attack.attackers, *guns, fought=True)
    covered = _air_cover(state, attack)
    state = state.push(CallAirCover(attack) if covered else IfNeeded(Resolve(attack)))
    return state if attack.occasion is Occasion.REGULAR else state.push(CheckStacks("4.4"))


def _air_cover(state: SalernoFields, attack: Attack) -> list[str]:
    """The defender's air markers. None covers an automatic DS (8.7.1) or a landing (24.2.4)."""
    if attack.occasion is Occasion.OVERRUN or state.phase_kind is PhaseKind.INVASION:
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
    labels = FrozenMap({"pass": "Withhold air support"})

    def player(self, state: SalernoFields) -> str:
        return state.enemy(state.side)

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield SUPPORT.among(state, _air_cover(state, self.attack), self._cover)
        yield PASS.alone(lambda state: state.push(IfNeeded(Resolve(self.attack))))

    def taking(self, state: SalernoFields, action: Action) -> Attack:
        return self.attack.replace(defensive_air=action.target)

    def _cover(self, state: SalernoFields, name: str) -> SalernoFields:
        attack = self.attack.replace(defensive_air=name)
        return support.spend(state, name).push(IfNeeded(Resolve(attack)))
