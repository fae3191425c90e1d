"""The invasion combat phase of turn 1 (24.2)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import CheckStacks, Decision, Offer, Roll
from hexwar.engine.verbs import ATTACK
from hexwar.grid import Hex
from hexwar.pieces import names
from hexwar_salerno.advance import Pursuit
from hexwar_salerno.advance_paths import Advance
from hexwar_salerno.combat import EndCombat
from hexwar_salerno.control import relocate
from hexwar_salerno.losses import pick_loss
from hexwar_salerno.units import GERMAN, OFFSHORE, Kind, SalernoUnit

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState


def _waves(state: SalernoState) -> dict[Hex, list[SalernoUnit]]:
    """The units that wait off each open beach."""
    waves: dict[Hex, list[SalernoUnit]] = {}
    for unit in state.units.at(OFFSHORE):
        beach = state.board.beaches.get(unit.counter.entry.casefold())
        if beach and beach not in state.occupied(GERMAN):
            waves.setdefault(beach, []).append(unit)
    return waves


def invading(state: SalernoState) -> bool:
    """Whether an assault wave has yet to land."""
    return state.turn == 1 and bool(_waves(state))


def begin_invasion(state: SalernoState) -> SalernoState:
    """Begin the landings."""
    return state.push(PickBeach(), EndCombat(), CheckStacks("4.4"))


@frozen
class PickBeach(Decision["SalernoState"]):
    """The Allies pick the next beach."""

    rule = "24.2.1"
    prompt = "attack a beach"

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        yield ATTACK.among(state, _waves(state), self._storm)

    def _storm(self, state: SalernoState, beach: Hex) -> SalernoState:
        return state.push(InvasionRoll(beach), *[self] * (len(_waves(state)) > 1))


@frozen
class InvasionRoll(Roll["SalernoState"]):
    """The roll on the invasion table."""

    rule = "24.2.2"
    prompt = "roll for a landing"

    beach: Hex

    def rolled(self, state: SalernoState, roll: int) -> SalernoState:
        wave = _waves(state)[self.beach]
        if all(unit.kind is Kind.COMMANDO for unit in wave):
            column = "commandos"
        else:
            column = "Uncle" if state.board.beaches.get("uncle") == self.beach else "other"
        hexes, _, loss = state.game.charts.invasion.rolled(roll, column).partition(" ")
        state = relocate(state, wave, (OFFSHORE, self.beach))
        state = state.log("24.2.3", f"{names(wave)} lands at {self.beach}")
        troops = [unit for unit in wave if unit.kind is not Kind.BEACHHEAD]
        if int(hexes) > 1:
            ids = tuple(unit.id for unit in troops)
            state = state.push(Pursuit(Advance(ids, self.beach, int(hexes), used=1, turned=False)))
        return pick_loss(state, state.side, troops) if loss else state
