"""The organization phase: replacements, improvement, reorganization, Kampfgruppen, forts (R9)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Offer, Role, Verb, facts, verbs
from hexwar.engine.verbs import DETACH, FORTIFY
from hexwar.pieces import ELIMINATED
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_noretreat.base.model.decisions import Order, S
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN, NATIONS, side_of
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import POOL, RESERVE, Kind, NoRetreatUnit
from hexwar_noretreat.base.special.cards import Pay, trim_hands
from hexwar_noretreat.base.special.leaders import appoint, roster, was_dismissed

IMPROVE = Verb("improve", "unit", label="Bring {} to full strength")
REORGANIZE = Verb("reorganize", "unit", label="Rebuild {}")
APPOINT = Verb("appoint", "word")


def receive(state: BaseFields) -> BaseFields:
    """R9.1, step A: replacement points and shipping arrive, and hands are cut to their limit."""
    side, leader = state.side, state.leader(state.side)
    nations = sorted(NATIONS[side], key=lambda nation: not leader or nation != leader.nation)
    for point in range(leader.replacements if leader else state.figure("leaderless replacements")):
        state = state.plus("replacements", nations[point % len(nations)], 1)
    if side == ALLIED and state.counts_shipping():
        state = state.replace(shipping=state.shipping + state.figure("shipping income"))
    return trim_hands(state, side)


def begin_organization(state: BaseFields) -> BaseFields:
    return receive(state.push(*map(Organize, state.commands(state.side))))


def spare(state: BaseFields, kind: Kind) -> NoRetreatUnit | None:
    """A Kampfgruppe or a fort that is not in play."""
    return next((unit for unit in state.units.at(POOL) if unit.kind is kind), None)


def detachable(state: BaseFields) -> list[NoRetreatUnit]:
    """R21.7.2: the full-strength German divisions that could give off a Kampfgruppe."""
    group = spare(state, Kind.KAMPFGRUPPE)
    if not group:
        return []
    divisions = (unit for unit in state.troops(GERMAN) if unit.steps > 1 and not unit.out_of_supply)
    return [unit for unit in divisions if state.has_room(unit.place, group)]


def detach(state: S, unit: NoRetreatUnit) -> S:
    """Reduce a division, and put a Kampfgruppe with it."""
    group = spare(state, Kind.KAMPFGRUPPE)
    assert group
    state = state.update(unit, losses=1).put(unit.place, group)
    state = state.log("R21.7.2", f"{unit.id} detaches {group.id}", facts.note([unit, group]))
    return state.log_placed("R21.7.2", f"{group.id} is placed in {unit.place}", group)


@frozen
class Organize(Order[BaseFields]):
    rule, prompt = "R9.1", "organize, or end"
    role = Role.PHASE
    labels = FrozenMap({"detach": "Form a Kampfgruppe from {}", "fortify": "Build a fort in {}"})

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        command, side = self.command, side_of(self.command)
        if state.may_rebuild():
            worn = [
                u for u in (*state.troops(command), *state.troops(command, RESERVE)) if u.losses
            ]
            yield IMPROVE.units(state, worn, self._improve, unless=self._cannot_improve)
            lost = [unit for unit in state.troops(command, ELIMINATED) if unit.regular]
            yield REORGANIZE.units(state, lost, self._reorganize, unless=self._cannot_reorganize)
        if side == GERMAN:
            yield DETACH.units(state, detachable(state), lambda s, unit: detach(s.push(self), unit))
            if (fort := spare(state, Kind.FORT)) and state.purse(GERMAN):
                builders = (u for u in state.troops(GERMAN) if not (u.local or u.out_of_supply))
                held = dict.fromkeys(unit.place for unit in builders)
                sites = [hex for hex in held if state.has_room(hex, fort)]
                yield FORTIFY.among(state, sites, lambda s, hex: self._fortify(s, hex, fort))
        main = state.leaders.get(side) in roster(state, side, successors=False)
        if command == state.chief(side) and main and not was_dismissed(state, side):
            yield APPOINT.among(state, roster(state, side, successors=True), self._appoint)
        yield verbs.END.alone()

    def _cannot_improve(self, state: BaseFields, unit: NoRetreatUnit) -> Refusal | None:
        if unit.out_of_supply:
            return Refusal("R9.2", f"{unit.id} is out of supply")
        cost = state.improvement_cost(unit)
        if len(state.hand(self.command)) + state.purse(self.command) < cost:
            return Refusal("R9.2", f"{unit.id} needs {cost} in cards or replacement points")
        return None

    def _cannot_reorganize(self, state: BaseFields, unit: NoRetreatUnit) -> Refusal | None:
        return (
            None if state.purse(self.command) else Refusal("R9.4", "no replacement point is left")
        )

    def _improve(self, state: BaseFields, unit: NoRetreatUnit) -> BaseFields:
        state = state.update(unit, losses=0).log(
            "R9.2", f"{unit.id} is at full strength", facts.note([unit])
        )
        return state.push(Pay(self.command, state.improvement_cost(unit), points=True), self)

    def _reorganize(self, state: BaseFields, unit: NoRetreatUnit) -> BaseFields:
        state = state.update(unit, losses=int(unit.counter.reduced_strength > 0))
        state = state.send(unit, RESERVE, "R9.4", "is rebuilt in the reserve")
        return state.spend(self.command).push(self)

    def _fortify(self, state: BaseFields, hex: str, fort: NoRetreatUnit) -> BaseFields:
        state = state.spend(GERMAN).put(hex, fort)
        return state.log_placed("R21.3", f"{hex} is fortified", fort).push(self)

    def _appoint(self, state: BaseFields, name: str) -> BaseFields:
        side = side_of(self.command)
        state = state.award(
            state.enemy(side), state.figure("dismissal cost"), "R5.6", "a dismissal"
        )
        return appoint(state.push(self), side, name, "R5.6")
