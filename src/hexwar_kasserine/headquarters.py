"""Rebuilding a headquarters (15.3), and Axis emergency supply (15.4)."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, Roll, Verb
from hexwar.engine.verbs import DONE, PASS, SELECT
from hexwar.pieces import DUE, ELIMINATED, WITHDRAWN, ids, names
from hexwar.rules import Refusal
from hexwar_kasserine import artillery, eligibility, supply, zones
from hexwar_kasserine.battle import Battle
from hexwar_kasserine.units import AXIS, KasserineUnit

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState

DEPLETE = Verb("deplete", "unit")
"""Use an Axis headquarters as a supply source."""


@frozen
class ScheduleReturn(Roll["KasserineState"]):
    """A lost headquarters rolls for the turns until it is back."""

    rule = "15.3.1"
    prompt = "roll for a headquarters' return"

    hq: str

    def rolled(self, state: KasserineState, roll: int) -> KasserineState:
        turn = state.turn + roll
        return state.update(self.hq, arrives=turn).log(
            self.rule, f"{self.hq} returns on turn {turn}"
        )


@frozen
class Rebuild(Decision["KasserineState"]):
    """A headquarters returns with a unit of its formation, or waits. With none left it is lost."""

    rule = "15.3.2"
    prompt = "select the unit with which a headquarters returns, or pass"

    hq: str

    def player(self, state: KasserineState) -> str:
        return state.unit(self.hq).side

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        hq = state.unit(self.hq)
        hosts = [
            unit
            for unit in state.units.of(hq.side)
            if unit.counter.formation == hq.counter.formation
            and unit.counter.fights
            and unit.box not in (ELIMINATED, WITHDRAWN)
        ]
        yield SELECT.units(state, hosts, self._join)
        if hosts:
            yield PASS.alone()  # 5.2.2
        else:
            text = f"{hq.id} has no formation left to return to"
            yield PASS.alone(lambda state: state.update(hq, arrives=0).log(self.rule, text))

    def _join(self, state: KasserineState, host: KasserineUnit) -> KasserineState:
        arrives, entry = (host.arrives, host.entry) if host.box == DUE else (0, "")
        fresh = host.hex is not None  # 5.2.3
        state = state.put(host.place, self.hq, arrives=arrives, entry=entry, fresh=fresh)
        return state.log(self.rule, f"{self.hq} is rebuilt with {host.id}")


@frozen
class _Relief(Decision["KasserineState"]):
    """The Axis may deplete headquarters, each of which then supplies all who can reach it."""

    rule = "15.4.1"
    prompt = "deplete a headquarters for emergency supply, or be done"
    side = AXIS

    @abstractmethod
    def needy(self, state: KasserineState) -> list[KasserineUnit]:
        """The Axis units whose supply is being judged, and found wanting."""

    @abstractmethod
    def relieve(
        self, state: KasserineState, hq: KasserineUnit, units: Sequence[KasserineUnit]
    ) -> KasserineState:
        """Count some units as supplied by a headquarters."""

    def unfinished(self, state: KasserineState) -> Refusal | None:
        """Why the Axis may not do without another headquarters."""
        return None

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        yield DEPLETE.units(state, zones.headquarters(state, AXIS), self._deplete, unless=self._dry)
        yield DONE.alone(refusal=self.unfinished(state))

    def _served(self, state: KasserineState, hq: KasserineUnit) -> list[KasserineUnit]:
        return [unit for unit in self.needy(state) if unit.hex in supply.emergency(state, hq)]

    def _dry(self, state: KasserineState, hq: KasserineUnit) -> Refusal | None:
        if refusal := eligibility.cannot_deplete(hq):
            return refusal
        if not self._served(state, hq):
            return Refusal(self.rule, f"no unit that lacks supply has a line to {hq.id}")
        return None

    def _deplete(self, state: KasserineState, hq: KasserineUnit) -> KasserineState:
        served = self._served(state, hq)
        state = self.relieve(state, hq, served).update(hq, depleted=True).push(self)
        return state.log("15.4.2", f"{hq.id} is depleted to supply {names(served)}")


@frozen
class TurnRelief(_Relief):
    """Emergency supply in the supply status phase."""

    def needy(self, state: KasserineState) -> list[KasserineUnit]:
        return [unit for unit in state.units.on_map(AXIS) if unit.out_of_supply]

    def relieve(
        self, state: KasserineState, hq: KasserineUnit, units: Sequence[KasserineUnit]
    ) -> KasserineState:
        return state.update(*units, out_of_supply=False, exhausted=False)


@frozen
class CombatRelief(_Relief):
    """Emergency supply for one combat."""

    def needy(self, state: KasserineState) -> list[KasserineUnit]:
        battle = Battle(state, state.combat, state.side)
        own = battle.declared if state.side == AXIS else battle.defenders
        guns = [  # 10.2.4. Those without a marker here count too, lest the question betray it.
            gun
            for gun in artillery.batteries(state, AXIS)
            if gun not in own
            and not artillery.silent(gun)
            and any(artillery.in_range(state, gun, hex) for hex in battle.hexes)
        ]
        return [unit for unit in (*own, *guns) if not battle.supplied(unit)]

    def relieve(
        self, state: KasserineState, hq: KasserineUnit, units: Sequence[KasserineUnit]
    ) -> KasserineState:
        combat = state.combat
        relieved, depots = combat.relieved + ids(units), (*combat.depots, hq.id)
        return state.replace(combat=evolve(combat, relieved=relieved, depots=depots))

    def unfinished(self, state: KasserineState) -> Refusal | None:
        battle = Battle(state, state.combat, state.side)
        if set(state.pledged).isdisjoint(ids(battle.declared)) or not eligibility.objection(battle):
            return None
        best = eligibility.at_best(state, state.combat.attack, state.side)
        if all(map(battle.supplied, state.units.each(best.combat.relieved))):
            return None
        return Refusal("12.3.1", "the attack was declared on the strength of emergency supply")
