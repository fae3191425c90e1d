"""A game of Invasion: Sicily in progress."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, Self, cast

from attrs import frozen

from hexwar.combat import Odds
from hexwar.engine import Action, PhaseKind, State
from hexwar.engine.verbs import END, RESOLVE
from hexwar.errors import unknown_names
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Passage, Path, Supply
from hexwar_sicily.combat.proposal import proposed_odds
from hexwar_sicily.logistics import supply
from hexwar_sicily.logistics.reinforcements import note_entry
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, RESERVES, SicilyUnit, Values
from hexwar_sicily.movement import routes, zones
from hexwar_sicily.movement.area import area
from hexwar_sicily.movement.control import CONTROL
from hexwar_sicily.movement.moving import MovementPhase, immobile
from hexwar_sicily.movement.reaction import reaction_route
from hexwar_sicily.special import secrecy, victory
from hexwar_sicily.special.efficiency import efficiency
from hexwar_sicily.special.step_losses import eliminate


@frozen(slots=False, kw_only=True, repr=False)
class SicilyState(SicilyFields):
    """One moment of a game of Invasion: Sicily, with its markers as fields.

    `victory_points` leaves out the places and airfields that the Allies hold; `score` has all.
    """

    def score(self) -> Mapping[str, int]:
        return {ALLIED: victory.total(self)}

    def objectives(self, side: str) -> Mapping[Hex, int]:
        return victory.goals(self, self.game.checked_side(side))

    def hex_markers(self) -> Mapping[Hex, tuple[str, ...]]:
        """Control is marked only where it counts: on the objectives and the ports."""
        return self.by_hex(
            ("Allied", self.controlled(ALLIED) & [*victory.objectives(self), *self.board.ports]),
            *((f"damage {damage}", [port]) for port, damage in self.demolitions.items()),
            *self.series_markers(),
        )

    def controlled(self, side: str) -> HexSet:
        """The hexes that a side controls (3.2)."""
        return CONTROL.held(self, side)

    def playing_area(self) -> HexSet:
        """The scenario's land, and the sea beside it from which invaders come."""
        land = area(self)
        return land | (land.adjacent() - self.board.land)

    def zoc(self, side: str) -> HexSet:
        return zones.zone(self, self.game.checked_side(side))

    def supply(self, side: str) -> Supply:
        """Where ordinary units have a route to a source, whether or not it could serve them all."""
        return supply.trace(self, self.game.checked_side(side))

    def in_supply(self, unit: SicilyUnit | str) -> bool:
        """Whether a unit has a route or needs none. Its source may still be full (5.5.3)."""
        found = self.unit(unit)
        if found.hex is None or found.shore or found.target:
            return True
        return found.hex in supply.trace(self, found.side, supply.climbs(found))

    def port_capacities(self, side: str) -> Mapping[Hex, int]:
        """Return how many units each of a side's working ports can supply (5.5)."""
        return supply.port_capacities(self, self.game.checked_side(side))

    def efficiency(self, unit: SicilyUnit | str, in_combat: bool = False) -> int:
        """Return a unit's efficiency rating now (3.6)."""
        return efficiency(self, self.unit(unit), in_combat)

    def passage(self, unit: SicilyUnit) -> Passage:
        return routes.passage(self, unit)

    def allowance(self, unit: SicilyUnit) -> int:
        return routes.allowance(self, unit)

    def reach(self, unit: SicilyUnit | str) -> Mapping[str, Fraction]:
        mover = self.unit(unit)
        if routes.in_phase(self, mover, PhaseKind.REACTION):
            return reaction_route(self, mover) or {}
        return {} if immobile(self, mover) else State.reach(self, mover)

    def path(self, unit: SicilyUnit | str, place: str) -> Path | None:
        within = self.board.resolve(place) in self.reach(unit)
        return State.path(self, unit, place) if within else None

    def odds(
        self,
        hex: Hex,
        attackers: SicilyUnit | str | Iterable[SicilyUnit | str],
        *,
        lead: str | None = None,
        support: Iterable[str] = (),
    ) -> Odds:
        """Return the odds if all checks pass, against the best lead unit with no support.

        `lead` is chosen for the best odds if it is not given. `support` names artillery, and points
        as in `air-2` or `naval-3`. An untried unit counts with the figures of its stand-in.
        """
        hex = self.board.grid.resolve(hex)
        return proposed_odds(self, hex, self.party(attackers), lead, support)

    def attack_in_hand(self) -> Iterable[str]:
        return (*self.combat.attackers, self.combat.hex) if self.combat else ()

    def attack_script(
        self, hex: Hex, attackers: SicilyUnit | str | Iterable[SicilyUnit | str]
    ) -> list[Action]:
        """Return the actions that end movement and declare an attack, or that fight one."""
        if self.phase_kind is PhaseKind.COMBAT:
            return [RESOLVE(hex)]
        moving = isinstance(self.step, MovementPhase) and self.phase_kind is PhaseKind.MOVEMENT
        return [END()] * moving + State.attack_script(self, hex, attackers)

    def redacted(self, seat: str) -> Self:
        return cast(Self, secrecy.redacted(self, seat))

    def resampled(self, seat: str, rng: Random) -> Self:
        return cast(Self, secrecy.resampled(self, seat, rng))

    def faults(self) -> Iterable[str]:
        board, afloat = self.board, [unit for unit in self.units if unit.target]
        yield from SicilyFields.faults(self.update(*afloat, hex=None))
        for unit in afloat:
            off_shore = unit.hex in board.sea and unit.target in board.neighbours(unit.place)
            if not off_shore or unit.target not in board.land or unit.side != ALLIED:
                yield f"{unit.id} is no Allied unit in a sea hex off {unit.target}"
        for unit in self.units:
            if len(unit.proved) not in (0, len(Values._fields)):
                yield f"{unit.id} must prove to have {', '.join(Values._fields)}"
        yield from unknown_names(
            ("port", [*self.demolitions, *(self.opened_ports or ())], board.ports),
            ("group", [u.counter.group for u in self.units if u.counter.group], RESERVES),
        )

    # What the steps call

    def put(self, place: str, *units: SicilyUnit | str, **changes: Any) -> Self:
        if place in self.board.boxes:  # 5.1.1, 5.1.2
            return State.put(self, place, *units, target="", out_of_supply=False, **changes)
        state: Any = State.put(self, place, *units, **{"target": "", **changes})
        for unit in map(self.unit, units):
            if unit.box or unit.target or unit.transported:
                state = note_entry(state, unit)
        return cast(Self, state)

    def relocate(self, units: Sequence[SicilyUnit], path: Path) -> Self:
        return cast(Self, CONTROL.passed(self.put(path[-1], *units), units, path))

    def eliminate(
        self, unit: SicilyUnit | str, rule: str, cause: str, in_transit: bool = False
    ) -> Self:
        return cast(Self, eliminate(self, self.unit(unit), rule, cause, in_transit))
