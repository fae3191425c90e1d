"""Where an advance after combat can lead (14.2 to 14.5)."""

from collections.abc import Iterable
from enum import Enum, auto

from attrs import evolve, frozen

from hexwar.grid import Hex
from hexwar.mechanics import Path
from hexwar.rules import Refusal
from hexwar.values import cached_property
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import SalernoUnit
from hexwar_salerno.movement import terrain
from hexwar_salerno.movement.passing import Passing
from hexwar_salerno.movement.zones import bans, front_of, passage

_SLOW_ADVANCE = 2


class Footing(Enum):
    """How the last hex was entered."""

    FREE = auto()
    HILL_ROAD = auto()
    IN_ZONE = auto()
    HALTED = auto()


@frozen
class Advance:
    """A stack's advance so far.

    A `limited` one may only enter the `vacated` hex. That hex is `free` after a breakthrough
    combat. A stack that has `turned` aside from the first vacated hex owes a hex for it, if it
    goes on to attack (15.2.4).
    """

    vacated: Hex
    hexes: int
    limited: bool = False
    used: int = 0
    footing: Footing = Footing.FREE
    turned: bool = True
    free: bool = False


def hexes_allowed(unit: SalernoUnit, hexes: int) -> int:
    """How many of a result's hexes a unit may advance."""
    if not unit.values.move:
        return 0
    if unit.half_effective:  # 5.7
        return min(hexes, 1)
    return hexes if unit.mechanized and unit.supplied else min(hexes, _SLOW_ADVANCE)


class Ways:
    """The ways on for an advancing stack."""

    def __init__(self, state: SalernoFields, party: Iterable[str], advance: Advance) -> None:
        self.state, self.advance, self.board = state, advance, state.board
        self.units = units = state.units.each(party)
        self.here, side = units[0].place, units[0].side
        self.allowance = min(hexes_allowed(unit, advance.hexes) for unit in units)
        self._zone = state.zoc(state.enemy(side))
        barred = bans(state, units, advance.vacated)
        self._passage = passage(terrain.costs(state, units), *barred)
        # 14.5: the hex that was attacked lies open over a river or a mountain.
        fresh = advance.used == 0 and not any(unit.half_effective for unit in units)
        rough = terrain.first_hex_costs if fresh else terrain.costs
        self.first_passage = passage(rough(state, units), *barred)

    def refusal(self, advance: Advance, here: str, there: str) -> Refusal | None:
        """Why the stack cannot take one step at some point of its advance."""
        vacated = there == advance.vacated
        if advance.limited and not vacated:
            return Refusal("14.2.2", f"a limited advance leads only to {advance.vacated}")
        if advance.footing is Footing.HALTED:
            return Refusal("14.5", f"the advance has ended in {here}")
        if advance.footing is Footing.IN_ZONE:
            return Refusal("14.4.1", "an advance ends in an enemy zone of control")
        if advance.used >= self.allowance and not (vacated and advance.free):
            return Refusal("14.2.1", f"the stack may advance {self.allowance} hexes at most")
        if vacated and (advance.used == 0 or advance.free):
            return _as_advance(self.first_passage.refusal(here, there))
        if refusal := self._passage.refusal(here, there):
            return _as_advance(refusal)
        features = self.board.features(here, there)
        if "river" in features and (here, there) not in self.board.roads:
            return Refusal("14.5", "an advance fords a river only into the hex that was attacked")
        if advance.vacated not in (here, there) and self._same_zone(here, there):
            return Refusal("14.4.1", "an advance cannot slip along one enemy unit's zone")
        return None

    def after(self, advance: Advance, here: str, there: str) -> Advance:
        """The advance once it has taken a step."""
        board, vacated = self.board, there == advance.vacated
        by_road = (here, there) in board.roads or (here in board.boxes and self._on_road(there))
        hill = there not in board.boxes and board[there].terrain == "hill"
        if (
            there in board.boxes
            or advance.limited
            or (not by_road and (hill or advance.footing is Footing.HILL_ROAD))
            or terrain.scattered(self.state, self.units, here, there)
        ):
            footing = Footing.HALTED
        elif there in self._zone and not vacated:
            footing = Footing.IN_ZONE
        else:
            footing = Footing.HILL_ROAD if hill else Footing.FREE
        return evolve(
            advance,
            used=advance.used + (not (vacated and advance.free)),
            footing=footing,
            turned=advance.turned and not (vacated and advance.used == 0),
            free=False,
        )

    def steps(self) -> list[str]:
        """The places that the stack can enter next, on its way to one in which it may stop."""
        return [
            there
            for there in self._exits(self.advance, self.here)
            if self.fits(there) or self.paths(self.after(self.advance, self.here, there), there)
        ]

    def paths(self, advance: Advance, start: str) -> dict[str, Path]:
        """The path that suffers least to each place in which the stack may stop."""
        found: dict[str, list[Path]] = {}
        queue: list[tuple[Advance, Path]] = [(advance, (start,))]
        seen = set()
        for advance, path in queue:
            for there in self._exits(advance, path[-1]):
                onward, longer = self.after(advance, path[-1], there), (*path, there)
                outcome = (
                    there,
                    onward.footing,
                    self._halved(longer),
                    self._passing.effects(longer),
                )
                if there not in path and outcome not in seen:
                    seen.add(outcome)
                    queue.append((onward, longer))
                    found.setdefault(there, []).append(longer)
        return {end: min(paths, key=self._price) for end, paths in found.items() if self.fits(end)}

    def _price(self, path: Path) -> tuple[int, ...]:
        alarmed, taken = self._passing.effects(path)
        return self._halved(path), len(alarmed), len(path), -len(taken)

    def _halved(self, path: Path) -> int:
        return len(terrain.scattered(self.state, self.units, *path[:2]))

    @cached_property
    def _passing(self) -> Passing:
        return Passing(self.state, self.units[0].side)

    def fits(self, place: str) -> bool:
        """14.1: whether the stack could stop in a place within the stacking limit."""
        return place in self.board.boxes or not self.state.no_room(place, *self.units)

    def _exits(self, advance: Advance, here: str) -> list[str]:
        stopped = advance.footing in (Footing.HALTED, Footing.IN_ZONE)
        if stopped or (advance.used >= self.allowance and not advance.free):
            return []
        return [to for to in self.board.neighbours(here) if not self.refusal(advance, here, to)]

    def _same_zone(self, here: str, there: str) -> bool:
        if here not in self._zone or there not in self._zone:
            return False
        flanks = (hex for hex in self.board.neighbours(here) if hex in self.board.neighbours(there))
        enemies = [u for hex in flanks for u in self.state.units.at(hex)]
        zones = (front_of([u], self.board).zone for u in enemies if u.side != self.units[0].side)
        return any(here in zone and there in zone for zone in zones)

    def _on_road(self, hex: Hex) -> bool:
        return any(hex in hexes for hexes in self.board.road_hexes.values())


def _as_advance(refusal: Refusal | None) -> Refusal | None:
    """A refusal of movement, under the number that carries it over to advances."""
    rules = {"7.2": "14.4.2", "5.5": "14.5", "5.6": "14.5"}
    return refusal and Refusal(rules.get(refusal.rule, refusal.rule), refusal.reason)
