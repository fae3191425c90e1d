"""An attack put together in one call, for `SalernoState.odds` and `Match.attack`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from hexwar.engine import Action
from hexwar.engine.verbs import ADD, ATTACK, DONE, PASS, SUPPORT
from hexwar.errors import IllegalAction, UnknownName
from hexwar_salerno import eligibility, support
from hexwar_salerno.battle import Attack, Battle, Occasion, attachable, main_forces
from hexwar_salerno.declaration import ATTACH, MAIN, support_on_offer
from hexwar_salerno.units import ENEMY, SalernoUnit

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState


class Proposal:
    """An attack that the rules allow, odds aside. What is not given is chosen for the best odds."""

    def __init__(
        self,
        state: SalernoState,
        hex: str,
        attackers: Sequence[SalernoUnit],
        main: str | None,
        attach: str | None,
        supports: Iterable[str],
        occasion: Occasion = Occasion.REGULAR,
    ) -> None:
        if not attackers:
            raise IllegalAction("8.1", "an attack needs a unit")
        self.state = state = state.replace(side=attackers[0].side)
        if hex not in state.occupied(ENEMY[state.side]):
            raise IllegalAction("8.1", f"there is no enemy in {hex}")
        attack = Attack(hex, occasion)
        for unit in attackers:
            if refusal := eligibility.cannot_join(state, attack, unit):
                raise refusal.error()
            attack = evolve(attack, attackers=(*attack.attackers, unit.id))
        for name in [supports] if isinstance(supports, str) else supports:
            attack = self._supported(attack, name)
        options = list(self._line_ups(attack, main, attach))
        if not options:
            raise IllegalAction("8.4.3", f"{attach} cannot be attached to the main assault force")
        self.main, self.attached, self.attack = max(options, key=lambda o: self._merit(o[2]))

    def _supported(self, attack: Attack, name: str) -> Attack:
        state = self.state
        if name not in (known := support.on_call(state, state.side)):
            raise UnknownName("support", name, known)
        if attack.occasion is Occasion.OVERRUN:
            raise IllegalAction("8.7.1", "an automatic DS has no support")
        troops = state.units.each(attack.attackers)
        if refusal := support.unavailable(state, name, attack.hex, troops, attack.support):
            raise refusal.error()
        return evolve(attack, support=(*attack.support, name))

    def _line_ups(
        self, attack: Attack, main: str | None, attach: str | None
    ) -> Iterable[tuple[str, str, Attack]]:
        forces = main_forces(self.state.units.each(attack.attackers))
        if main is not None:
            main = next((name for name, ids in forces.items() if ids == (main,)), main)
            if main not in forces:
                raise UnknownName("main assault force", main, forces)
        for name in forces if main is None else [main]:
            plain = evolve(attack, main_force=forces[name])
            if not attach:
                yield name, "", plain
            for unit in attachable(self.state, plain):
                if attach in (None, unit.id):
                    yield name, unit.id, evolve(plain, main_force=(*forces[name], unit.id))

    def _merit(self, attack: Attack) -> tuple[object, ...]:
        odds = Battle(self.state, attack).odds()
        return odds.refusal is None, odds.ratio.value, odds.attack

    def script(self) -> list[Action]:
        """The actions that declare the attack."""
        attack = self.attack
        actions = [ATTACK(attack.hex), *map(ADD, attack.attackers), DONE(), MAIN(self.main)]
        if self.attached:
            actions.append(ATTACH(self.attached))
        elif attachable(self.state, attack):
            actions.append(PASS())
        if support_on_offer(self.state, evolve(attack, support=())):
            actions += [*map(SUPPORT, attack.support), DONE()]
        return actions
