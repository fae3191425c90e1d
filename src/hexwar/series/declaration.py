"""Attacks are all declared first, and fought afterwards in the attacker's order."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from hexwar.engine import Decision, Offer
from hexwar.engine.verbs import ADD, ATTACK, DONE, END, PASS, RESOLVE
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar.series.state import DeclaredAttack, S


@frozen
class DeclareAttacks(Decision[S]):
    """`attack HEX`, `add UNIT` for each attacker, `done`; and at last `end`.

    `draft` is the attack being built. While it is incomplete, `pass` gives it up, and its hexes
    are `dropped` for this phase.
    """

    prompt: ClassVar[str] = "declare attacks"

    draft: DeclaredAttack | None = field(default=None, kw_only=True)
    dropped: tuple[Hex, ...] = field(default=(), kw_only=True)

    @abstractmethod
    def cannot_attack(self, state: S, unit: Any, hex: Hex) -> Refusal | None:
        """Why a unit may not attack an adjacent enemy hex, though it is in no other attack."""

    def incomplete(self, state: S, draft: DeclaredAttack) -> Refusal | None:
        """Why an attack with some attackers may not be declared as it stands."""
        return None

    def unfinished(self, state: S) -> Refusal | None:
        """Why the declarations may not end yet. It must leave some target to attack."""
        return None

    def declare(self, state: S, attack: DeclaredAttack) -> S:
        """Put an attack's marker down."""
        state = state.replace(attacks=(*state.attacks, attack))
        return state.log(self.rule, f"{attack} is declared by {', '.join(attack.attackers)}")

    def give_up(self, state: S) -> S:
        """Go on declaring, once a draft's hexes have been `dropped`."""
        return state.push(self)

    def further_offers(self, state: S) -> Iterable[Offer]:
        """The game's other actions, with or without a draft. Each pushes this step again."""
        return ()

    def able(self, state: S, hex: Hex) -> list[Any]:
        """The units that could still attack a hex."""
        return [u for u in self._free(state, (hex,)) if not self.cannot_attack(state, u, hex)]

    def closed(self, state: S, hex: Hex) -> Refusal | None:
        """Why no new attack may be declared against a hex that the enemy holds."""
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

    def offers(self, state: S) -> Iterable[Offer]:
        if (draft := self.draft) is None:
            front = state.occupied(state.enemy(state.side)) & state.occupied(state.side).adjacent()
            yield ATTACK.among(state, front, self._aim, unless=self.closed, why_not=self._no_target)
            yield from self.further_offers(state)
            yield END.alone(refusal=self.unfinished(state))
            return
        free = [unit for unit in self._free(state, draft.hexes) if unit.id not in draft.attackers]
        yield ADD.units(state, free, self._add, unless=self._unfit, why_not=self._not_free)
        yield from self.further_offers(state)
        empty = Refusal(self.rule, "the attack has no attacker")
        refusal = self.incomplete(state, draft) if draft.attackers else empty
        rest = evolve(self, draft=None)
        yield DONE.alone(lambda state: self.declare(state.push(rest), draft), refusal=refusal)
        if refusal and (draft.attackers or all(self._unfit(state, unit) for unit in free)):
            dropping = evolve(rest, dropped=self.dropped + draft.hexes)
            yield PASS.alone(dropping.give_up)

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

    def _unfit(self, state: S, unit: Any) -> Refusal | None:
        hexes = self.draft.hexes if self.draft else ()
        return next(filter(None, (self.cannot_attack(state, unit, hex) for hex in hexes)), None)

    def _not_free(self, state: S, unit: Any) -> Refusal:
        if any(attack and unit.id in attack.attackers for attack in (*state.attacks, self.draft)):
            return Refusal(self.rule, f"{unit.id} attacks once only in a phase")
        return Refusal(self.rule, f"{unit.id} is no friendly unit next to every defending hex")

    def _no_target(self, state: S, place: str) -> Refusal:
        return Refusal(self.rule, f"{place} holds no enemy next to a friendly unit")

    def _aim(self, state: S, hex: Hex) -> S:
        return state.push(evolve(self, draft=DeclaredAttack((hex,))))

    def _add(self, state: S, unit: Any) -> S:
        assert self.draft
        draft = evolve(self.draft, attackers=(*self.draft.attackers, unit.id))
        return state.push(evolve(self, draft=draft))


@frozen
class ResolveAttacks(Decision[S]):
    """`resolve HEX` picks the declared attack that is fought next, until none is left."""

    prompt: ClassVar[str] = "choose the declared attack to resolve next"

    @abstractmethod
    def fight(self, state: S, attack: DeclaredAttack) -> S:
        """Push the steps of one combat. Its marker has been taken up."""

    def if_needed(self, state: S) -> S:
        """Push this step if any attack is declared."""
        return state.push(self) if state.attacks else state

    def offers(self, state: S) -> Iterable[Offer]:
        yield RESOLVE.among(state, [attack.hexes[0] for attack in state.attacks], self._resolve)

    def _resolve(self, state: S, hex: Hex) -> S:
        attack = state.attack_on(hex)
        assert attack
        return self.fight(self.if_needed(state.without_attack(attack)), attack)
