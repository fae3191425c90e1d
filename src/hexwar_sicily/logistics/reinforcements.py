"""Arrivals, withdrawals, and the reserves whose use has a price (14.4, PB4.5, PB5.3.4)."""

from hexwar.engine import facts
from hexwar.pieces import DUE, ELIMINATED, WITHDRAWN
from hexwar_sicily.logistics.transfers import book
from hexwar_sicily.model.markers import Mission
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import (
    AFRICA,
    ALLIED,
    AXIS,
    HOME,
    ITALY,
    REACTION_GROUP,
    RESERVES,
    SicilyUnit,
)
from hexwar_sicily.special.victory import award


def arrive(state: SicilyFields) -> SicilyFields:
    """Put this turn's reinforcements in their holding boxes."""
    for unit in state.units.at(DUE):
        if state.rules.arrivals.get(unit.id, state.turn + 1) <= state.turn:
            state = state.send(unit, HOME[unit.side], "PB3.1.3", f"arrives in {HOME[unit.side]}")
    return state


def allies_in_calabria(state: SicilyFields) -> bool:
    """Whether an Allied unit stands on the mainland."""
    return bool(state.occupied(ALLIED) & state.board.calabria)


def _starts_in_italy(state: SicilyFields, unit: SicilyUnit) -> bool:
    """PB5.4.4: a reaction group that is set up in Italy meets an invasion at no price."""
    return str(state.rules.position.units.get(unit.id)).casefold() == ITALY


def note_entry(state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
    """What follows when a unit has come from a box or the sea to a hex."""
    group = unit.counter.group
    if group and group not in state.committed:
        state = state.replace(committed=state.committed | {group})
        if unit.side == ALLIED or not (_starts_in_italy(state, unit) and allies_in_calabria(state)):
            state = award(state, RESERVES[group], f"{group} committed")
    if not state.calabria_invaded and allies_in_calabria(state):
        reserves = [u for u in state.units.at(DUE) if u.counter.group == REACTION_GROUP]
        state = state.replace(calabria_invaded=True).put(ITALY, *reserves)
        fact = facts.place(reserves, ITALY) if reserves else facts.note()
        state = state.log("PB5.3.4", "the Allies are in Calabria: the reaction group is free", fact)
    return state


def withdraw(state: SicilyFields) -> SicilyFields:
    """Take away the phasing side's units whose time is up. Allied ones need shipping (6.3.2)."""
    for id, turn in state.rules.withdrawals.items():
        if turn != state.turn or id not in state.units.ids:
            continue
        unit = state.unit(id)
        if unit.side != state.side or unit.box in (ELIMINATED, WITHDRAWN):
            continue
        if unit.side == AXIS and allies_in_calabria(state):
            continue
        if unit.side == ALLIED and unit.hex:
            state = book(state, Mission.SEA, unit, AFRICA)
        state = state.withdraw(unit, "PB5.2.4" if unit.side == ALLIED else "PB5.3.4")
    return state
