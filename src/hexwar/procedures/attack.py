"""Building an attack: choosing the hex, and then the units."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

from attrs import evolve, frozen

from hexwar.combat import Odds
from hexwar.engine import Action, Decision, Offer, Role
from hexwar.engine.steps import S
from hexwar.engine.verbs import ADD, ATTACK, DONE, END, PASS
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar.values import FrozenMap, Value


@frozen(slots=False)
class Attack(Value):
    """An attack that is being built: the target `hex`, and the ids of the `attackers` so far.

    A game's subclass adds a field for each further choice.
    """

    hex: Hex
    attackers: tuple[str, ...] = ()


A = TypeVar("A", bound=Attack)


@frozen
class ChooseTarget(Decision[S]):
    """The main decision of a combat phase: `attack HEX` begins an attack, and `end` ends it."""

    rule: ClassVar[str] = ""
    prompt: ClassVar[str] = "choose a hex to attack, or end the phase"
    role = Role.PHASE

    @abstractmethod
    def begin(self, state: S, hex: Hex) -> S:
        """Push this step again, and on top of it the attack's first step, such as a `Muster`."""

    def targets(self, state: S) -> Iterable[Hex]:
        """Return the hexes to consider; by default, enemy hexes next to the phasing side."""
        return state.occupied(state.enemy(state.side)) & state.occupied(state.side).adjacent()

    def closed(self, state: S, hex: Hex) -> Refusal | None:
        """Return why one of the `targets` may not be attacked now, or None if it may."""
        return None

    def no_target(self, state: S, place: str) -> Refusal | None:
        """Return why a place is not among the `targets`."""
        return Refusal(self.rule, f"{place} holds no enemy next to a friendly unit")

    def further_offers(self, state: S) -> Iterable[Offer]:
        """Return the game's other actions. Each pushes this step again if the phase goes on."""
        return ()

    def unfinished(self, state: S) -> Refusal | None:
        """Return why the phase may not end yet, or None. Refuse only if a target is left."""
        return None

    def offers(self, state: S) -> Iterable[Offer]:
        yield ATTACK.among(
            state, self.targets(state), self.begin, unless=self.closed, why_not=self.no_target
        )
        yield from self.further_offers(state)
        yield END.alone(refusal=self.unfinished(state))


@frozen
class Muster(Decision[S], Generic[S, A]):
    """The decision of which units join an `attack`: `add UNIT` for each, and then `done`.

    If the attack cannot be completed, `pass` gives it up.
    """

    rule: ClassVar[str] = ""
    prompt: ClassVar[str] = "add a unit to the attack, or be done"
    role = Role.COMBAT
    labels = FrozenMap(
        {
            "add": "Add {} to the attack",
            "done": "Attack {hexes} with these units",
            "pass": "Give up the attack",
        }
    )

    attack: A

    @abstractmethod
    def proceed(self, state: S) -> S:
        """Go on once the `attack` is complete, usually by pushing its roll."""

    def candidates(self, state: S) -> Iterable[Any]:
        """Return the units to consider; by default, the deciding side's next to the hex."""
        side, beside = self.side or state.side, state.board.grid.neighbours(self.attack.hex)
        return [unit for hex in beside for unit in state.units.at(hex) if unit.side == side]

    def cannot_join(self, state: S, unit: Any) -> Refusal | None:
        """Return why one of the `candidates` may not join the attack, or None if it may."""
        return None

    def no_candidate(self, state: S, unit: Any) -> Refusal | None:
        """Return why a unit is not among the `candidates`, or is in the attack already."""
        if unit.id in self.attack.attackers:
            return Refusal(self.rule, f"{unit.id} is in the attack already")
        return Refusal(self.rule, f"{unit.id} is no friendly unit next to {self.attack.hex}")

    def join(self, state: S, unit: Any) -> S:
        """Add a unit to the attack, and push this step again."""
        return state.push(evolve(self, attack=self.joined(unit)))

    def joined(self, unit: Any) -> A:
        """Return the attack with one more unit."""
        return self.attack.replace(attackers=(*self.attack.attackers, unit.id))

    def incomplete(self, state: S) -> Refusal | None:
        """Return why the attack may not be made yet, or None. By default it needs one unit."""
        return None if self.attack.attackers else Refusal(self.rule, "the attack has no attacker")

    def further_offers(self, state: S) -> Iterable[Offer]:
        """Return the game's other actions. Each pushes this step again."""
        return ()

    def may_give_up(self, state: S, *, can_add: bool) -> bool:
        """Return whether an incomplete attack may be given up; by default, if no unit can join."""
        return not can_add

    def give_up(self, state: S) -> S:
        """Go on without the attack."""
        return state

    def offers(self, state: S) -> Iterable[Offer]:
        free = [unit for unit in self.candidates(state) if unit.id not in self.attack.attackers]
        add = ADD.units(state, free, self.join, unless=self.cannot_join, why_not=self.no_candidate)
        yield add
        yield from self.further_offers(state)
        refusal = self.incomplete(state)
        yield DONE.alone(self.proceed, refusal=refusal)
        if refusal and self.may_give_up(state, can_add=bool(add.actions)):
            yield PASS.alone(self.give_up)

    def in_hand(self, state: S) -> Iterable[str]:
        return (*self.attack.attackers, self.attack.hex)

    def quote_odds(self, state: S, action: Action) -> Odds | None:
        attack = self.joined(state.unit(action.target)) if action.verb == ADD else self.attack
        return self.odds_of(state, attack) if attack.attackers and action.verb != PASS else None

    def odds_of(self, state: S, attack: A) -> Odds:
        """Return the odds to show for an attack being built. It may raise `IllegalAction`."""
        return state.odds(attack.hex, attack.attackers)
