"""Who controls which hex, and what passing through changes (3.2)."""

from collections.abc import Sequence

from hexwar.engine import facts
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Path, zone_of_control
from hexwar.procedures import Control
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, AXIS, SicilyUnit
from hexwar_sicily.movement.area import area
from hexwar_sicily.movement.terrain import costs
from hexwar_sicily.special.victory import victory_hexes


class LandControl(Control[SicilyFields]):
    """3.1, 3.2: all land is Axis at first. Units and their undisputed zones take it."""

    side = ALLIED
    marker = "allied_control"
    by_zones = True

    def places(self, state: SicilyFields) -> HexSet:
        return area(state)

    def taken(self, state: SicilyFields, side: str, hex: Hex) -> SicilyFields:
        board = state.board
        if hex in victory_hexes(state):
            text = f"{board[hex].name or hex} comes under {side} control"
            state = state.log("PB4.2", text, facts.control(side, [hex]))
        if side == ALLIED and hex == board.messina:
            return state.replace(messina_bonus=state.game.charts.turn(state.turn).messina)
        if side == ALLIED and hex in (board.palermo, board.catania):
            return state.replace(captured=state.captured | {hex})
        return state

    def passed(self, state: SicilyFields, units: Sequence[SicilyUnit], path: Path) -> SicilyFields:
        """Settle control once some friends have gone along a path, with their zones."""
        board, side = state.board, units[0].side
        enemy, passed = state.enemy(side), board.land & path[:-1]
        zones = ((passed, costs(state, unit).crossings) for unit in units if unit.has_zone)
        swept = passed | (zone_of_control(board.grid, *zones) - board.cities - state.zoc(enemy))
        ours, theirs = self.claimed(state, side), self.claimed(state, enemy)
        taken, marked = (swept - theirs) | ours, self.marked(state)
        allied = (marked - theirs) | taken if side == ALLIED else (marked - taken) | theirs
        return self._hand_over(state, allied & area(state))

    def settle(self, state: SicilyFields) -> SicilyFields:
        return self._hand_over(state, self.held(state, ALLIED))

    def _hand_over(self, state: SicilyFields, allied: HexSet) -> SicilyFields:
        """Mark just these hexes as Allied. Both sides' captures are told in the hexes' order."""
        if allied == (marked := self.marked(state)):
            return state
        gained, lost = allied - marked, marked - allied
        state = self.mark(self.mark(state, ALLIED, gained), AXIS, lost)
        for hex in gained | lost:
            state = self.taken(state, ALLIED if hex in gained else AXIS, hex)
        return state


CONTROL = LandControl()
