"""The odds of an attack that is only being thought about."""

from collections.abc import Iterable

from hexwar.combat import Odds
from hexwar.errors import IllegalAction
from hexwar.grid import Hex
from hexwar.pieces import ids
from hexwar.values import FrozenMap, several
from hexwar_sicily.combat.battle import Battle, best_defense_lead
from hexwar_sicily.combat.declaration import with_invaders
from hexwar_sicily.combat.eligibility import cannot_attack, cannot_lead
from hexwar_sicily.combat.support import cannot_support, fire_of
from hexwar_sicily.model.markers import Combat
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import SicilyUnit


def proposed_odds(
    state: SicilyFields, hex: Hex, units: list[SicilyUnit], lead: str | None, support: Iterable[str]
) -> Odds:
    """The odds if every check passes, against the defender's best lead unit and no support."""
    if not units:
        raise IllegalAction("8.1.1", "an attack needs an attacker")
    side, defenders = units[0].side, state.units.at(hex)
    if not defenders or defenders[0].side == side:
        raise IllegalAction("8.1.1", f"{hex} holds no enemy")
    for unit in units:
        if unit.side != side or unit.hex not in state.board.grid.neighbours(hex):
            raise IllegalAction("8.1.1", f"{unit.id} is no friendly unit next to {hex}")
        if refusal := cannot_attack(state, unit, hex):
            raise refusal.error()
    best = best_defense_lead(state, hex)
    attackers = with_invaders(state, hex, ids(units))
    combat = Combat(side=side, hex=hex, attackers=attackers, defense_lead=best)
    committed: tuple[str, ...] = ()
    for source in dict.fromkeys(several(support)):
        if refusal := cannot_support(state, combat, side, source, committed):
            raise refusal.error()
        committed += (source,)
    combat = combat.replace(fire=FrozenMap({side: fire_of(committed)}))
    leads = [u.id for u in state.units.each(attackers) if not cannot_lead(state, combat, u)]
    if lead is not None:
        if lead not in attackers:
            raise IllegalAction("9.3.1", f"{lead} is not among the attackers")
        if refusal := cannot_lead(state, combat, state.unit(lead)):
            raise refusal.error()
        leads = [lead]
    each = (Battle(state, combat.replace(lead=id)).odds() for id in leads)
    return max(each, key=lambda odds: (odds.ratio.value, -odds.drm))
