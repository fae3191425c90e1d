"""The port supply, supply and final supply phases (R11, R12, R17)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Offer, Role, Verb, verbs
from hexwar.values import FrozenMap
from hexwar_noretreat.base.combat.losses import lose_step
from hexwar_noretreat.base.model.decisions import Order
from hexwar_noretreat.base.model.sides import ALLIED, NATIONS
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import PORT

LIFT = Verb("lift", "place", label="Take up the marker in {}")


def begin_ports(state: BaseFields) -> BaseFields:
    return state.push(*map(Ports, state.commands(ALLIED)))


@frozen
class Ports(Order[BaseFields]):
    """A command opens ports, and takes up markers that it wants back."""

    rule, prompt = "R11.1", "place a port marker, lift a marker, or end"
    role = Role.PHASE
    labels = FrozenMap({"place": "Open the port of {}"})

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        if state.ready(PORT, self.command):
            ports = (state.board.hexes("port") & state.allied_control) - state.off_limits
            ports -= [depot.at for depot in state.depots if depot.kind == PORT]
            yield verbs.PLACE.among(state, ports, self._open)
        yield LIFT.among(state, self._laid(state), self._lift)
        yield verbs.END.alone()

    def _laid(self, state: BaseFields) -> dict[str, int]:
        return {
            depot.at: index
            for index, depot in enumerate(state.depots)
            if depot.at in state.board.grid and depot.nation in NATIONS[self.command]
        }

    def _open(self, state: BaseFields, hex: str) -> BaseFields:
        state = state.with_depot(state.ready(PORT, self.command)[0], hex)
        return state.log(self.rule, f"the port in {hex} is opened").push(self)

    def _lift(self, state: BaseFields, hex: str) -> BaseFields:
        back = state.turn + state.figure("marker delay")
        state = state.with_depot(self._laid(state)[hex], back=back)
        return state.log("R11.2", f"the marker in {hex} is lifted until turn {back}").push(self)


def begin_supply(state: BaseFields) -> BaseFields:
    """R12.2: mark the side's units that have no line, and ready them all for the player turn."""
    lines, readied = state.supply(state.side).hexes, []
    for unit in state.units.on_map(state.side):
        cut_off = unit.hex not in lines and not unit.local
        if cut_off and not unit.out_of_supply:
            state = state.log("R12.2", f"{unit.id} is out of supply")
        if unit.moved or unit.fought or cut_off != unit.out_of_supply:
            readied.append(unit.replace(out_of_supply=cut_off, moved=False, fought=False))
    return state.replace(units=state.units.updated(*readied))


def final_supply(state: BaseFields) -> BaseFields:
    """R17.1: a marked unit that still has no line loses a step, in a turn's first week only."""
    marked = [unit for unit in state.units.on_map() if unit.out_of_supply]
    lines = {side: state.supply(side) for side in {unit.side for unit in marked}}
    for unit in marked:
        if unit.hex in lines[unit.side]:
            state = state.update(unit, out_of_supply=False)
        elif state.week <= 1:
            state = lose_step(state, unit, "R17.1", "no supply")
    return state
