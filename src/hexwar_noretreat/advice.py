"""Hints for bots."""

from collections.abc import Iterable

from hexwar.engine import Action, Advice, Might, verbs
from hexwar.grid import Hex, HexSet
from hexwar_noretreat.base.cards import DISCARD, SPEND, Order
from hexwar_noretreat.base.declaration import CombatCard
from hexwar_noretreat.base.deployment import INVADE, Beach
from hexwar_noretreat.base.events import PLAY, event_of
from hexwar_noretreat.base.organization import APPOINT, DETACH
from hexwar_noretreat.base.strategic import OFFENSIVE
from hexwar_noretreat.base.supply import LIFT, Ports
from hexwar_noretreat.base.tables import Effect
from hexwar_noretreat.base.units import ALLIED, GERMAN, NoRetreatUnit
from hexwar_noretreat.playbook.scenario import CORSICA
from hexwar_noretreat.playbook.state import NoRetreatState

_CARDS = {Effect.OPERATION: 4, Effect.POINTS: 3, Effect.SHIFT: 2}
_LEFT_BEHIND = 8


class NoRetreatAdvice(Advice):
    """Play the cards, keep an offensive going, and move the ports up behind the front."""

    def might(self, state: NoRetreatState, unit: NoRetreatUnit) -> Might:
        return Might(unit.strength if unit.counter.movement else 0, unit.strength)

    def held(self, state: NoRetreatState, side: str) -> HexSet:
        allied = state.board.grid.set(state.allied_control)
        return allied if side == ALLIED else ~allied

    def merit(self, state: NoRetreatState, action: Action) -> float | None:
        (verb, target), step = action, state.step
        if verb in (PLAY, DISCARD) and isinstance(step, Order) and not isinstance(step, CombatCard):
            worth = _CARDS.get(event_of(state, step.command, target).effect, 1)
            return worth if verb == PLAY else 1 / worth
        if verb == verbs.PLACE and isinstance(step, Beach):
            covered = target in state.air_cover()
            return covered + 1 / (1 + _distance(state, target, _unconquered(state)))
        if verb == verbs.PLACE and isinstance(step, Ports):
            return _LEFT_BEHIND - _distance(state, target, state.occupied(GERMAN))
        if verb == LIFT:
            return _distance(state, target, state.occupied(ALLIED)) - _LEFT_BEHIND
        if verb == INVADE and target != CORSICA:
            beaches = state.board.hexes("beach") & state.board.hexes(target) & state.air_cover()
            return len(beaches & _unconquered(state).within(2))
        if action == verbs.CHOOSE(OFFENSIVE):
            return 1.5
        return {SPEND: 2, DETACH: -1, APPOINT: -1, INVADE: -1}.get(verb)


def _unconquered(state: NoRetreatState) -> HexSet:
    return state.board.grid.set(state.objectives(ALLIED)) - state.allied_control


def _distance(state: NoRetreatState, hex: Hex, others: Iterable[Hex]) -> int:
    return min((state.board.grid.distance(hex, other) for other in others), default=0)
