"""The return of a lost headquarters (15.3)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Roll
from hexwar.engine.verbs import PASS, SELECT
from hexwar.pieces import DUE, ELIMINATED, WITHDRAWN
from hexwar.values import FrozenMap
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import KasserineUnit


@frozen
class ScheduleReturn(Roll[KasserineFields]):
    """A lost headquarters rolls for the turns until it is back."""

    rule = "15.3.1"
    prompt = "roll for a headquarters' return"

    hq: str

    def rolled(self, state: KasserineFields, roll: int) -> KasserineFields:
        turn = state.turn + roll
        return state.update(self.hq, arrives=turn).log(
            self.rule, f"{self.hq} returns on turn {turn}"
        )


@frozen
class Rebuild(Decision[KasserineFields]):
    """A headquarters returns with a unit of its formation, or waits. With none left it is lost."""

    rule = "15.3.2"
    prompt = "select the unit with which a headquarters returns, or pass"
    role = Role.OTHER
    labels = FrozenMap({"select": "Return {units} beside {}", "pass": "Leave {units} off the map"})

    hq: str

    def player(self, state: KasserineFields) -> str:
        return state.unit(self.hq).side

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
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

    def in_hand(self, state: KasserineFields) -> Iterable[str]:
        return (self.hq,)

    def _join(self, state: KasserineFields, host: KasserineUnit) -> KasserineFields:
        arrives, entry = (host.arrives, host.entry) if host.box == DUE else (0, "")
        fresh = host.hex is not None  # 5.2.3
        state = state.put(host.place, self.hq, arrives=arrives, entry=entry, fresh=fresh)
        return state.log_placed(self.rule, f"{self.hq} is rebuilt with {host.id}", self.hq)
