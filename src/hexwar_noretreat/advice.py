"""Hints for bots."""

from collections.abc import Iterable

from hexwar.engine import Action, Advice, Might, verbs
from hexwar.grid import Hex, HexSet
from hexwar_noretreat.base.cards import DISCARD, SPEND, Order
from hexwar_noretreat.base.declaration import COUNTERBLOW, CombatCard
from hexwar_noretreat.base.deployment import INVADE, Beach
from hexwar_noretreat.base.events import PLAY, event_of
from hexwar_noretreat.base.organization import APPOINT, DETACH, IMPROVE
from hexwar_noretreat.base.strategic import OFFENSIVE
from hexwar_noretreat.base.supply import LIFT, Ports
from hexwar_noretreat.base.tables import Effect
from hexwar_noretreat.base.units import ALLIED, GERMAN, NoRetreatUnit
from hexwar_noretreat.playbook.scenario import CORSICA
from hexwar_noretreat.playbook.state import NoRetreatState

_CARDS = {Effect.OPERATION: 4, Effect.POINTS: 3, Effect.SHIFT: 2}
_HABITS: dict[str, float] = {SPEND: 2, DETACH: -1, APPOINT: -1, INVADE: -1}
_FORWARD_MARKERS = 4


class NoRetreatAdvice(Advice):
    """Play the cards, keep an offensive going, and move the ports up behind the front."""

    def might(self, state: NoRetreatState, unit: NoRetreatUnit) -> Might:
        return Might(unit.strength if unit.counter.movement else 0, unit.strength)

    def held(self, state: NoRetreatState, side: str) -> HexSet:
        allied = state.board.grid.set(state.allied_control)
        return allied if side == ALLIED else ~allied

    def merit(self, state: NoRetreatState, action: Action) -> float | None:
        (verb, target), step = action, state.step
        if verb in (PLAY, DISCARD, COUNTERBLOW, IMPROVE) and isinstance(step, Order):
            return _card_merit(state, step, action)
        if verb == verbs.PLACE and isinstance(step, Beach):
            covered = target in state.air_cover()
            return covered + 1 / (1 + _distance(state, target, _unconquered(state)))
        if verb == verbs.PLACE and isinstance(step, Ports):
            ahead = _markers_ahead(state, target)
            return 1 / (1 + ahead) if ahead < _FORWARD_MARKERS else -1
        if verb == LIFT:
            return 1 if _markers_ahead(state, target) > _FORWARD_MARKERS else -1
        if verb == INVADE and target != CORSICA:
            beaches = state.board.hexes("beach") & state.board.hexes(target) & state.air_cover()
            return len(beaches & _unconquered(state).within(2))
        if action == verbs.CHOOSE(OFFENSIVE):
            return 3.5
        return _HABITS.get(verb)


def _card_merit(state: NoRetreatState, step: Order[NoRetreatState], action: Action) -> float | None:
    """The Allies keep the cards that begin an offensive, and the one that prolongs it."""
    verb, command = action.verb, step.command
    effect = event_of(state, command, action.target).effect if verb in (PLAY, DISCARD) else None
    worth = _CARDS.get(effect, 1) if effect else 0
    if verb == DISCARD:
        return 1 / worth
    kept = 1 if state.week else state.figure("offensive cost") + 1
    free = effect is Effect.OPERATION or (verb == IMPROVE and state.purse(command) > 1)
    if command != GERMAN and not free and len(state.hand(command)) <= kept:
        return -1
    return worth if verb == PLAY and not isinstance(step, CombatCard) else None


def _markers_ahead(state: NoRetreatState, hex: Hex) -> int:
    """How many supply sources lie nearer the Germans than a hex does."""
    germans = state.occupied(GERMAN)
    own = _distance(state, hex, germans)
    return sum(_distance(state, source, germans) < own for source in state.allied_sources())


def _unconquered(state: NoRetreatState) -> HexSet:
    return state.board.grid.set(state.objectives(ALLIED)) - state.allied_control


def _distance(state: NoRetreatState, hex: Hex, others: Iterable[Hex]) -> int:
    return min((state.board.grid.distance(hex, other) for other in others), default=0)
