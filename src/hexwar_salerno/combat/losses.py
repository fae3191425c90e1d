"""Step losses, remnants and disruption (10.2 to 10.4, 13.1)."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, facts
from hexwar.engine.verbs import CHOOSE
from hexwar.pieces import ELIMINATED, ids
from hexwar.procedures import TakeLosses
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_salerno.combat.battle import Attack, contributing, defending
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import Kind, Order, SalernoUnit


def remnant_free(state: SalernoFields, unit: SalernoUnit) -> bool:
    """Whether the display holds a remnant for a unit. The Eighth Army has none (S2.3.6)."""
    pool = unit.counter.remnant
    in_use = sum(other.is_remnant and other.counter.remnant == pool for other in state.units)
    return in_use < state.game.charts.remnants.get(pool, 0)


def lose_step(
    state: SalernoFields, unit: SalernoUnit, rule: str, grave: str = ELIMINATED
) -> SalernoFields:
    """Take a step from a unit. If that destroys it, it goes to the box `grave`."""
    if unit.steps == 1:
        return state.eliminate(unit, rule, "it has lost its last step", grave)
    if unit.losses == 0:
        return state.update(unit, losses=1).log(rule, f"{unit.id} loses a step", facts.loss(unit))
    if remnant_free(state, unit):
        return state.push(FormRemnant(unit.id, grave))
    return state.eliminate(unit, "10.4.2", "no remnant is free", grave)


def disrupt(
    state: SalernoFields, units: Iterable[SalernoUnit], rout: bool = False
) -> SalernoFields:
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


def pick_loss(state: SalernoFields, picker: str, *ranks: Sequence[SalernoUnit]) -> SalernoFields:
    """Have a side pick a step loss from the first of these groups that has a unit in it."""
    exposed = next(filter(None, ranks), ())
    return state.push(PickLoss(ids(exposed), 1, side=picker)) if exposed else state


@frozen
class PickLoss(TakeLosses[SalernoFields]):
    """One side picks the unit that loses a step."""

    rule = "10.2.1"
    prompt = "pick the unit that loses a step"

    def lose(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        return lose_step(state, unit, "10.3")

    def not_exposed(self, state: SalernoFields, unit: SalernoUnit) -> Refusal:
        return Refusal("10.2.2", f"{unit.id} did not bear this fight")


@frozen
class FormRemnant(Decision[SalernoFields]):
    """10.4.2: on its second loss, a three-step unit's owner may save a remnant of it."""

    rule = "10.4.2"
    prompt = "choose between a remnant and elimination"
    role = Role.COMBAT
    labels = FrozenMap(
        {
            "choose remnant": "Save a remnant of {units}",
            "choose elimination": "Let {units} be eliminated",
        }
    )

    unit: str
    grave: str

    def player(self, state: SalernoFields) -> str:
        return state.units[self.unit].side

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield CHOOSE.among(state, ("remnant", "elimination"), self._settle)

    def _settle(self, state: SalernoFields, choice: str) -> SalernoFields:
        if choice == "elimination":
            return state.eliminate(self.unit, self.rule, "no remnant is formed", self.grave)
        text, loss = f"{self.unit} becomes a remnant", facts.loss(state.unit(self.unit))
        return state.update(self.unit, losses=2).log("10.4.1", text, loss)


def attacker_loss(state: SalernoFields, attack: Attack, picker: str) -> SalernoFields:
    """10.2.2: the main assault force loses a step, or else any other attacker."""
    return pick_loss(state, picker, *map(state.survivors, (attack.main_force, attack.attackers)))


def defender_loss(state: SalernoFields, attack: Attack, picker: str) -> SalernoFields:
    """10.2.2: a defender that lent strength loses a step, or else any other, artillery last."""
    defenders = defending(state, attack)
    troops = [unit for unit in defenders if not unit.counter.asu]
    guns = [unit for unit in defenders if not unit.routed]
    return pick_loss(state, picker, contributing(troops), troops, guns, defenders)
