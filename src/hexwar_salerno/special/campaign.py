"""The campaign's own rules: the 16th Panzer Division, and the Eighth Army (S2.2, S2.3)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Step, Verb, facts
from hexwar.engine.verbs import ELIMINATE
from hexwar.rules import Refusal
from hexwar_salerno.logistics.supply import in_supply
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, GERMAN, LOST, OUT_OF_PLAY, SalernoUnit
from hexwar_salerno.movement.control import EIGHTH_ARMY_TURN, capture

WITHDRAW = Verb("withdraw", "unit", label="Withdraw {} from the game")
"""Take a unit out of the game (S2.2)."""
ABANDON = Verb("abandon", label="Abandon the Eighth Army's sector")
"""Give up the Eighth Army's sector (S2.3.7)."""

_WITHDRAWAL_TURN = 14
_WITHDRAWAL_STRENGTH = 12
_ABANDONMENT_TURN = 16


def _in_the_division(state: SalernoFields, unit: SalernoUnit) -> bool:
    return unit.counter.formation == state.game.special.withdrawn_formation


def guns_recalled(state: SalernoFields, unit: SalernoUnit) -> bool:
    """S2.2: whether this is the division's artillery, and its time in the game is over."""
    return unit.counter.asu and _in_the_division(state, unit) and state.turn >= _WITHDRAWAL_TURN


def withdraw_panzers(state: SalernoFields) -> SalernoFields:
    """S2.2: on its turn, take out the division's artillery, and ask for the rest."""
    if state.turn != _WITHDRAWAL_TURN:
        return state
    for unit in state.units.of(GERMAN):
        if guns_recalled(state, unit) and unit.box not in LOST:
            state = state.withdraw(unit, "S2.2")
    return Withdraw(_WITHDRAWAL_STRENGTH).if_needed(state)


@frozen
class Withdraw(Decision[SalernoFields]):
    """The Germans still `owe` this much defense strength."""

    rule = "S2.2"
    prompt = "withdraw a unit in supply, from the 16th Panzer Division first"
    role = Role.OTHER

    owe: int

    def if_needed(self, state: SalernoFields) -> SalernoFields:
        """Push this step, unless nothing is owed or nothing can pay."""
        return state.push(self) if self.owe > 0 and self._candidates(state) else state

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield WITHDRAW.units(state, self._candidates(state), self._pay)

    def _candidates(self, state: SalernoFields) -> list[SalernoUnit]:
        able = [
            unit
            for unit in state.units.of(GERMAN)
            if unit.box not in OUT_OF_PLAY and unit.values.defense and in_supply(state, unit)
        ]
        return [unit for unit in able if _in_the_division(state, unit)] or able

    def _pay(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        rest = Withdraw(self.owe - unit.values.defense)
        return rest.if_needed(state.withdraw(unit, self.rule))


def eighth_army_arrives(state: SalernoFields) -> SalernoFields:
    """21.2.1: on its turn, the southern entry areas pass to the Allies."""
    for area in state.board.southern_areas if state.turn == EIGHTH_ARMY_TURN else ():
        state = capture(state, area)
    return state


def _over_the_line(state: SalernoFields) -> list[SalernoUnit]:
    return [
        unit
        for unit in state.units.of(ALLIED)
        if unit.counter.eighth_army
        and (
            unit.hex not in state.board.sector
            if unit.hex
            else unit.box in state.board.northern_areas
        )
    ]


def enforce_boundary(state: SalernoFields) -> SalernoFields:
    """S2.3.3: only one unit of the Eighth Army may end its move beyond the army boundary."""
    return state.push(CrossedBoundary()) if len(_over_the_line(state)) > 1 else state


@frozen
class CrossedBoundary(Decision[SalernoFields]):
    """The Allies pick a unit that is lost for crossing the boundary."""

    rule = "S2.3.3"
    prompt = "eliminate an Eighth Army unit beyond the boundary"
    role = Role.OTHER

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield ELIMINATE.units(state, _over_the_line(state), self._eliminate)

    def _eliminate(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        return enforce_boundary(state.eliminate(unit, self.rule, "it is beyond the army boundary"))


def abandonment_offer(state: SalernoFields, then: Step[SalernoFields]) -> Offer:
    """Offer the Germans to give up the Eighth Army's sector, and return to a step."""
    allowed = (
        state.side == GERMAN and state.turn >= _ABANDONMENT_TURN and not state.sector_abandoned
    )
    refusal = Refusal("S2.3.7", f"the Germans may do that once, from turn {_ABANDONMENT_TURN} on")
    return ABANDON.alone(lambda s: _abandon(s).push(then), refusal=None if allowed else refusal)


def _abandon(state: SalernoFields) -> SalernoFields:
    board = state.board
    gained = facts.control(ALLIED, (board.sector & board.objectives) - state.controlled(ALLIED))
    state = state.log("S2.3.7", "the Germans give up the Eighth Army's sector", gained)
    for unit in state.units:
        if unit.counter.eighth_army:
            state = state.withdraw(unit, "S2.3.7")
        elif unit.side == GERMAN and unit.hex in board.sector:
            state = state.eliminate(unit, "S2.3.7", "it is left behind")
    for area in board.eastern_areas:
        state = capture(state, area)
    held = state.allied_control.union(board.sector & board.objectives)
    return state.replace(sector_abandoned=True, allied_control=held)
