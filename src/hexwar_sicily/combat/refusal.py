"""The reaction phase, and the combat refusal with which it begins (8.2)."""

from collections.abc import Sequence

from attrs import frozen

from hexwar.engine import facts
from hexwar.grid import Hex
from hexwar.mechanics import Passage, Path
from hexwar.pieces import ids, names
from hexwar.procedures import RetreatStack, Then
from hexwar.rules import Refusal
from hexwar.series.declared import OfferEvasion
from hexwar.values import FrozenMap
from hexwar_sicily.combat.advance import occupy
from hexwar_sicily.combat.retreat import clear_paths, retreat_passage, toward_supply
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ITALY, SicilyUnit
from hexwar_sicily.movement.reaction import Reactions
from hexwar_sicily.special.efficiency import EfficiencyCheck, efficiency

_LEAST_RATING_TO_EVADE = 5


def begin_reaction(state: SicilyFields) -> SicilyFields:
    """The defender answers the declared attacks, if there are any."""
    return state.push(Refuse(state.side), Reactions()) if state.attacks else state


def _escapes(state: SicilyFields, units: Sequence[SicilyUnit]) -> list[Path]:
    """8.2.2 to 8.2.4: two hexes, clear of enemy zones, to a hex that is not to be attacked."""
    far = [path for path in clear_paths(state, units) if len(path) == 3 or path[-1] == ITALY]
    return toward_supply(state, units, [path for path in far if not state.attack_on(path[-1])])


@frozen
class Refuse(OfferEvasion[SicilyFields]):
    """8.2.1: a good, supplied, wholly motorized stack may refuse combat."""

    rule = "8.2.1"
    labels = FrozenMap({"evade": "Try to refuse combat in {}"})

    def cannot_evade(self, state: SicilyFields, hex: Hex) -> Refusal | None:
        stack = state.units.at(hex)
        for unit in stack:
            poor = efficiency(state, unit) < _LEAST_RATING_TO_EVADE
            if poor or unit.out_of_supply or not unit.motorized:
                return Refusal(self.rule, f"{unit.id} is not motorized, supplied and rated 5")
        return None if _escapes(state, stack) else Refusal("8.2.4", f"{hex} has no way out")

    def attempt(self, state: SicilyFields, hex: Hex) -> SicilyFields:
        best = max(state.units.at(hex), key=lambda unit: efficiency(state, unit))
        return state.push(RefusalCheck(best.id))


@frozen
class RefusalCheck(EfficiencyCheck):
    """8.2.2: the best unit checks for the stack."""

    rule = "8.2.2"

    def checked(self, state: SicilyFields, unit: SicilyUnit, passed: bool) -> SicilyFields:
        stack = ids(state.units.at(unit.place))
        return state.push(RefusalRetreat(stack), Then(_pursue, unit.place)) if passed else state


@frozen
class RefusalRetreat(RetreatStack[SicilyFields]):
    """The whole stack retreats two hexes."""

    rule = "8.2.3"

    def passage(self, state: SicilyFields, unit: SicilyUnit) -> Passage:
        return retreat_passage(state, unit)

    def ways(self, state: SicilyFields, units: Sequence[SicilyUnit]) -> Sequence[Path]:
        return _escapes(state, units)

    def may_split(self, state: SicilyFields) -> bool:
        return False

    def follow(self, state: SicilyFields, path: Path) -> SicilyFields:
        units = state.units.each(self.units)
        text = f"{names(units)} refuses combat, to {path[-1]}"
        state = state.log("8.2.2", text, facts.retreat(units, path))
        return state.relocate(units, path).update(*self.units, evaded=True)


def _pursue(state: SicilyFields, hex: Hex) -> SicilyFields:
    """8.2.2: the attack is off, and its units may take the hex."""
    attack = state.attack_on(hex)
    assert attack
    return occupy(state.without_attack(attack), hex, state.survivors(attack.attackers))
