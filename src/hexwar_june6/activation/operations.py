"""What an active formation does (7.3, 7.4)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.combat import Odds
from hexwar.engine import Action, Offer
from hexwar.engine.verbs import ATTACH, RESOLVE
from hexwar.grid import Hex
from hexwar.procedures import SelectMover, Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import (
    always_reduced,
    attachment_refusal,
    corps_troops,
    formation_of,
    headquarters,
    members,
)
from hexwar_june6.combat.bombardment import FIRE, Aim, can_bombard, fire_refusal
from hexwar_june6.combat.declaration import attack_offer
from hexwar_june6.combat.resolution import engage
from hexwar_june6.combat.support import reload
from hexwar_june6.logistics.recovery import recovery_offers
from hexwar_june6.model.markers import LANDING, Activation
from hexwar_june6.model.places import BEACHES
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import GERMAN, REFORMING, June6Unit
from hexwar_june6.movement.engineering import BRIDGE_ACTION, blow_offer, build_offer
from hexwar_june6.movement.moving import Moving, end_movement
from hexwar_june6.movement.routes import move_refusal
from hexwar_june6.special import chits, duty
from hexwar_june6.special.detachments import breakdown_offers


def operate(state: June6Fields, side: str, activation: Activation) -> June6Fields:
    """Begin an activation."""
    state = state.replace(side=side, activation=activation)
    return state.update(*activation.units, activated=True).push(Operations())


@frozen
class Operations(SelectMover[June6Fields]):
    """The formation moves, then declares its attacks, then resolves them."""

    rule = "7.3"
    prompt = "act with the active formation"
    labels = FrozenMap(
        {
            "attack": "Declare an attack on {}",
            "attach": "Attach {} to the division",
            "end": "End the activation",
        }
    )
    immobile = staticmethod(move_refusal)

    def candidates(self, state: June6Fields) -> list[June6Unit]:
        units = state.units.each(state.activation.units)
        return [unit for unit in units if unit.alive and unit.box != REFORMING]

    def no_candidate(self, state: June6Fields, unit: June6Unit) -> Refusal:
        return Refusal("7.11", f"{unit.id} is not active")

    def begin(self, state: June6Fields, unit: June6Unit) -> June6Fields:
        return state.push(Moving((unit.id,)))

    def unfinished(self, state: June6Fields) -> Refusal | None:
        if state.activation.declared:
            return Refusal("12.21", "a declared attack must be resolved")
        return duty.ending_refusal(state)

    def further_offers(self, state: June6Fields) -> Iterable[Offer]:
        activation = state.activation
        for offer in () if activation.formation == LANDING else self._unit_offers(state):
            yield self._resuming(offer) if offer.actions else offer
        if not activation.resolving:
            attacks = attack_offer(state, state.side, activation.units)
            yield self._fighting(attacks) if attacks.actions else attacks
        yield RESOLVE.among(state, [attack.hex for attack in activation.declared], self._resolve)

    def quote_odds(self, state: June6Fields, action: Action) -> Odds | None:
        attack = next((a for a in state.activation.declared if RESOLVE(a.hex) == action), None)
        return state.odds(attack.hex, attack.attackers) if attack else None

    def _resuming(self, offer: Offer) -> Offer:
        verb, actions, play, explain = offer
        return Offer(verb, actions, lambda state, target: play(state.push(self), target), explain)

    def _fighting(self, offer: Offer) -> Offer:
        return offer._replace(play=lambda s, hex: end_movement(offer.play(s.push(self), hex)))

    def _unit_offers(self, state: June6Fields) -> Iterable[Offer]:
        activation, units = state.activation, self.candidates(state)
        yield from recovery_offers(state, units)
        yield FIRE.units(
            state,
            [unit for unit in units if can_bombard(state, unit)],
            lambda state, unit: state.push(Aim(unit.id)),
            unless=fire_refusal,
            why_not=lambda _, unit: Refusal("16.41", f"{unit.id} is no active unit that bombards"),
        )
        if state.side == GERMAN:
            yield from breakdown_offers(state, units, _breakdown_refusal(state))
        hq = headquarters(state, activation.formation)
        if hq and hq.id in activation.units:
            yield blow_offer(state, hq)
            yield build_offer(state, hq)
            if formation_of(state, hq).division and not activation.fighting:
                yield ATTACH.units(
                    state,
                    corps_troops(state, state.side),
                    _attach,
                    unless=lambda state, unit: attachment_refusal(state, hq, unit),
                    why_not=lambda _, unit: Refusal("6.13", f"{unit.id} is no free corps unit"),
                )

    def _resolve(self, state: June6Fields, hex: Hex) -> June6Fields:
        if state.activation.formation == LANDING and chits.has_surprise(state):
            return self._surprise(state)
        declared = state.activation.declared
        attack = next(attack for attack in declared if attack.hex == hex)
        rest = tuple(other for other in declared if other is not attack)
        return engage(state.note(resolving=True, declared=rest).push(self), attack)

    def _surprise(self, state: June6Fields) -> June6Fields:
        """PB2.84: the hidden Germans appear, and the landing's attacks are declared afresh."""
        state = chits.show(state, GERMAN)
        return state.note(fighting=True, declared=(), finished=frozenset()).push(self)

    def end(self, state: June6Fields) -> June6Fields:
        activation = state.activation
        if activation.formation == LANDING and chits.has_surprise(state):
            return self._surprise(state)
        return end_movement(state.push(Then(_close)))


def _close(state: June6Fields) -> June6Fields:
    """Tidy up after an activation."""
    activation = state.activation
    # Engineers who have ferried one unit have had their bridge action.
    begun = [unit for unit in state.units if 0 < unit.engineers < BRIDGE_ACTION]
    state = reload(state).update(*begun, engineers=0)
    if not activation.efficient:
        units = state.units.each(activation.units)
        state = state.update(*(u for u in units if not always_reduced(state, u)), re=False)
    if activation.formation == LANDING:
        afloat = [unit for unit in state.units.each(activation.units) if unit.box in BEACHES]
        state = state.update(*afloat, due=state.turn + 1)
    return state.replace(activation=Activation(), side=state.game.sequence[state.phase].side)


def _breakdown_refusal(state: June6Fields) -> Refusal | None:
    activation = state.activation
    if not activation.efficient:
        return Refusal("7.4", "no unit breaks down at reduced efficiency")
    if any(u.is_hq and u.id not in activation.units for u in members(state, activation.formation)):
        return Refusal("19.32", "no unit breaks down unless its headquarters is active")
    if activation.origins or activation.finished or activation.fighting:
        return Refusal("19.31", "units break down only as the activation begins")
    return None


def _attach(state: June6Fields, unit: June6Unit) -> June6Fields:
    activation = state.activation
    state = state.update(unit, attached=activation.formation, activated=True, re=False)
    state = state.log("6.13", f"{unit.id} is attached to {activation.formation}")
    if activation.efficient and unit.isolated:
        return state.update(unit, activated=False)
    return state.note(units=(*activation.units, unit.id))
