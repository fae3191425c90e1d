"""The invasion combat phase of turn 1 (24.2)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Roll, facts
from hexwar.engine.verbs import ATTACK
from hexwar.grid import Hex
from hexwar.pieces import ids, names
from hexwar.procedures import IfNeeded, Then
from hexwar.values import FrozenMap
from hexwar_salerno.combat.advance import Pursuit
from hexwar_salerno.combat.advance_paths import Advance
from hexwar_salerno.combat.losses import pick_loss
from hexwar_salerno.combat.phase import end_combat
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import GERMAN, OFFSHORE, Kind, SalernoUnit
from hexwar_salerno.movement.control import enter


def _waves(state: SalernoFields) -> dict[Hex, list[SalernoUnit]]:
    """The units that wait off each open beach."""
    waves: dict[Hex, list[SalernoUnit]] = {}
    for unit in state.units.at(OFFSHORE):
        beach = state.board.beaches.get(unit.counter.entry.casefold())
        if beach and beach not in state.occupied(GERMAN):
            waves.setdefault(beach, []).append(unit)
    return waves


def invading(state: SalernoFields) -> bool:
    """Whether an assault wave has yet to land."""
    return state.turn == 1 and bool(_waves(state))


def begin_invasion(state: SalernoFields) -> SalernoFields:
    """Begin the landings."""
    return state.push(PickBeach(), Then(end_combat))


@frozen
class PickBeach(Decision[SalernoFields]):
    """The Allies pick the next beach."""

    rule = "24.2.1"
    prompt = "attack a beach"
    role = Role.PHASE
    labels = FrozenMap({"attack": "Storm the beach at {}"})

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield ATTACK.among(state, _waves(state), self._storm)

    def _storm(self, state: SalernoFields, beach: Hex) -> SalernoFields:
        return state.push(InvasionRoll(beach), *[self] * (len(_waves(state)) > 1))


@frozen
class InvasionRoll(Roll[SalernoFields]):
    """The roll on the invasion table, in which a beach may have a column of its own."""

    rule = "24.2.2"
    prompt = "roll for a landing"

    beach: Hex

    def rolled(self, state: SalernoFields, roll: int) -> SalernoFields:
        wave, chart = _waves(state)[self.beach], state.game.charts.invasion
        if all(unit.kind is Kind.COMMANDO for unit in wave):
            column = "commandos"
        else:
            columns, beaches = state.game.invasion_columns, state.board.beaches
            own = (c for name, c in columns.items() if beaches.get(name.casefold()) == self.beach)
            column = next(own, "other")
        hexes, _, loss = chart.rolled(roll, column).partition(" ")
        text, landing = f"{names(wave)} lands at {self.beach}", facts.place(wave, self.beach)
        state = enter(state, wave, (OFFSHORE, self.beach), "24.2.3", text, landing)
        troops = [unit for unit in wave if unit.kind is not Kind.BEACHHEAD]
        if int(hexes) > 1:
            advance = Advance(self.beach, int(hexes), used=1, turned=False)
            state = state.push(IfNeeded(Pursuit(ids(troops), advance)))
        return pick_loss(state, state.side, troops) if loss else state
