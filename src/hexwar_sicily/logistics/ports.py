"""What ports and beaches can supply (5.5)."""

from hexwar.grid import Hex
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, Kind, SicilyUnit


def friendly_ports(state: SicilyFields, side: str) -> list[Hex]:
    """The ports that a side controls."""
    held = state.controlled(side)
    return [hex for hex in state.board.ports if hex in held]


def undamaged_capacity(state: SicilyFields, port: Hex) -> int:
    """A port's printed capacity less its demolitions, which may leave it at -1 (5.5.7)."""
    return state.board.ports[port] - state.demolitions.get(port, 0)


def runs_ports(unit: SicilyUnit) -> bool:
    """Whether a unit is an Allied port unit or engineer."""
    docker = (unit.shore and not unit.beach) or unit.kind is Kind.ENGINEER
    return docker and unit.side == ALLIED


def allied_ports(state: SicilyFields) -> dict[Hex, int]:
    """5.5.3: the ports that the Allies have opened, and their capacities."""
    capacities = {}
    for port in state.board.ports:
        if crews := [unit.counter for unit in state.units.at(port) if runs_ports(unit)]:
            base = max(undamaged_capacity(state, port), 0)
            bonus = sum((state.dockers and c.improved_bonus) or c.port_bonus for c in crews)
            capacities[port] = base + min(bonus, base)
    return capacities


def is_open(state: SicilyFields, hex: Hex) -> bool:
    """5.5.3: whether a hex is a port that had its Allied crew when this turn's supply was judged.

    A position that does not list them has those with a crew that did not join in this turn.
    """
    if state.opened_ports is not None:
        return hex in state.opened_ports
    crews = sum(map(runs_ports, state.units.at(hex)))
    return hex in state.board.ports and crews > (hex in state.ports_joined)


def beaches(state: SicilyFields) -> dict[Hex, int]:
    """5.5.5: the hexes of the beach units that are ashore, and their capacities."""
    return {
        unit.place: unit.counter.capacity // (2 if state.storm else 1)
        for unit in state.units
        if unit.beach and unit.hex and not unit.target
    }
