"""Axis emergency supply (15.4)."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Verb
from hexwar.engine.verbs import DONE
from hexwar.pieces import ids, names
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_kasserine.combat import artillery, eligibility
from hexwar_kasserine.combat.battle import in_hand
from hexwar_kasserine.logistics import supply
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import AXIS, KasserineUnit
from hexwar_kasserine.movement import zones

DEPLETE = Verb("deplete", "unit", label="Deplete {} for emergency supply")
"""Use an Axis headquarters as a supply source."""


@frozen
class TurnRelief(Decision[KasserineFields]):
    """The Axis may deplete headquarters, each of which then supplies all who can reach it.

    This is the choice in the supply status phase.
    """

    rule = "15.4.1"
    prompt = "deplete a headquarters for emergency supply, or be done"
    role = Role.OTHER
    labels = FrozenMap({"done": "Deplete no more headquarters"})
    side = AXIS

    def needy(self, state: KasserineFields) -> list[KasserineUnit]:
        """The Axis units whose supply is being judged, and found wanting."""
        return [unit for unit in state.units.on_map(AXIS) if unit.out_of_supply]

    def relieve(
        self, state: KasserineFields, hq: KasserineUnit, units: Sequence[KasserineUnit]
    ) -> KasserineFields:
        """Count some units as supplied by a headquarters."""
        return state.update(*units, out_of_supply=False, exhausted=False)

    def unfinished(self, state: KasserineFields) -> Refusal | None:
        """Why the Axis may not do without another headquarters."""
        return None

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        staffs = zones.headquarters(state, AXIS)
        yield DEPLETE.units(state, staffs, self._deplete, unless=self._cannot_serve)
        yield DONE.alone(refusal=self.unfinished(state))

    def _served(self, state: KasserineFields, hq: KasserineUnit) -> list[KasserineUnit]:
        return [unit for unit in self.needy(state) if unit.hex in supply.emergency(state, hq)]

    def _cannot_serve(self, state: KasserineFields, hq: KasserineUnit) -> Refusal | None:
        if refusal := eligibility.cannot_deplete(hq):
            return refusal
        if not self._served(state, hq):
            return Refusal(self.rule, f"no unit that lacks supply has a line to {hq.id}")
        return None

    def _deplete(self, state: KasserineFields, hq: KasserineUnit) -> KasserineFields:
        served = self._served(state, hq)
        state = self.relieve(state, hq, served).update(hq, depleted=True).push(self)
        return state.log("15.4.2", f"{hq.id} is depleted to supply {names(served)}")


@frozen
class CombatRelief(TurnRelief):
    """The same choice, for one combat."""

    role = Role.COMBAT

    def needy(self, state: KasserineFields) -> list[KasserineUnit]:
        battle = in_hand(state)
        own = battle.declared if state.side == AXIS else battle.defenders
        guns = [  # 10.2.4. Those without a marker here count too, lest the question betray it.
            gun
            for gun in artillery.batteries(state, AXIS)
            if gun not in own
            and not artillery.silent(gun)
            and artillery.in_range(state, gun, *battle.hexes)
        ]
        return [unit for unit in (*own, *guns) if not battle.supplied(unit)]

    def relieve(
        self, state: KasserineFields, hq: KasserineUnit, units: Sequence[KasserineUnit]
    ) -> KasserineFields:
        combat = state.combat
        return state.amend(relieved=combat.relieved + ids(units), depots=(*combat.depots, hq.id))

    def unfinished(self, state: KasserineFields) -> Refusal | None:
        battle = in_hand(state)
        if set(state.pledged).isdisjoint(ids(battle.declared)) or not eligibility.objection(battle):
            return None
        best = eligibility.at_best(state, state.combat.attack, state.side)
        if all(map(battle.supplied, state.units.each(best.combat.relieved))):
            return None
        return Refusal("12.3.1", "the attack was declared on the strength of emergency supply")
