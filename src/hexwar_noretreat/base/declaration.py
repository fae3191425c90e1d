"""The combat phases: counterblows, declaring an attack, cards and untried units (R14, R15)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from attrs import evolve, frozen

from hexwar.engine import Automatic, Offer, Roll, Verb, verbs
from hexwar.rules import Refusal
from hexwar_noretreat.base.battle import Attack, Battle
from hexwar_noretreat.base.cards import Order, Pay
from hexwar_noretreat.base.eligibility import cannot_attack
from hexwar_noretreat.base.events import play, playable
from hexwar_noretreat.base.results import CombatRoll
from hexwar_noretreat.base.state import SHOCK, BaseState
from hexwar_noretreat.base.tables import Effect
from hexwar_noretreat.base.units import ENEMY, NoRetreatUnit, side_of
from hexwar_noretreat.base.untried import draw_chances

COUNTERBLOW = Verb("counterblow", "place")


def begin_combat(state: BaseState) -> BaseState:
    state = state.replace(attacked=frozenset()).push(*map(CombatPhase, state.commands(state.side)))
    return _offer_counterblow(state, state.commands(ENEMY[state.side]))


def _offer_counterblow(state: BaseState, commands: tuple[str, ...]) -> BaseState:
    return state.push(Counterblow(commands[0], commands[1:])) if commands else state


def begin_second_combat(state: BaseState) -> BaseState:
    """R15.1: armored and mechanized units alone may attack, even if they have already."""
    units = state.units.on_map(state.side)
    state = state.update(*(u for u in units if u.fought and u.mobile), fought=False)
    state = state.update(*(u for u in units if not (u.fought or u.mobile)), fought=True)
    return state.replace(attacked=frozenset()).push(*map(CombatPhase, state.commands(state.side)))


def _unfit(state: BaseState, unit: NoRetreatUnit, command: str, hex: str) -> Refusal | None:
    if state.command_of(unit) != command:
        return Refusal("R14.1", f"{unit.id} is not under the {command} command")
    if unit.fought:
        return Refusal("R14.1", f"{unit.id} cannot attack again in this phase")
    return cannot_attack(state, unit, hex)


def _able(state: BaseState, command: str, hex: str) -> list[NoRetreatUnit]:
    near = (unit for beside in state.board.grid.neighbours(hex) for unit in state.units.at(beside))
    side = side_of(command)
    return [unit for unit in near if unit.side == side and not _unfit(state, unit, command, hex)]


def _front(state: BaseState) -> list[str]:
    beside = state.occupied(state.side).adjacent()
    return list((state.occupied(ENEMY[state.side]) & beside) - state.attacked)


@frozen
class Counterblow(Order[BaseState]):
    """The defender may pay a card to make the phasing side attack one of his hexes.

    A side has one counterblow, so its `others` are asked only if he passes.
    """

    rule, prompt = "R14.8", "force a counterblow, or pass"
    others: tuple[str, ...] = ()

    def offers(self, state: BaseState) -> Iterable[Offer]:
        if state.hand(self.command):
            own = {unit.hex for unit in state.troops(self.command) if unit.counter.move}
            hexes = [hex for hex in _front(state) if hex in own and self._answering(state, hex)]
            yield COUNTERBLOW.among(state, hexes, self._strike)
        yield verbs.PASS.alone(lambda state: _offer_counterblow(state, self.others))

    def _answering(self, state: BaseState, hex: str) -> list[str]:
        return [command for command in state.commands(state.side) if _able(state, command, hex)]

    def _strike(self, state: BaseState, hex: str) -> BaseState:
        first, *others = self._answering(state, hex)
        state = state.log(self.rule, f"{self.command} makes a counterblow from {hex}")
        attack = Attack(first, hex, counterblow=True)
        return state.push(Pay(self.command), Muster(first, attack, tuple(others)))


@frozen
class CombatPhase(Order[BaseState]):
    rule, prompt = "R14.1", "choose a hex to attack, or end"

    def offers(self, state: BaseState) -> Iterable[Offer]:
        hexes = [hex for hex in _front(state) if _able(state, self.command, hex)]
        yield verbs.ATTACK.among(state, hexes, self._attack, unless=self._unmarked)
        yield verbs.END.alone()

    def _unmarked(self, state: BaseState, hex: str) -> Refusal | None:
        left = state.targets.get(self.command)
        return None if left else Refusal("R22.1", f"{self.command} has no target marker left")

    def _attack(self, state: BaseState, hex: str) -> BaseState:
        state = state.plus("targets", self.command, -1)
        return state.push(Muster(self.command, Attack(self.command, hex)), self)


@frozen
class Muster(Order[BaseState]):
    """A command adds units to an attack. Against a counterblow, `others` may then add theirs.

    The first may also leave a counterblow to the next. If he passes too, it comes back to the one
    who is `obliged` to answer it (PB5.8).
    """

    rule, prompt = "R14.1", "add an attacker"
    attack: Attack
    others: tuple[str, ...] = ()
    obliged: str = ""

    def offers(self, state: BaseState) -> Iterable[Offer]:
        attack, command = self.attack, self.command
        yield verbs.ADD.units(
            state,
            _able(state, command, attack.hex),
            self._add,
            why_not=lambda state, unit: _unfit(state, unit, command, attack.hex),
        )
        if state.shocks.get(command) and not (attack.shock or attack.counterblow):
            yield verbs.SUPPORT.among(state, [SHOCK], self._shock)
        if attack.attackers:
            yield verbs.DONE.alone(self._done)
        elif self.others:
            asked = Muster(self.others[0], attack, obliged=command)
            yield verbs.PASS.alone(lambda state: state.push(asked))
        elif self.obliged:
            yield verbs.PASS.alone(lambda state: state.push(Muster(self.obliged, attack)))

    def _add(self, state: BaseState, unit: NoRetreatUnit) -> BaseState:
        attack = evolve(self.attack, attackers=(*self.attack.attackers, unit.id))
        return state.update(unit, fought=True, moved=True).push(evolve(self, attack=attack))

    def _shock(self, state: BaseState, _: str) -> BaseState:
        state = state.plus("shocks", self.command, -1)
        return state.push(evolve(self, attack=evolve(self.attack, shock=True)))

    def _done(self, state: BaseState) -> BaseState:
        attack = self.attack
        if self.others:
            return state.push(Muster(self.others[0], attack, self.others[1:]))
        battle = Battle(state, attack)
        units = (*battle.attackers, *battle.defenders)
        attack = evolve(attack, engaged=frozenset(map(state.command_of, units)))
        state = state.replace(attack=attack, attacked=state.attacked | {attack.hex})
        return state.push(
            *(OfferCard(state.engaged(side)) for side in (state.side, ENEMY[state.side])),
            *(Reveal(unit.id) for unit in units if unit.untried),
            CombatRoll(attack.hex),
        )


@frozen
class OfferCard(Automatic[BaseState]):
    """R14.5: a side's commands are asked in turn, until one plays the side's one card."""

    commands: tuple[str, ...]

    def run(self, state: BaseState) -> BaseState:
        able = tuple(filter(state.hand, self.commands))
        return state.push(CombatCard(able[0], able[1:])) if able else state


@frozen
class CombatCard(Order[BaseState]):
    rule, prompt, secret = "R14.5", "play a card for a shift, or pass", True
    others: tuple[str, ...] = ()

    def offers(self, state: BaseState) -> Iterable[Offer]:
        yield playable(state, self.command, {Effect.SHIFT}, lambda s, c: play(s, self.command, c))
        yield verbs.PASS.alone(lambda state: state.push(OfferCard(self.others)))


def _tried(state: BaseState, unit: str, strength: int) -> BaseState:
    state = state.update(unit, rolled=strength, hidden=False)
    return state.log("R21.2", f"{unit} has a strength of {strength}", reveals=True)


@frozen
class Reveal(Automatic[BaseState]):
    unit: str

    def run(self, state: BaseState) -> BaseState:
        known = state.unit(self.unit).rolled
        return _tried(state, self.unit, known) if known else state.push(Try(self.unit))


@frozen
class Try(Roll[BaseState]):
    rule, prompt = "R21.2", "draw an untried unit's strength, as a row of its chart"
    unit: str

    def outcomes(self, state: BaseState) -> Mapping[str, Fraction]:
        return draw_chances(state, state.unit(self.unit))

    def rolled(self, state: BaseState, roll: int) -> BaseState:
        return _tried(state, self.unit, state.true_strength(state.unit(self.unit), roll))
