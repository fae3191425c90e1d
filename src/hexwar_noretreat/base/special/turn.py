"""The game turn event and checks phases (R6, R7)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Offer, verbs
from hexwar.pieces import DUE
from hexwar.values import FrozenMap
from hexwar_noretreat.base.model.decisions import Order
from hexwar_noretreat.base.model.key import CENTRAL, NORTH
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import GARRISON, RESERVE

FLIP_FLOP = "flip-flop"


def begin_turn(state: BaseFields) -> BaseFields:
    """R6.1: clear the last turn's markers; bring on and withdraw units; score the Rome event."""
    state = state.reset("week", "operation", "invaded", "absent", "shocks", "targets")
    state = state.unmark("moved", "lent")
    for unit in state.units:
        if state.withdraws(unit):
            state = state.withdraw(unit, "R6.1")
        elif unit.box == DUE and 0 < (unit.due or unit.counter.arrives) <= state.turn:
            state = state.send(unit, RESERVE, "R6.1", "arrives in the reserve", due=0)
    if state.month.rome and state.holds_rome(GERMAN):
        state = state.award(GERMAN, state.figure("rome event"), "R6.2", "Rome still holds")
    return state


def begin_checks(state: BaseFields) -> BaseFields:
    """R7.1: the high-water mark rises, and Rome's fall passes the strategic advantage."""
    if state.advantage == ALLIED:
        return state
    state = state.replace(high_water=max(state.high_water, state.total))
    if not state.holds_rome(ALLIED):
        return state
    state = state.replace(advantage=ALLIED).log("R7.1", "the Allies gain the strategic advantage")
    if CENTRAL in state.sheets:
        state = state.replace(sheets=state.sheets | {NORTH}).bring_on("north", "R7.3")
        state = state.log(
            "R7.3", "the northern map comes into play, and the garrisons are released"
        )
        for unit in state.units.at(GARRISON):
            state = state.send(unit, RESERVE, "R7.3", "is released to the reserve")
    price = state.flip_flop_price()
    return state if price is None else state.push(FlipFlop(GERMAN, price))


@frozen
class FlipFlop(Order[BaseFields]):
    rule, prompt = "R7.4", "change sides, or pass"
    labels = FrozenMap({"choose": "Change sides"})
    price: int

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        yield verbs.CHOOSE.among(state, [FLIP_FLOP], self._swap)
        yield verbs.PASS.alone()

    def _swap(self, state: BaseFields, _: str) -> BaseFields:
        state = state.replace(swapped=state.chief(ALLIED), map_adjustment=-self.price)
        return state.log(self.rule, f"german and {state.swapped} change sides", reveals=True)
