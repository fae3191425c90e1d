"""An attack put together in one call, for `SalernoFields.odds` and `Match.attack`."""

from collections.abc import Iterable

from hexwar.combat import Odds
from hexwar.engine import Action
from hexwar.engine.verbs import ADD, ATTACH, ATTACK, DONE, PASS, SUPPORT
from hexwar.errors import IllegalAction, UnknownName
from hexwar.values import several
from hexwar_salerno.combat import eligibility, support
from hexwar_salerno.combat.advance import Advancing
from hexwar_salerno.combat.advance_paths import Ways
from hexwar_salerno.combat.battle import (
    Attack,
    Occasion,
    attachable,
    defending,
    expected_odds,
    main_forces,
)
from hexwar_salerno.combat.declaration import MAIN, support_on_offer
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import SalernoUnit


class Proposal:
    """An attack that the rules allow, odds aside. What is not given is chosen for the best odds.

    If the attackers are advancing, it is a breakthrough, whatever the `occasion`.
    """

    def __init__(
        self,
        state: SalernoFields,
        hex: str,
        attackers: SalernoUnit | str | Iterable[SalernoUnit | str],
        main: str | None,
        attach: str | None,
        supports: Iterable[str],
        occasion: Occasion = Occasion.REGULAR,
    ) -> None:
        hex = state.board.resolve(hex)
        units = state.party(attackers)
        if not units:
            raise IllegalAction("8.1", "an attack needs a unit")
        self.state = state = state.replace(side=units[0].side)
        if hex not in state.occupied(state.enemy(state.side)):
            raise IllegalAction("8.1", f"there is no enemy in {hex}")
        attack = self._breakthrough(hex, units) or self._mustered(
            Attack(hex, occasion=occasion), units
        )
        # 19.4: the battleships add to naval support, so they come after it.
        for name in sorted(several(supports), key=lambda name: name == support.WARSPITE):
            attack = self._supported(attack, name)
        options = list(self._line_ups(attack, main, attach and state.unit(attach).id))
        if not options:
            raise IllegalAction("8.4.3", f"{attach} cannot be attached to the main assault force")
        self.main, self.attached, self.attack = max(options, key=lambda o: self._merit(o[2]))

    def odds(self) -> Odds:
        """The odds with any garrison at its strongest, which is no reason to refuse the attack."""
        return expected_odds(self.state, self.attack)

    def script(self) -> list[Action]:
        """The actions that declare the attack."""
        attack = self.attack
        # Left to itself, play would make up the odds with units or support that nobody named.
        if refusal := eligibility.shortfall(self.state, attack):
            raise refusal.error()
        actions = [ATTACK(attack.hex)]
        if attack.occasion is not Occasion.BREAKTHROUGH:
            actions += [*map(ADD, attack.attackers), DONE()]
        actions.append(MAIN(self.main))
        if self.attached:
            actions.append(ATTACH(self.attached))
        elif attachable(self.state, attack):
            actions.append(PASS())
        if support_on_offer(self.state, attack.replace(support=())):
            actions += [*map(SUPPORT, attack.support), DONE()]
        return actions

    def _breakthrough(self, hex: str, units: list[SalernoUnit]) -> Attack | None:
        step, ids = next(iter(self.state.stack), None), {unit.id for unit in units}
        if not isinstance(step, Advancing) or ids.isdisjoint(step.units):
            return None
        if ids != set(group := step.fighters(self.state)):
            raise IllegalAction("15.2.2", f"the breakthrough group is {', '.join(group)}")
        if refusal := step.cannot_attack(Ways(self.state, step.units, step.advance), hex):
            raise refusal.error()
        return Attack(hex, group, occasion=Occasion.BREAKTHROUGH)

    def _mustered(self, attack: Attack, units: list[SalernoUnit]) -> Attack:
        if not defending(self.state, attack):
            raise IllegalAction("8.1", f"the units in {attack.hex} have been attacked already")
        for unit in units:
            if refusal := eligibility.cannot_join(self.state, attack, unit):
                raise refusal.error()
            attack = attack.replace(attackers=(*attack.attackers, unit.id))
        return attack

    def _supported(self, attack: Attack, name: str) -> Attack:
        state = self.state
        if name not in (known := support.on_call(state, state.side)):
            raise UnknownName("support", name, known)
        if attack.occasion is Occasion.OVERRUN:
            raise IllegalAction("8.7.1", "an automatic DS has no support")
        if attack.occasion is Occasion.BREAKTHROUGH:
            raise IllegalAction("15.2.7", "a breakthrough has no support")
        troops = state.units.each(attack.attackers)
        if refusal := support.unavailable(state, name, attack.hex, troops, attack.support):
            raise refusal.error()
        return attack.replace(support=(*attack.support, name))

    def _line_ups(
        self, attack: Attack, main: str | None, attach: str | None
    ) -> Iterable[tuple[str, str, Attack]]:
        forces = main_forces(self.state.units.each(attack.attackers))
        if main is not None:
            main = next((name for name, ids in forces.items() if ids == (main,)), main)
            if main not in forces:
                raise UnknownName("main assault force", main, forces)
        for name in forces if main is None else [main]:
            plain = attack.replace(main_force=forces[name])
            if not attach:
                yield name, "", plain
            for unit in attachable(self.state, plain):
                if attach in (None, unit.id):
                    yield name, unit.id, plain.attached(unit)

    def _merit(self, attack: Attack) -> tuple[object, ...]:
        odds = expected_odds(self.state, attack)
        return odds.refusal is None, odds.ratio.value, odds.attack
