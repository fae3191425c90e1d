"""A game of Salerno '43 in progress."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from attrs import frozen

from hexwar.combat import Odds
from hexwar.engine import Action, PhaseKind, State
from hexwar.errors import unknown_names
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Bonds, Passage, Path, Supply
from hexwar_salerno.combat.battle import Occasion
from hexwar_salerno.combat.proposal import Proposal
from hexwar_salerno.combat.support import MARKERS
from hexwar_salerno.logistics import supply
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, Kind, SalernoUnit
from hexwar_salerno.movement import control, routes, terrain, zones
from hexwar_salerno.movement.routes import Move, Routes
from hexwar_salerno.special import victory

if TYPE_CHECKING:
    from hexwar_salerno.game import Salerno


@frozen(slots=False, kw_only=True, repr=False)
class SalernoState(SalernoFields):
    """One moment of a game of Salerno '43, with its markers as fields."""

    if TYPE_CHECKING:
        game: Salerno

    def score(self) -> Mapping[str, int]:
        return {ALLIED: victory.victory_points(self)}

    def objectives(self, side: str) -> Mapping[Hex, int]:
        return {**{unit.place: 1 for unit in control.beachheads(self)}, **self.board.objectives}

    def hex_markers(self) -> Mapping[Hex, tuple[str, ...]]:
        return self.by_hex(
            ("Allied", self.allied_control),
            ("city battle", self.city_battles),
            ("auto DS", [marker.hex for marker in self.overruns]),
        )

    def controlled(self, side: str) -> HexSet:
        """The ports, cities and objectives that a side controls (16.3.4)."""
        return control.CONTROL.held(self, side)

    def zoc(self, side: str) -> HexSet:
        return zones.front(self, self.game.checked_side(side)).zone

    def bonds(self, side: str) -> Bonds:
        """Return a side's bonds (7.0)."""
        return zones.bonds(self, self.game.checked_side(side))

    def supply(self, side: str) -> Supply:
        return supply.trace(self, self.game.checked_side(side))

    def in_supply(self, unit: SalernoUnit | str) -> bool:
        return supply.in_supply(self, self.unit(unit))

    def passage(self, unit: SalernoUnit) -> Passage:
        return zones.passage(terrain.costs(self, [unit]), *routes.hindrances(self, [unit]))

    def allowance(self, unit: SalernoUnit) -> int:
        return routes.allowance(self, unit)

    def reach(self, unit: SalernoUnit | str) -> Mapping[str, Fraction]:
        """Where a unit could end a move of any kind. A tactical one costs its whole allowance."""
        mover = self.unit(unit)
        return {} if routes.immobile(self, mover) else Routes(self, Move((mover.id,))).costs()

    def path(self, unit: SalernoUnit | str, place: str) -> Path | None:
        mover, target = self.unit(unit), self.board.resolve(place)
        ways = None if routes.immobile(self, mover) else Routes(self, Move((mover.id,)))
        return ways.path(target) if ways and target in ways else None

    def odds(
        self,
        hex: Hex,
        attackers: SalernoUnit | str | Iterable[SalernoUnit | str],
        *,
        main: str | None = None,
        attach: str | None = None,
        support: Iterable[str] = (),
    ) -> Odds:
        """Return the odds before the defender's air support, with any garrison at its best.

        `main` is a formation or a unit's id, and `attach` a unit's id or "" for none; either is
        chosen for the best odds if it is not given. `support` names artillery and markers.
        A stack that is advancing gets the odds of a breakthrough.
        """
        return Proposal(self, hex, attackers, main, attach, support).odds()

    def attack_script(
        self,
        hex: Hex,
        attackers: SalernoUnit | str | Iterable[SalernoUnit | str],
        *,
        main: str | None = None,
        attach: str | None = None,
        support: Iterable[str] = (),
    ) -> list[Action]:
        """Return the actions that declare an attack, or in a movement phase an automatic DS."""
        moving = self.phase_kind is PhaseKind.MOVEMENT
        occasion = Occasion.OVERRUN if moving else Occasion.REGULAR
        return Proposal(self, hex, attackers, main, attach, support, occasion).script()

    def relocate(self, units: Sequence[SalernoUnit], path: Path) -> Self:
        state, side, end = self, units[0].side, path[-1]
        for place in path[1:-1] if state.city_battles else ():
            state = state.put(place, *units)  # 11.6.3: a city battle ends once contact is lost.
        state = control.CONTROL.take(state, side, path).put(end, *units)
        if side == ALLIED and state.turn < control.RELEASE_TURN:
            state = control.release(state, state.board.grid.set(path))
        if side == ALLIED and end in state.board.eastern_areas:
            state = control.capture(state, end)
        return state

    def put(self, place: str, *units: SalernoUnit | str, **changes: Any) -> Self:
        state = State.put(self, place, *units, **changes)
        if not state.city_battles:
            return state
        return state.replace(city_battles=frozenset(filter(state._contested, state.city_battles)))

    def remove(self, unit: SalernoUnit | str, box: str) -> Self:
        old = self.unit(unit)
        state: Self = control.CONTROL.take(self, old.side, [old.place])
        return State.remove(state.put(box, old), old, box)

    def faults(self) -> Iterable[str]:
        yield from State.faults(self)
        for unit in self.units:
            if not 0 <= unit.losses < unit.counter.steps:
                yield f"{unit.id} cannot have lost {unit.losses} of {unit.counter.steps} steps"
            if unit.kind is Kind.BEACHHEAD and not unit.good_order:
                yield f"{unit.id} is a beachhead, which is always in good order"
        remnants = [unit.counter.remnant for unit in self.units if unit.is_remnant]
        for pool in dict.fromkeys(remnants):
            if remnants.count(pool) > self.game.charts.remnants.get(pool, 0):
                yield f"there are more remnants than the display holds for {pool or 'that army'}"
        yield from unknown_names(("support marker", self.ready, MARKERS))

    def _contested(self, city: Hex) -> bool:
        """11.6.3: a city battle lasts while the city is held and the enemy is beside it."""
        stack = self.units.at(city)
        return bool(stack) and city in self.occupied(self.enemy(stack[0].side)).adjacent()
