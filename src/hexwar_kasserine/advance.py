"""The advance after combat (13.5) and after an evasion (9.2.6)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from hexwar.engine import Offer
from hexwar.engine.verbs import STEP
from hexwar.grid import Hex
from hexwar.mechanics import Path
from hexwar.rules import Refusal
from hexwar.series import AdvanceAfterCombat
from hexwar_kasserine import control, eligibility, terrain
from hexwar_kasserine.places import off_limits
from hexwar_kasserine.units import ENEMY, KasserineUnit

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState


@frozen
class Advance(AdvanceAfterCombat["KasserineState"]):
    """Attackers enter any of the `hexes` that is empty. After a `mobile` combat, some go on.

    Where the way can matter, `step HEX` first sends the selected unit `through` one of them.
    """

    rule = "13.5.3"

    hexes: tuple[Hex, ...]
    mobile: bool = False
    through: tuple[str, Hex] | None = None

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        yield from AdvanceAfterCombat.offers(self, state)
        if self.selected and len(self.hexes) > 1:
            yield STEP.among(state, self._gates(state), lambda s, hex: s.push(self._by(hex)))

    def _by(self, hex: Hex) -> Advance:
        return evolve(self, through=(self.selected, hex))

    def _gates(self, state: KasserineState) -> list[Hex]:
        """The vacated hexes that the selected unit could go on from, if passing one can tell."""
        unit = state.unit(self.selected)
        firsts = [path[1] for path in self.paths(state, unit) if len(path) == 2]
        if len(firsts) < 2 or not control.stakes(state, unit.side) & firsts:
            return []
        return [hex for hex in firsts if any(o.actions for o in self._by(hex).offers(state))]

    def goes_on(self, state: KasserineState, unit: KasserineUnit, hex: Hex) -> bool:
        """Whether a unit may advance a second hex, terrain aside."""
        return self.mobile and unit.counter.motorized

    def cannot_advance(self, state: KasserineState, unit: Any) -> Refusal | None:
        if unit.counter.towed or unit.deployed:
            return Refusal("13.5.5", f"{unit.id} is a gun that is towed or deployed")
        return None

    def paths(self, state: KasserineState, unit: Any) -> Sequence[Path]:
        enemy, gait, origin = ENEMY[unit.side], unit.counter.gait, unit.place
        steps = terrain.costs(state, gait).crossings
        barred = state.occupied(enemy) | off_limits(state, unit)
        firsts = [(origin, h) for h in self.hexes if h not in barred and (origin, h) in steps]
        seconds = [
            (origin, hex, beyond)
            for _, hex in firsts
            if self.goes_on(state, unit, hex)
            and (origin, hex) not in terrain.climbs(state, gait)
            and not (gait.motorized and hex in state.fortified(enemy))  # 14.1.2
            for beyond in state.board.grid.neighbours(hex)
            if beyond != origin and beyond not in barred and (hex, beyond) in steps
        ]
        if self.through and self.through[0] == unit.id:
            return [path for path in seconds if path[1] == self.through[1]]
        return [*firsts, *seconds]

    def follow(self, state: KasserineState, unit: Any, path: Path) -> KasserineState:
        state = state.log(self.rule, f"{unit.id} advances to {path[-1]}")
        state = control.relocate(state, unit, path)
        return control.release_garrisons(state, state.unit(unit))


@frozen
class FollowEvaders(Advance):
    """The attackers follow a stack that has evaded. Those who do so fight no more in this phase."""

    rule = "9.2.6"

    def goes_on(self, state: KasserineState, unit: KasserineUnit, hex: Hex) -> bool:
        return hex not in state.zoc(ENEMY[unit.side])

    def proceed(self, state: KasserineState) -> KasserineState:
        attacks = (
            eligibility.fought_by(
                state,
                attack,
                [u for u in state.survivors(attack.attackers) if u.id not in self.advanced],
            )
            for attack in state.attacks
        )
        return state.replace(attacks=tuple(attack for attack in attacks if attack.attackers))
