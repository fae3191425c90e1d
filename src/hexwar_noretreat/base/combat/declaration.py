"""The combat phases: counterblows, and choosing a hex to attack (R14, R15)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Offer, Role, Verb, verbs
from hexwar.grid import Hex
from hexwar.procedures import ChooseTarget, Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_noretreat.base.combat.eligibility import can_attack
from hexwar_noretreat.base.combat.proposal import Muster
from hexwar_noretreat.base.model.attack import Attack
from hexwar_noretreat.base.model.decisions import ByCommand, Order
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.special.cards import Pay

COUNTERBLOW = Verb("counterblow", "place", label="Force a counterblow against {}")


def begin_combat(state: BaseFields) -> BaseFields:
    state = state.replace(attacked=frozenset()).push(*map(CombatPhase, state.commands(state.side)))
    state = _offer_counterblow(state, state.commands(state.enemy(state.side)))
    marked = state.board.grid.set(state.counterblows) - state.occupied(state.side)
    return state.push(*(Then(_answer_marker, hex) for hex in marked))


def _answer_marker(state: BaseFields, hex: Hex) -> BaseFields:
    """R14.8: the marker that a combat result left is a counterblow, if any unit can attack it."""
    state = state.replace(counterblows=state.counterblows - {hex})
    if not _answering(state, hex):
        return state
    state = state.log("R14.8", f"the counterblow marker on {hex} forces an attack")
    return state.push(_forced_attack(state, hex))


def _answering(state: BaseFields, hex: Hex) -> list[str]:
    commands = () if hex in state.attacked else state.commands(state.side)
    return [command for command in commands if can_attack(state, command, hex)]


def _forced_attack(state: BaseFields, hex: Hex) -> Muster:
    first, *others = _answering(state, hex)
    return Muster(Attack(hex, command=first, counterblow=True), first, tuple(others))


def _offer_counterblow(state: BaseFields, commands: tuple[str, ...]) -> BaseFields:
    return state.push(Counterblow(commands[0], commands[1:])) if commands else state


def begin_second_combat(state: BaseFields) -> BaseFields:
    """R15.1: armored and mechanized units alone may attack, even if they have already."""
    units = state.units.on_map(state.side)
    state = state.update(*(u for u in units if u.fought and u.mobile), fought=False)
    state = state.update(*(u for u in units if not (u.fought or u.mobile)), fought=True)
    return state.replace(attacked=frozenset()).push(*map(CombatPhase, state.commands(state.side)))


@frozen
class Counterblow(Order[BaseFields]):
    """The defender may pay a card to make the phasing side attack one of his hexes.

    A side has one counterblow, so its `others` are asked only if he passes.
    """

    rule, prompt = "R14.8", "force a counterblow, or pass"
    role = Role.COMBAT
    labels = FrozenMap({"pass": "Force no counterblow"})
    others: tuple[str, ...] = ()

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        if state.hand(self.command):
            own = [unit.hex for unit in state.troops(self.command) if unit.counter.move]
            front = state.occupied(state.side).adjacent() & own
            hexes = [hex for hex in front if _answering(state, hex)]
            yield COUNTERBLOW.among(state, hexes, self._strike)
        yield verbs.PASS.alone(lambda state: _offer_counterblow(state, self.others))

    def _strike(self, state: BaseFields, hex: str) -> BaseFields:
        state = state.log(self.rule, f"{self.command} makes a counterblow from {hex}")
        return state.push(Pay(self.command), _forced_attack(state, hex))


@frozen
class CombatPhase(ByCommand[BaseFields], ChooseTarget[BaseFields]):
    """A command attacks one hex after another, at a target marker each (R22.1)."""

    rule, prompt = "R14.1", "choose a hex to attack, or end"
    command: str

    def closed(self, state: BaseFields, hex: Hex) -> Refusal | None:
        if hex in state.attacked:
            return Refusal(self.rule, f"{hex} has been attacked in this phase")
        if not state.targets.get(self.command):
            return Refusal("R22.1", f"{self.command} has no target marker left")
        if not can_attack(state, self.command, hex):
            return Refusal(self.rule, f"no {self.command} unit can attack {hex}")
        return None

    def begin(self, state: BaseFields, hex: Hex) -> BaseFields:
        state = state.plus("targets", self.command, -1)
        return state.push(Muster(Attack(hex, command=self.command), self.command), self)
