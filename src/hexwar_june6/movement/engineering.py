"""River crossings, and blowing and building bridges (20.0)."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Self

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Verb, verbs
from hexwar.grid import Crossings, Hex, hexside
from hexwar.rules import Refusal
from hexwar.values import FrozenMap, map_cache
from hexwar_june6.activation.command import COMMAND_RANGE, corps_in_range, headquarters, near
from hexwar_june6.model.places import June6Board
from hexwar_june6.model.state import D10Roll, June6Fields
from hexwar_june6.model.units import ALLIED, June6Unit
from hexwar_june6.movement.zones import closed_to

ACROSS = Verb("across", "place", label="Choose the crossing to {}")
"""Name the far bank of a bridge."""

BLOW = Verb("blow", "place", label="Blow a bridge at {}")
"""Blow a bridge that begins in this hex (20.44)."""

BUILD = Verb("build", "place", label="Build a bridge from {}")
"""Build a bridge from this hex (20.51)."""

BRIDGE_ACTION = 2
"""The engineers of one headquarters: enough for one bridge, or to ferry two units."""
_DEMOLITIONS = 2
_CONTESTED_DEMOLITION = 4
_SPENT = Refusal("20.13", "the engineers have had their bridge action this turn")


def _providers(state: June6Fields, hq: June6Unit, needed: int) -> list[June6Unit]:
    """20.22: a division has its own engineers, and those of one corps."""
    lenders = (c for c in corps_in_range(state, hq) if state.activation.lender in ("", c.id))
    return [unit for unit in (hq, *lenders) if unit.engineers >= needed]


def ferry_refusal(state: June6Fields, unit: June6Unit) -> Refusal | None:
    """Why engineers cannot help a unit over a major river (20.21)."""
    if unit.motorized:
        return Refusal("8.43", "a motorized unit crosses a major river only by a bridge")
    hq = headquarters(state, unit.command)
    if hq is None or not near(state, hq, unit):
        return Refusal(
            "20.21", f"{unit.id} is not within {COMMAND_RANGE} hexes of its headquarters"
        )
    if not _providers(state, hq, 1):
        return _SPENT
    return None


@frozen
class CallEngineers(Decision[June6Fields]):
    """The division's own engineers do a job, or those of a corps."""

    rule = "20.14"
    prompt = "choose whose engineers do the work"
    role = Role.OTHER
    labels = FrozenMap({"select": "Use the engineers of {}"})

    hq: str
    needed: int

    @classmethod
    def to_ferry(cls, state: June6Fields, unit: June6Unit) -> Self:
        """The call that helps one unit over a river."""
        hq = headquarters(state, unit.command)
        assert hq
        return cls(hq.id, 1)

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        able = _providers(state, state.unit(self.hq), self.needed)
        yield verbs.SELECT.units(state, able, self.use)

    def nearest(self, state: June6Fields) -> June6Unit:
        """The division's own headquarters while it has engineers, and then a corps'."""
        return _providers(state, state.unit(self.hq), self.needed)[0]

    def use(self, state: June6Fields, hq: June6Unit) -> June6Fields:
        """Spend a headquarters' engineers."""
        if hq.id != self.hq:
            state = state.note(lender=hq.id)
        return state.update(hq, engineers=hq.engineers - self.needed)

    def in_hand(self, state: June6Fields) -> Iterable[str]:
        return (self.hq,)


@map_cache(2048)
def _in_range(board: June6Board, hq: Hex) -> Crossings:
    """The hexsides that have a hex within the range of a headquarters."""
    steps, reach = board.grid.crossings, board.grid.within(hq, COMMAND_RANGE)
    return steps.out_of(reach) | steps.into(reach)


def blow_offer(state: June6Fields, hq: June6Unit) -> Offer:
    """Offer one bank of each bridge that an active headquarters can blow."""
    bridges = state.rivers.bridges & _in_range(state.board, hq.place)
    made, refusal = state.activation.demolitions, None
    if made >= _DEMOLITIONS and made >= _DEMOLITIONS * (1 + bool(corps_in_range(state, hq))):
        refusal = Refusal("20.41", "a headquarters makes two attempts in an activation")
    return BLOW.among(
        state,
        bridges.origins() & state.occupied(hq.side),  # 20.42
        lambda state, hex: state.push(Demolish(hq.id, hex, _far_banks(bridges, hex))),
        unless=lambda *_: refusal,
        why_not=lambda *_: Refusal("20.44", "no friendly unit holds a bridge in range there"),
    )


def build_offer(state: June6Fields, hq: June6Unit) -> Offer:
    """Offer one bank of each bridge that an active headquarters can build."""
    sites, refusal = Crossings(state.board.grid), Refusal("20.12", "only the Allies build bridges")
    if hq.side == ALLIED:
        safe = state.board.land - closed_to(state, hq.side)
        sites = (state.rivers.gaps & _in_range(state.board, hq.place)).into(safe).out_of(safe)
        refusal = Refusal("20.51", "no safe crossing in range begins there")
    spent = sites and hq.engineers < BRIDGE_ACTION and not _providers(state, hq, BRIDGE_ACTION)

    def build(state: June6Fields, hex: Hex) -> June6Fields:
        call = CallEngineers(hq.id, BRIDGE_ACTION)
        return state.push(Build(hq.id, hex, _far_banks(sites, hex)), call)

    banks = () if spent else sites.origins()
    return BUILD.among(state, banks, build, why_not=lambda *_: _SPENT if spent else refusal)


def _far_banks(crossings: Crossings, bank: Hex) -> tuple[Hex, ...]:
    return tuple(crossings.leading_from(crossings.grid.set([bank])))


def _name(a: Hex, b: Hex) -> str:
    return "/".join(hexside(a, b))


def _without(state: June6Fields, hexsides: frozenset[str], a: Hex, b: Hex) -> frozenset[str]:
    return frozenset(side for side in hexsides if (a, b) not in state.board.spans([side]))


def _blow(state: June6Fields, a: Hex, b: Hex) -> June6Fields:
    if (a, b) in state.board.bridges:
        state = state.replace(blown=state.blown | {_name(a, b)})
    state = state.replace(pontoons=_without(state, state.pontoons, a, b))
    return state.log("20.45", f"the bridge at {_name(a, b)} is blown")


@frozen
class _BridgeWork(Decision[June6Fields]):
    """The owner names the far bank of a bridge."""

    prompt = "choose the bridge's other hex"
    role = Role.OTHER

    hq: str
    bank: Hex
    far_banks: tuple[Hex, ...]

    @abstractmethod
    def work(self, state: June6Fields, far: Hex) -> June6Fields:
        """Do the job."""

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        yield ACROSS.among(state, self.far_banks, self.work)

    def in_hand(self, state: June6Fields) -> Iterable[str]:
        return (self.hq, self.bank)


@frozen
class Demolish(_BridgeWork):
    """A bridge is blown: by a roll, if the enemy holds its far bank."""

    rule = "20.44"

    def work(self, state: June6Fields, far: Hex) -> June6Fields:
        state = state.note(demolitions=state.activation.demolitions + 1)
        if far in state.occupied(state.enemy(state.side)):
            return state.push(DemolitionRoll(self.bank, far))
        return _blow(state, self.bank, far)


@frozen
class DemolitionRoll(D10Roll):
    """The enemy holds the far bank."""

    rule = "20.44"
    prompt = "roll to blow the bridge"

    bank: Hex
    far: Hex

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        if roll <= _CONTESTED_DEMOLITION:
            return _blow(state, self.bank, self.far)
        return state.log(self.rule, f"the bridge at {_name(self.bank, self.far)} stands")


@frozen
class Build(_BridgeWork):
    """A blown bridge is mended, or a pontoon bridge is built."""

    rule = "20.51"

    def work(self, state: June6Fields, far: Hex) -> June6Fields:
        if (self.bank, far) in state.board.bridges:
            state = state.replace(blown=_without(state, state.blown, self.bank, far))
        else:
            state = state.replace(pontoons=state.pontoons | {_name(self.bank, far)})
        return state.log("20.52", f"a bridge is built at {_name(self.bank, far)}")
