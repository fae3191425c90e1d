"""Hints for bots."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwar.engine import Action, Advice, Blow, Line, Might, verbs
from hexwar.engine.verbs import DETACH, FORTIFY
from hexwar.grid import Hex, HexSet
from hexwar.procedures import per_position
from hexwar_noretreat.base.combat.declaration import COUNTERBLOW
from hexwar_noretreat.base.combat.proposal import CombatCard
from hexwar_noretreat.base.logistics.deployment import INVADE, Beach, Deploy, Deployment
from hexwar_noretreat.base.logistics.organization import APPOINT, IMPROVE
from hexwar_noretreat.base.logistics.supply_phase import LIFT, Ports
from hexwar_noretreat.base.model import places
from hexwar_noretreat.base.model.card_events import event_of
from hexwar_noretreat.base.model.charts import Effect
from hexwar_noretreat.base.model.decisions import Order
from hexwar_noretreat.base.model.key import MAINLAND, SHEETS
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.model.tables import USUAL_RETREAT
from hexwar_noretreat.base.model.units import RESERVE, NoRetreatUnit
from hexwar_noretreat.base.movement.moving import MovementPhase, Moving
from hexwar_noretreat.base.special.cards import DISCARD, SPEND
from hexwar_noretreat.base.special.events import PLAY
from hexwar_noretreat.base.special.strategic import OFFENSIVE, week_cost
from hexwar_noretreat.playbook.scenario import CORSICA, NoRetreatScenario
from hexwar_noretreat.playbook.setup import Place
from hexwar_noretreat.playbook.state import NoRetreatState
from hexwar_noretreat.playbook.victory import german_line

_CARDS = {Effect.OPERATION: 4, Effect.POINTS: 3, Effect.SHIFT: 2}
_HABITS: dict[str, float] = {SPEND: 2, DETACH: -1, APPOINT: -1, INVADE: -1}
_FORWARD_MARKERS = 4
_SPARE_CARDS = 2
_GUARD_RANGE = 6
_LONG_MARCH = 14
_FULL_RESERVE = 8
_STACK = 1.5  # The units in a usual stack.


class _Post(NamedTuple):
    """Some hexes, and how far from one of them their guard may stand."""

    hexes: HexSet
    radius: int


_GOALS = {
    "campaign": "After turn {0.last_turn} the Allies need the advantage, and a total above the "
    "high-water mark. Sudden death can end the game sooner.",
    "short": "Whoever holds Rome after turn {0.last_turn} wins, the Germans only if their line has "
    "no gap. Sudden death can end the game sooner.",
    "husky": "The Allies need an early armistice, or else ground troops beyond Malta's air cover "
    "after turn {0.last_turn}.",
    "north": "After turn {0.last_turn} the Allies need {0.winning_total} points and the advantage, "
    "or {0.winning_towns} northern towns. A gap in the German line gives them a draw.",
}


class NoRetreatAdvice(Advice):
    """Play the cards, keep an offensive going, move the ports up, and hold the German line."""

    def goal(self, scenario: NoRetreatScenario) -> str:
        return _GOALS[scenario.victory].format(scenario)

    def might(self, state: NoRetreatState, unit: NoRetreatUnit) -> Might:
        return Might(unit.strength if unit.counter.move else 0, unit.strength)

    def held(self, state: NoRetreatState, side: str) -> HexSet:
        allied = state.board.grid.set(state.allied_control)
        return allied if side == ALLIED else ~allied

    def merit(self, state: NoRetreatState, action: Action) -> float | None:
        (verb, target), step = action, state.step
        if verb in (PLAY, DISCARD, COUNTERBLOW, IMPROVE) and isinstance(step, Order):
            return _card_merit(state, step, action)
        if verb == verbs.MOVE and isinstance(step, Moving):
            return _place_merit(state, state.unit(step.units[0]), target)
        if verb == verbs.PLACE and isinstance(step, Deploy | Place):
            return _place_merit(state, state.unit(step.unit), target)
        if verb == verbs.SELECT and isinstance(step, Deployment):
            return 1 if _left_behind(state, state.unit(target)) else None
        if verb == verbs.SELECT and isinstance(step, MovementPhase):
            return -1 if _holds_the_line(state, state.unit(target)) else None
        if verb == FORTIFY:
            return 1 if target in state.objectives(GERMAN) or target in state.zoc(ALLIED) else -1
        if verb == verbs.PLACE and isinstance(step, Beach):
            covered = target in state.air_cover()
            return covered + 1 / (1 + _distance(target, _unconquered(state)))
        if verb == verbs.PLACE and isinstance(step, Ports):
            ahead = _markers_ahead(state, target)
            return 1 / (1 + ahead) if ahead < _FORWARD_MARKERS else -1
        if verb == LIFT:
            return 1 if _markers_ahead(state, target) > _FORWARD_MARKERS else -1
        if verb == INVADE and target != CORSICA:
            return _invasion_merit(state, target)
        if action == verbs.CHOOSE(OFFENSIVE):
            return 3.5
        return _HABITS.get(verb)

    def planned_merit(self, state: NoRetreatState, action: Action) -> float | None:
        """In the last turn the Germans leave their posts, to close the line."""
        moving = isinstance(state.step, Moving | MovementPhase) and state.side == GERMAN
        if moving and state.turn == state.rules.last_turn and self.line(state, GERMAN):
            return None
        return self.merit(state, action)

    def blow(self, state: NoRetreatState, code: str) -> Blow:
        _, defender = effects = state.game.charts.results.effects(code)
        suffers, inflicts = (e.losses + _STACK * (e.each + e.eliminated) for e in effects)
        return Blow(defender.retreats or USUAL_RETREAT in defender.extras, inflicts, suffers)

    def line(self, state: NoRetreatState, side: str) -> Line | None:
        wanted = side == GERMAN and state.rules.victory in ("short", "north")
        return german_line(state) if wanted else None

    def turns_left(self, state: NoRetreatState) -> float:
        """Each week that an offensive may yet last is nearly as good as a turn (R18.1)."""
        weeks = state.last_week() - state.week if state.week else 0
        return super().turns_left(state) + weeks / 2


def _card_merit(state: NoRetreatState, step: Order[NoRetreatState], action: Action) -> float | None:
    """The Allies keep the cards that begin an offensive, and those that prolong it."""
    verb, command = action.verb, step.command
    effect = event_of(state, command, action.target).effect if verb in (PLAY, DISCARD) else None
    worth = _CARDS.get(effect, 1) if effect else 0
    if verb == DISCARD:
        return 1 / worth
    kept = week_cost(state) + _SPARE_CARDS if state.week else state.figure("offensive cost") + 1
    if state.week == state.last_week():
        kept = 0
    free = effect in (Effect.OPERATION, Effect.POINTS, Effect.DRAW) or (
        verb == IMPROVE and state.purse(command) > 1
    )
    if command != GERMAN and not free and len(state.hand(command)) <= kept:
        return -1
    return worth if verb == PLAY and not isinstance(step, CombatCard) else None


def _invasion_merit(state: NoRetreatState, sheet: str) -> float:
    """The covered beaches near objectives; but first, the mainland's airfields further south."""
    board = state.board
    further_south = board.hexes(*SHEETS[: SHEETS.index(sheet)]) & board.hexes(*MAINLAND)
    if further_south & board.hexes("airfield") & state.towns(GERMAN):
        return -1
    beaches = board.hexes("beach") & board.hexes(sheet) & state.air_cover()
    return len(beaches & _unconquered(state).within(2))


def _place_merit(state: NoRetreatState, unit: NoRetreatUnit, place: str) -> float | None:
    """The Allies begin afloat. A German unit returns to its post, and stays near it."""
    if unit.side == ALLIED:
        return 1 if place == RESERVE and not unit.hex else None
    if unit.local or place not in state.board.grid:
        return None
    posts, radius = _post(state, unit)
    near = places.around(posts, radius)
    if unit.hex and posts and unit.hex not in near:
        return 1 / (1 + _distance(place, posts)) if state.has_room(place, unit) else -1
    return None if place in near or not posts else -1


@per_position
def _post(state: NoRetreatState, unit: NoRetreatUnit) -> _Post:
    """What a German unit guards: a key place if it is needed there, and else any objective."""
    board, towns = state.board, state.towns(GERMAN)
    objectives = towns & board.hexes("objective")
    if state.rules.victory == "husky":
        strait = board.crossings("strait").leading_to(board.land) & towns
        far_shore = () if state.opening and strait & objectives else (strait - objectives,) * 2
        keys = tuple(_Post(shore, 0) for shore in (strait & objectives, *far_shore))
    else:
        rome = _Post(towns & board.hexes("rome"), 1)
        gate = [hex for hex in objectives if board[hex].name in state.game.charts.strongholds]
        keys = (rome, rome, _Post(towns & gate, 0))
    return state.units.derived(GERMAN, _guards, keys).get(unit.id, _Post(objectives, _GUARD_RANGE))


def _guards(units: list[NoRetreatUnit], posts: Iterable[_Post]) -> dict[str, _Post]:
    """Each post in turn takes the nearest division that has none."""
    guards: dict[str, _Post] = {}
    for post in posts:
        free = [unit for unit in units if unit.hex and unit.regular and unit.id not in guards]
        if free and post.hexes:
            away = {unit.id: _distance(unit.place, post.hexes) for unit in free}
            guards[min(away, key=away.__getitem__)] = post
    return guards


def _holds_the_line(state: NoRetreatState, unit: NoRetreatUnit) -> bool:
    """Whether this is the first German unit of a supplied stack that faces the enemy."""
    if unit.side == ALLIED or unit.out_of_supply or unit.hex not in state.zoc(ALLIED):
        return False
    return unit == state.units.at(unit.place)[0] and unit.hex in places.around(*_post(state, unit))


def _left_behind(state: NoRetreatState, unit: NoRetreatUnit) -> bool:
    """Whether an Allied unit would reach the fighting sooner by way of the reserve."""
    waiting = sum(other.side == ALLIED for other in state.units.at(RESERVE))
    if unit.side == GERMAN or not unit.hex or waiting >= _FULL_RESERVE:
        return False
    return _distance(unit.hex, _unconquered(state) | state.occupied(GERMAN)) > _LONG_MARCH


def _markers_ahead(state: NoRetreatState, hex: Hex) -> int:
    """How many supply sources lie nearer the Germans than a hex does."""
    germans = state.occupied(GERMAN)
    own = _distance(hex, germans)
    return sum(_distance(source, germans) < own for source in state.allied_sources())


def _unconquered(state: NoRetreatState) -> HexSet:
    return state.board.grid.set(state.objectives(ALLIED)) - state.allied_control


def _distance(hex: Hex, others: HexSet) -> int:
    return min((others.grid.distance(hex, other) for other in others), default=0)
