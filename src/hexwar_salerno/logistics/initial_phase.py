"""The initial phase (3.0)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import END, REPLACE, SELECT
from hexwar.pieces import ELIMINATED
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_salerno.combat.support import cannot_reload, fired_artillery, resupply_offer
from hexwar_salerno.logistics import replacements
from hexwar_salerno.logistics.reinforcements import Jump, arrivals, paratroops
from hexwar_salerno.logistics.replacements import Point
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, Kind, SalernoUnit
from hexwar_salerno.special import campaign


def begin_initial(state: SalernoFields) -> SalernoFields:
    """Begin a side's initial phase."""
    spending = InitialPhase(replacements.points_due(state))
    state = state.push(Then(arrivals), spending, Then(_reload_rockets))
    if state.side == ALLIED:
        return campaign.eighth_army_arrives(state)
    return campaign.withdraw_panzers(state)


def _reload_rockets(state: SalernoFields) -> SalernoFields:
    """19.1: the Nebelwerfers are made ready for nothing."""
    for guns in fired_artillery(state):
        if guns.kind is Kind.NEBELWERFER and not cannot_reload(state, guns):
            state = state.update(guns, fired=False).log("19.1", f"{guns.id} is ready again")
    return state


@frozen
class InitialPhase(Decision[SalernoFields]):
    """The phasing side spends its `points` of replacements and its supply, and makes its drops."""

    rule = "3.0"
    prompt = "take a replacement, resupply artillery, select a unit to drop, or end the phase"
    role = Role.PHASE
    labels = FrozenMap({"select": "Drop {} by parachute"})

    points: tuple[Point, ...]
    served: tuple[str, ...] = ()

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        def refusal(state: SalernoFields, unit: SalernoUnit) -> Refusal | None:
            if unit.id in self.served:
                return Refusal("20.2", f"{unit.id} has had its replacement for this turn")
            return replacements.irreplaceable(state, unit, self.points)

        worn = [u for u in state.units.of(state.side) if u.losses or u.box == ELIMINATED]
        yield REPLACE.units(state, worn, self._replace, unless=refusal, why_not=refusal)
        yield resupply_offer(state, self)
        jumping = paratroops(state)
        yield SELECT.units(state, jumping, lambda state, unit: state.push(Jump(unit.id), self))
        late = Refusal("21.6.1", "an airdrop cannot be put off")
        yield END.alone(refusal=late if jumping else None)

    def _replace(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        points = list(self.points)
        points.remove(replacements.point_for(unit, self.points) or points[0])
        rest = InitialPhase(tuple(points), (*self.served, unit.id))
        return replacements.replace(state.push(rest), unit)
