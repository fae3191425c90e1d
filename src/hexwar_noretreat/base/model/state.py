"""The state as the chapters of rules see it: who decides, and what a playbook varies."""

from typing import Self

from attrs import frozen

from hexwar.engine import Result, facts
from hexwar.grid import Hex, HexSet
from hexwar.pieces import DUE, ELIMINATED
from hexwar_noretreat.base.model.attack import Attack
from hexwar_noretreat.base.model.key import MAINLAND, SHEETS
from hexwar_noretreat.base.model.markers import Markers
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN, ITALIAN, side_of
from hexwar_noretreat.base.model.units import POOL, RESERVE, NoRetreatUnit


@frozen(slots=False, kw_only=True, repr=False)
class BaseFields(Markers):
    """The base system's fields. `attack` is the one that is being resolved."""

    attack: Attack | None = None

    # Who decides

    def commands(self, side: str) -> tuple[str, ...]:
        """A side's commands, in the order in which they act."""
        return (side,)

    def chief(self, side: str) -> str:
        """The command that decides for a whole side."""
        return side

    def command_of(self, unit: NoRetreatUnit) -> str:
        """The command that moves a unit."""
        return unit.side

    def seat_for(self, command: str) -> str:
        """The seat that plays a command, after any flip-flop (R7.4)."""
        if not self.swapped:
            return command
        return {GERMAN: self.swapped, self.swapped: GERMAN}.get(command, command)

    def seat_of(self, side: str) -> str:
        return self.seat_for(self.chief(side))

    def owner(self, unit: NoRetreatUnit | str) -> str:
        return self.seat_for(self.command_of(self.unit(unit)))

    def engaged(self, side: str) -> tuple[str, ...]:
        """A side's commands; during an attack, only those that had a unit in it as it began."""
        return tuple(c for c in self.commands(side) if not self.attack or c in self.attack.engaged)

    def troops(self, command: str, box: str | None = None) -> list[NoRetreatUnit]:
        """A command's units on the map, or those in a box."""
        side = side_of(command)
        if not box and command == side == self.chief(side):  # One player has the whole side.
            return self.units.on_map(side)
        units = self.units.at(box) if box else self.units.on_map(side)
        return [unit for unit in units if self.command_of(unit) == command]

    # Places

    def bases(self, side: str) -> HexSet:
        """The hexes by which a side's troops and supplies reach the map (R10.1, R12.1)."""
        return self.allied_sources() if side == ALLIED else self.edge("north_edge")

    def air_cover(self) -> HexSet:
        """The hexes that have Allied air support, full or limited (R2.13)."""
        return self.board.hexes("malta_air") | self.air_range("limited air range")

    def has_room(self, hex: str, unit: NoRetreatUnit) -> bool:
        """Whether a unit could be put in a hex without meeting the enemy or overstacking."""
        stack = self.units.at(hex)
        return not stack or (stack[0].side == unit.side and not self.no_room(hex, unit))

    # What a playbook varies

    def uses_roads(self, unit: NoRetreatUnit) -> bool:
        """Whether a unit gets the road rate now."""
        return True

    def improvement_cost(self, unit: NoRetreatUnit) -> int:
        """R9.2: the cards that it takes to restore a unit."""
        return self.figure("elite improvement") if unit.counter.elite else 1

    def hand_limit(self, side: str) -> int:
        """R5.1: how many cards each of a side's commands may keep."""
        return self.figure("hand limit")

    def may_rebuild(self) -> bool:
        """Whether improvement and reorganization are allowed in this turn."""
        return True

    def withdraws(self, unit: NoRetreatUnit) -> bool:
        """Whether a unit leaves the game in this turn."""
        return unit.counter.withdraws == self.turn

    def invadable(self) -> list[str]:
        """The maps on which the Allies may land now: one a turn (R13.6)."""
        return [s for s in SHEETS if s in self.sheets and self.invaded in ("", s)]

    def free_deployments(self, side: str) -> int:
        """R10.1: how many units a side deploys for nothing."""
        return self.figure(f"{side} free deployments")

    def allied_sources(self) -> HexSet:
        """R11.1: the hexes from which the Allies draw supply."""
        return self.board.grid.set(depot.at for depot in self.depots)

    def counts_shipping(self) -> bool:
        """Whether Allied units need shipping points (R27.1)."""
        return False

    def last_week(self) -> int:
        """R18.1: how long a major offensive can last."""
        return self.figure("weeks")

    def flip_flop_price(self) -> int | None:
        """R7.4: the map points that a change of sides costs; None if there is none to be had."""
        return self.figure("flip-flop price")

    def victor(self, side: str, level: str) -> Result:
        """The result of a side's win."""
        return Result(self.seat_of(side), level)

    def award(self, side: str, points: int, rule: str, cause: str, nation: str = "") -> Self:
        """Give a side event points. `nation` is the Allied one that earned or lost them, if any."""
        gained = self.event_points + (points if side == ALLIED else -points)
        return self.replace(event_points=gained).log(
            rule, f"{side} event points {points:+}: {cause}", facts.score(side, points)
        )

    def capture(self, hex: Hex, unit: NoRetreatUnit) -> Self:
        """R2.11: what follows once a unit has taken a place from the enemy."""
        text = f"{unit.id} takes {self.board[hex].name or hex}"
        state = self.log("R2.11", text, facts.control(unit.side, [hex]))
        if unit.side == ALLIED and hex in self.worths() and "island" in self.board[hex].tags:
            state = state.move_italian_status(1)
        return state.bring_on("rome", "R2.10.1") if state.holds_rome(ALLIED) else state

    def alert(self, sheet: str) -> Self:
        """R13.6.9: the Allies are about to set foot on a map for the first time."""
        state = self.replace(alerted=self.alerted | {sheet})
        if sheet not in MAINLAND:
            return state
        first = self.alerted.isdisjoint(MAINLAND)
        return state.bring_on("first-invasion" if first else "second-invasion", "R13.6.9")

    def declare_armistice(self) -> Self:
        """R26.2.1: Italy leaves the war, and every Italian unit the game."""
        state = self.replace(armistice=True, italy=self.figure("armistice box"))
        state = state.log("R26.2.1", "the armistice is declared")
        for unit in self.units:
            if unit.nation == ITALIAN and unit.box != ELIMINATED:
                state = state.eliminate(unit, "R26.2.1", "the armistice")
        return state

    # What the steps share

    def move_italian_status(self, boxes: int) -> Self:
        """R26.2: move the Italian status marker. Past the last box lies the armistice."""
        if self.armistice:
            return self
        if self.italy + boxes > self.figure("armistice box"):
            return self.declare_armistice()
        italy = max(self.italy + boxes, 0)
        return self.replace(italy=italy).log(
            "R26.2", f"the Italian status marker is in box {italy}"
        )

    def bring_on(self, entry: str, rule: str) -> Self:
        """Put the reinforcements that wait for an event in the reserve."""
        state = self
        for unit in self.units.at(DUE):
            if unit.counter.entry == entry:
                state = state.send(unit, RESERVE, rule, "arrives in the reserve")
        return state

    def eliminate(self, unit: NoRetreatUnit | str, rule: str, cause: str) -> Self:
        """Destroy a unit whole. A fort or a Kampfgruppe can be used again."""
        lost = self.unit(unit)
        box = ELIMINATED if lost.regular or lost.nation == ITALIAN else POOL
        state = self.remove(lost, box)
        if lost.nation == ITALIAN:  # R21.2: its counter does not go back in the cup.
            state = state.update(lost, rolled=lost.rolled)
        return state.log(rule, f"{lost.id} is eliminated: {cause}", facts.eliminate(lost, box))

    def true_strength(self, unit: NoRetreatUnit, roll: int) -> int:
        """R21.2: the strength that a row of untried.csv gives an untried unit."""
        return int(self.game.charts.untried[roll, unit.counter.cup])
