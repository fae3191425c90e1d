"""Attacks are all declared first, and fought afterwards in the attacker's order."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from hexwar.combat import Odds
from hexwar.engine import Action, Decision, Offer, Role
from hexwar.engine.verbs import ADD, DONE, RESOLVE
from hexwar.grid import Hex
from hexwar.procedures import Attack, ChooseTarget, Muster
from hexwar.rules import Refusal
from hexwar.series.declared.state import DeclaredAttack, S
from hexwar.values import FrozenMap


@frozen
class DeclareAttacks(ChooseTarget[S]):
    """The decision in which a side declares all its attacks, before any is fought.

    For each attack it plays `attack HEX`, `add UNIT` for each attacker, and `done`. `end` ends the
    phase. `pass` gives up an attack that is not complete.

    Attributes:
        draft: The attack that is being built, or None.
        dropped: The hexes whose attacks were given up. They cannot be declared again in this phase.
    """

    prompt: ClassVar[str] = "declare attacks"
    labels = FrozenMap(
        {
            "attack": "Declare an attack on {}",
            "add": "Add {} to the attack",
            "done": "Declare the attack on {hexes}",
            "pass": "Give up the attack",
            "end": "Declare no more attacks",
        }
    )

    draft: DeclaredAttack | None = field(default=None, kw_only=True)
    dropped: tuple[Hex, ...] = field(default=(), kw_only=True)

    @abstractmethod
    def cannot_attack(self, state: S, unit: Any, hex: Hex) -> Refusal | None:
        """Return why a free unit may not attack an adjacent enemy hex, or None if it may."""

    def incomplete(self, state: S, draft: DeclaredAttack) -> Refusal | None:
        """Return why a draft that has attackers may not be declared yet, or None if it may."""
        return None

    def declare(self, state: S, attack: DeclaredAttack) -> S:
        """Add an attack to the state's `attacks`, and log it."""
        state = state.replace(attacks=(*state.attacks, attack))
        return state.log(self.rule, f"{attack} is declared by {', '.join(attack.attackers)}")

    def give_up(self, state: S) -> S:
        """Go on declaring attacks, after one has been given up."""
        return state.push(self)

    def further_offers(self, state: S) -> Iterable[Offer]:
        """Return the game's other actions, with or without a draft. Each pushes this again."""
        return ()

    def able(self, state: S, hex: Hex) -> list[Any]:
        """Return the units that could still attack a hex."""
        return [u for u in self._free(state, (hex,)) if not self.cannot_attack(state, u, hex)]

    def closed(self, state: S, hex: Hex) -> Refusal | None:
        """Return why no new attack may be declared on an enemy hex, or None if one may."""
        if state.attack_on(hex):
            return Refusal(self.rule, f"an attack on {hex} is declared already")
        if hex in self.dropped:
            return Refusal(self.rule, f"the attack on {hex} was given up")
        refusal = Refusal(self.rule, f"no unit is free to attack {hex}")
        for unit in self._free(state, (hex,)):
            if (objection := self.cannot_attack(state, unit, hex)) is None:
                return None
            refusal = objection
        return refusal

    @property
    def role(self) -> Role:  # type: ignore[override]
        return Role.PHASE if self.draft is None else Role.COMBAT

    def begin(self, state: S, hex: Hex) -> S:
        return state.push(evolve(self, draft=DeclaredAttack((hex,))))

    def offers(self, state: S) -> Iterable[Offer]:
        if (draft := self.draft) is None:
            return ChooseTarget.offers(self, state)
        return _Drafting(Attack(draft.hexes[0], draft.attackers), draft, self).offers(state)

    def in_hand(self, state: S) -> Iterable[str]:
        return (*self.draft.attackers, *self.draft.hexes) if self.draft else ()

    def quote_odds(self, state: S, action: Action) -> Odds | None:
        if self.draft is None or action.verb not in (ADD, DONE):
            return None
        attackers = (*self.draft.attackers, *([action.target] if action.verb == ADD else []))
        return state.declared_odds(evolve(self.draft, attackers=attackers)) if attackers else None

    def _free(self, state: S, hexes: tuple[Hex, ...]) -> list[Any]:
        grid = state.board.grid
        busy = {id for attack in state.attacks for id in attack.attackers}
        return [
            unit
            for near in grid.neighbours(hexes[0])
            if all(near in grid.neighbours(hex) for hex in hexes[1:])
            for unit in state.units.at(near)
            if unit.side == state.side and unit.id not in busy
        ]


@frozen
class _Drafting(Muster[S, Attack]):
    """The offers of a `DeclareAttacks` that has a draft in hand."""

    draft: DeclaredAttack
    declaring: DeclareAttacks[S]

    def candidates(self, state: S) -> Iterable[Any]:
        return self.declaring._free(state, self.draft.hexes)

    def cannot_join(self, state: S, unit: Any) -> Refusal | None:
        refusals = (self.declaring.cannot_attack(state, unit, hex) for hex in self.draft.hexes)
        return next(filter(None, refusals), None)

    def no_candidate(self, state: S, unit: Any) -> Refusal:
        rule = self.declaring.rule
        if any(unit.id in attack.attackers for attack in (*state.attacks, self.draft)):
            return Refusal(rule, f"{unit.id} attacks once only in a phase")
        return Refusal(rule, f"{unit.id} is no friendly unit next to every defending hex")

    def join(self, state: S, unit: Any) -> S:
        draft = evolve(self.draft, attackers=self.joined(unit).attackers)
        return state.push(evolve(self.declaring, draft=draft))

    def further_offers(self, state: S) -> Iterable[Offer]:
        return self.declaring.further_offers(state)

    def incomplete(self, state: S) -> Refusal | None:
        if not self.draft.attackers:
            return Refusal(self.declaring.rule, "the attack has no attacker")
        return self.declaring.incomplete(state, self.draft)

    def proceed(self, state: S) -> S:
        return self.declaring.declare(state.push(evolve(self.declaring, draft=None)), self.draft)

    def may_give_up(self, state: S, *, can_add: bool) -> bool:
        return bool(self.draft.attackers) or not can_add

    def give_up(self, state: S) -> S:
        dropped = self.declaring.dropped + self.draft.hexes
        return evolve(self.declaring, draft=None, dropped=dropped).give_up(state)


@frozen
class ResolveAttacks(Decision[S]):
    """The decision of which declared attack to fight next, with `resolve HEX`."""

    prompt: ClassVar[str] = "choose the declared attack to resolve next"
    role = Role.PHASE

    @abstractmethod
    def fight(self, state: S, attack: DeclaredAttack) -> S:
        """Push the steps of one combat. It is already removed from the state's `attacks`."""

    def if_needed(self, state: S) -> S:
        """Push this step if any attack is declared."""
        return state.push(self) if state.attacks else state

    def offers(self, state: S) -> Iterable[Offer]:
        yield RESOLVE.among(state, [attack.hexes[0] for attack in state.attacks], self._resolve)

    def quote_odds(self, state: S, action: Action) -> Odds | None:
        attack = state.attack_on(action.target)
        return state.declared_odds(attack) if attack else None

    def _resolve(self, state: S, hex: Hex) -> S:
        attack = state.attack_on(hex)
        assert attack
        return self.fight(self.if_needed(state.without_attack(attack)), attack)
