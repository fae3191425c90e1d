"""Step losses, remnants and disruption (10.2 to 10.4, 13.1)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Automatic, Decision, Offer
from hexwar.engine.verbs import CHOOSE, LOSE
from hexwar.pieces import ELIMINATED
from hexwar.rules import Refusal
from hexwar_salerno.units import Kind, Order, SalernoUnit

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState


def remnant_free(state: SalernoState, unit: SalernoUnit) -> bool:
    """Whether the display holds a remnant for a unit. The Eighth Army has none (S2.3.6)."""
    pool = unit.counter.remnant
    in_use = sum(other.is_remnant and other.counter.remnant == pool for other in state.units)
    return in_use < state.game.charts.remnants.get(pool, 0)


def lose_step(
    state: SalernoState, unit: SalernoUnit, rule: str, grave: str = ELIMINATED
) -> SalernoState:
    """Take a step from a unit. If that destroys it, it goes to the box `grave`."""
    if unit.steps == 1:
        return state.eliminate(unit, rule, "it has lost its last step", grave)
    if unit.losses == 0:
        return state.update(unit, losses=1).log(rule, f"{unit.id} loses a step")
    if remnant_free(state, unit):
        return state.push(FormRemnant(unit.id, grave))
    return state.eliminate(unit, "10.4.2", "no remnant is free", grave)


def disrupt(state: SalernoState, units: Iterable[SalernoUnit], rout: bool = False) -> SalernoState:
    """13.1: disrupt units. A second disruption, or a `rout`, puts them in full retreat."""
    for unit in units:
        if unit.kind is Kind.BEACHHEAD or unit.routed:  # 18.1.3
            continue
        if unit.good_order and not rout:
            state = state.update(unit, order=Order.DISRUPTED)
            state = state.log("13.1.2", f"{unit.id} is disrupted")
        else:
            state = state.update(unit, order=Order.FULL_RETREAT)
            state = state.log("13.1.3", f"{unit.id} goes into full retreat")
    return state


def survivors(state: SalernoState, ids: Iterable[str]) -> list[SalernoUnit]:
    """Those of some units that are still alive."""
    return [unit for unit in state.units.each(ids) if unit.steps]


def pick_loss(state: SalernoState, picker: str, *ranks: Sequence[SalernoUnit]) -> SalernoState:
    """Have a side pick a step loss from the first of these groups that has a unit in it."""
    exposed = next(filter(None, ranks), ())
    return state.push(PickLoss(picker, tuple(unit.id for unit in exposed))) if exposed else state


@frozen
class PickLoss(Decision["SalernoState"]):
    """One side picks the unit that loses a step."""

    rule = "10.2.1"
    prompt = "pick the unit that loses a step"

    picker: str
    exposed: tuple[str, ...]

    def player(self, state: SalernoState) -> str:
        return self.picker

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        yield LOSE.units(
            state,
            state.units.each(self.exposed),
            lambda state, unit: lose_step(state, unit, "10.3"),
            why_not=lambda _, unit: Refusal("10.2.2", f"{unit.id} did not bear this fight"),
        )


@frozen
class FormRemnant(Decision["SalernoState"]):
    """10.4.2: on its second loss, a three-step unit's owner may save a remnant of it."""

    rule = "10.4.2"
    prompt = "choose between a remnant and elimination"

    unit: str
    grave: str

    def player(self, state: SalernoState) -> str:
        return state.units[self.unit].side

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        yield CHOOSE.among(state, ("remnant", "elimination"), self._settle)

    def _settle(self, state: SalernoState, choice: str) -> SalernoState:
        if choice == "elimination":
            return state.eliminate(self.unit, self.rule, "no remnant is formed", self.grave)
        return state.update(self.unit, losses=2).log("10.4.1", f"{self.unit} becomes a remnant")


@frozen
class AttackerLoss(Automatic["SalernoState"]):
    """10.2.2: the main assault force loses a step, or else any other attacker."""

    main_force: tuple[str, ...]
    attackers: tuple[str, ...]
    picker: str

    def run(self, state: SalernoState) -> SalernoState:
        ranks = (survivors(state, ids) for ids in (self.main_force, self.attackers))
        return pick_loss(state, self.picker, *ranks)
