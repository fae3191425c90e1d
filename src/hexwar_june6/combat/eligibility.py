"""Who may attack what (12.1 to 12.3)."""

from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar_june6.activation.command import formation_of, share_a_beach
from hexwar_june6.model.markers import Attack, Occasion
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, June6Unit, Kind
from hexwar_june6.movement import terrain


def needs_engineers(state: June6Fields, unit: June6Unit, hex: Hex) -> bool:
    """Whether a unit would attack over a major river with the engineers' help (20.31)."""
    return (unit.place, hex) in state.rivers.unbridged and unit.kind is not Kind.COMMANDO


def cannot_attack(state: June6Fields, unit: June6Unit, attack: Attack) -> Refusal | None:
    """Why a unit may not join an attack, whatever it has done this turn."""
    if unit.counter.defends_only:
        return Refusal("12.11", f"{unit.id} can only defend")
    if not unit.hex or attack.hex not in state.board.neighbours(unit.hex):
        return Refusal("12.21", f"{unit.id} is not beside {attack.hex}")
    if unit.id in state.rules.resting and state.turn >= state.rules.resting_from:
        return Refusal("PB6.103", f"{unit.id} is being withdrawn, and attacks no more")
    if (unit.hex, attack.hex) in state.rivers.unbridged:
        if unit.side != ALLIED or unit.motorized:
            return Refusal("12.32", "only Allied foot units attack over an unbridged major river")
        if attack.occasion is not Occasion.REGULAR and unit.kind is not Kind.COMMANDO:
            return Refusal("20.31", "no engineers are at hand for this attack")
    if barrier := terrain.combat_passage(state, unit, ferried=True).refusal(unit.hex, attack.hex):
        return Refusal("12.31", f"{unit.id} could not enter {attack.hex}: {barrier.reason}")
    if attack.occasion is Occasion.REGULAR:
        for other in state.units.each(attack.attackers):
            if not _cooperate(state, unit, other):
                return Refusal("7.56", "two formations never attack together")
    return None


def _cooperate(state: June6Fields, one: June6Unit, other: June6Unit) -> bool:
    if one.command == other.command:
        return True
    divisions = formation_of(state, one).division and formation_of(state, other).division
    return not divisions and one.side == ALLIED and share_a_beach(state, one, other)
