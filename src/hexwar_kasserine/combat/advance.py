"""The advance after combat (13.5) and after an evasion (9.2.6)."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from attrs import evolve, frozen

from hexwar.engine import Offer
from hexwar.engine.verbs import STEP
from hexwar.grid import Hex
from hexwar.mechanics import Passage, Path
from hexwar.procedures import AdvanceAfterCombat
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_kasserine.combat import eligibility
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import KasserineUnit
from hexwar_kasserine.movement import bans, control, terrain


@frozen
class Advance(AdvanceAfterCombat[KasserineFields]):
    """Attackers enter any `vacated` hex that is empty. After a `mobile` combat, some go on.

    Where the way can matter, `step HEX` first sends the selected unit `through` one of them.
    """

    rule = "13.5.3"
    labels = FrozenMap({"step": "Advance by way of {}"})

    mobile: bool = False
    through: tuple[str, Hex] | None = None

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        yield from super().offers(state)
        if self.selected and len(self.vacated) > 1:
            yield STEP.among(state, self._gates(state), lambda s, hex: s.push(self._by(hex)))

    def _by(self, hex: Hex) -> Self:
        return evolve(self, through=(self.selected, hex))

    def _gates(self, state: KasserineFields) -> list[Hex]:
        """The vacated hexes that the selected unit could go on from, if passing one can tell."""
        unit = state.unit(self.selected)
        firsts = [path[1] for path in self.paths(state, unit) if len(path) == 2]
        if len(firsts) < 2 or not control.sensitive_hexes(state, unit.side) & firsts:
            return []
        return [hex for hex in firsts if any(o.actions for o in self._by(hex).offers(state))]

    def goes_on(self, state: KasserineFields, unit: KasserineUnit, hex: Hex) -> bool:
        """Whether a unit may advance a second hex, terrain aside."""
        return self.mobile and unit.counter.motorized

    def cannot_advance(self, state: KasserineFields, unit: Any) -> Refusal | None:
        if unit.counter.towed or unit.deployed:
            return Refusal("13.5.5", f"{unit.id} is a gun that is towed or deployed")
        return None

    def passage(self, state: KasserineFields, unit: Any) -> Passage:
        return bans.after_combat(state, unit, self.rule)

    def paths(self, state: KasserineFields, unit: Any) -> Sequence[Path]:
        enemy, gait, firsts = state.enemy(unit.side), unit.counter.gait, super().paths(state, unit)
        seconds = [
            (origin, hex, beyond)
            for origin, hex in firsts
            if self.goes_on(state, unit, hex)
            and (origin, hex) not in terrain.climbs(state, gait)
            and not (gait.motorized and hex in state.fortified(enemy))  # 14.1.2
            for beyond in self.passage(state, unit).exits(hex)
            if beyond != origin
        ]
        if self.through and self.through[0] == unit.id:
            return [path for path in seconds if path[1] == self.through[1]]
        return [*firsts, *seconds]

    def follow(self, state: KasserineFields, unit: Any, path: Path) -> KasserineFields:
        state = super().follow(state, unit, path)
        return control.release_garrisons(state, state.unit(unit))


@frozen
class FollowEvaders(Advance):
    """The attackers follow a stack that has evaded. Those who do so fight no more in this phase."""

    rule = "9.2.6"

    def goes_on(self, state: KasserineFields, unit: KasserineUnit, hex: Hex) -> bool:
        return hex not in state.zoc(state.enemy(unit.side))

    def proceed(self, state: KasserineFields) -> KasserineFields:
        attacks = (
            eligibility.fought_by(
                state,
                attack,
                [u for u in state.survivors(attack.attackers) if u.id not in self.advanced],
            )
            for attack in state.attacks
        )
        return state.replace(attacks=tuple(attack for attack in attacks if attack.attackers))
