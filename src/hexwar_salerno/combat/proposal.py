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
    formations,
    line_ups,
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
        attack = self._breakthrough(hex, units) or self._mustered(hex, units, occasion)
        # 19.4: the battleships add to naval support, so they come after it.
        for name in sorted(several(supports), key=lambda name: name == support.WARSPITE):
            attack = self._supported(attack, name)
        attach = attach and state.unit(attach).id
        options = [
            (expected_odds(state, line_up), line_up, name, attached)
            for name, force in _named_forces(state, attack, main, attach).items()
            for attached, line_up in line_ups(state, attack.replace(main_force=force))
            if attach in (None, attached)
        ]
        if not options:
            raise IllegalAction("8.4.3", f"{attach} cannot be attached to the main assault force")
        self._odds, self.attack, self.main, self.attached = max(options, key=lambda o: _merit(o[0]))

    def odds(self) -> Odds:
        """The odds with any garrison at its strongest, which is no reason to refuse the attack."""
        return self._odds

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

    def _mustered(self, hex: str, units: list[SalernoUnit], occasion: Occasion) -> Attack:
        attack = Attack(hex, occasion=occasion)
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
        return attack.supported(name)


def _named_forces(
    state: SalernoFields, attack: Attack, main: str | None, attach: str | None
) -> dict[str, tuple[str, ...]]:
    """The main assault force that a user names, or else those that could give the best odds."""
    units = state.units.each(attack.attackers)
    if main is None:
        return main_forces(units) if attach else formations(units)
    forces = main_forces(units)
    name = next((name for name, ids in forces.items() if ids == (main,)), main)
    if name not in forces:
        raise UnknownName("main assault force", name, forces)
    return {name: forces[name]}


def _merit(odds: Odds) -> tuple[object, ...]:
    return odds.refusal is None, odds.ratio.value, odds.attack
