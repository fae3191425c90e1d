"""Where a stack can go: by normal, extended or tactical movement, or by sea (5.0, 6.2).

Nobody declares the kind of move. A path is legal while at least one kind still explains it.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from attrs import frozen

from hexwar.mechanics import Bar, Hindrance, Passage, Path, Reach, Stop, Toll
from hexwar.procedures import MoveStack, Route
from hexwar.rules import Refusal
from hexwar.values import cached_property
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, OUT_OF_PLAY, RESERVE, Kind, Order, SalernoUnit
from hexwar_salerno.movement import terrain
from hexwar_salerno.movement.control import closed_areas, unreleased
from hexwar_salerno.movement.naval import AFLOAT, Voyages
from hexwar_salerno.movement.passing import Passing
from hexwar_salerno.movement.zones import bans, barred, beside, front, passage

TACTICAL_HEXES = 2
_EXTENDED_POINTS = 3
_ZONE_EXIT_COST = 2
_TRUCK_ALLOWANCE = 5


@frozen(kw_only=True)
class Move(MoveStack[SalernoFields]):
    """A move so far. It is `tactical` once no other kind of movement can explain it.

    A move that has come near the enemy is not `extendable`. After a `voluntary_rout`, units leave
    an enemy zone for nothing (13.3.4).
    """

    tactical: bool = False
    extendable: bool = True
    sailed: bool = False
    voluntary_rout: bool = False

    @property
    def points_spent(self) -> Fraction | int:
        """The points that the stack has paid. All its units pay the same."""
        return self.spent.get(self.units[0], 0)


def immobile(state: SalernoFields, unit: SalernoUnit) -> Refusal | None:
    """Why a unit could not begin a move from where it is."""
    if unit.box in OUT_OF_PLAY:
        return Refusal("5.1", f"{unit.id} is not in play")
    if not unit.values.move:
        return Refusal("5.1", f"{unit.id} has no movement allowance")
    if unit.held and (refusal := unreleased(state, unit)):
        return refusal
    if unit.box and unit.box in state.board.areas:
        if not unit.good_order:
            return Refusal("21.3.2", "only a unit in good order leaves an entry area")
        if unit.side == ALLIED and unit.box in state.board.northern_areas:
            return Refusal("23.1.4", "Allied units never leave a northern entry area")
    return None


def only_tactical(state: SalernoFields, unit: SalernoUnit) -> Refusal | None:
    """Why a unit has no movement points to spend."""
    if unit.replaced:
        return Refusal("20.4", "a unit that takes a replacement moves one hex at most")
    if unit.order is Order.DISRUPTED:
        return Refusal("13.2.1", "a disrupted unit has only tactical movement")
    if unit.mechanized and not unit.supplied:
        return Refusal("16.4", "a mechanized unit out of supply has only tactical movement")
    if state.turn == 1 and unit.side == ALLIED:
        return Refusal("24.4.1", "on turn 1 the Allies have only tactical movement")
    return None


def allowance(state: SalernoFields, unit: SalernoUnit) -> int:
    """The points of a normal move."""
    if only_tactical(state, unit):
        return 0
    points = _TRUCK_ALLOWANCE if unit.trucked else unit.values.move
    return (points + 1) // 2 if state.turn == 1 else points  # 24.3


def hindrances(
    state: SalernoFields, units: Sequence[SalernoUnit], voluntary_rout: bool = False
) -> tuple[Hindrance, ...]:
    """What the pieces on the board do to a stack's move."""
    side = units[0].side
    enemy = state.enemy(side)
    zone = state.zoc(enemy)
    found: list[Hindrance] = [
        *bans(state, units),
        Stop("6.2", "a unit stops on entering an enemy zone of control", zone),
    ]
    if not voluntary_rout:
        found.append(Toll("6.2", "leaving an enemy zone", _ZONE_EXIT_COST, leaving=zone))
    if any(unit.routed for unit in units):
        exposed = beside(state, state.occupied(enemy)) - front(state, side).steady
        found.append(Bar("13.3.2", "a unit in full retreat nears the enemy only escorted", exposed))
    return tuple(found)


class _Price(NamedTuple):
    """What a path spends and suffers, the weightiest first. `move` takes the lowest."""

    lands_next_door: bool
    disrupted: int
    half_effective: int
    extended: bool
    harbours: int
    points: Fraction | int
    enemies_alarmed: int
    prizes_missed: int
    hexes: int


class Routes(Route):
    """The ways on for a move in progress."""

    def __init__(self, state: SalernoFields, move: Move) -> None:
        self.state, self.move = state, move
        self._points: dict[Path, Fraction | None] = {}
        self.units = units = state.units.each(move.units)
        self.origin = units[0].place
        self._hindrances = hindrances(state, units, move.voluntary_rout)
        self.passage = passage(terrain.costs(state, units), *self._hindrances)
        self.halted = move.entered > 0 and self.passage.stops(self.origin)
        self._full_allowance = min([allowance(state, unit) for unit in units])
        enemy = front(state, state.enemy(units[0].side))
        self.near_enemy = enemy.zone | beside(state, enemy.fleeing) if enemy.fleeing else enemy.zone
        self.chasing = bool(enemy.fleeing)
        self._hexes_left = TACTICAL_HEXES - move.entered - any(unit.replaced for unit in units)
        may_sail = len(units) == 1 and units[0].side == ALLIED and not move.sailed
        harbours = state.shipping.harbours
        self._quays = (
            (*AFLOAT, *harbours) if may_sail and harbours else ()
        )  # It could sail from these.
        self._tactical_steps = self._find_tactical_steps()
        self._tactical_ends = self._find_tactical_ends()
        super().__init__(self.passage, self.origin, self._full_allowance - move.points_spent)

    def _find_reaches(self) -> list[Reach]:
        """The normal move and the extended one, as far as each is still open."""
        if self.halted or self.move.tactical or not self._full_allowance:
            return []
        left = self.allowance
        if not self.move.extendable:
            return [self.passage.reach(self.origin, left)]
        if self.chasing:
            wide = self._extended_passage().reach(self.origin, left + _EXTENDED_POINTS)
            return [self.passage.reach(self.origin, left), wide]
        # No path leads through an enemy zone, so one search serves for both.
        wide = self.passage.reach(self.origin, left + _EXTENDED_POINTS)
        return [wide.within(left), wide.without(self.near_enemy)]

    def _extended_passage(self) -> Passage:
        bar = Bar("5.3", "an extended move keeps away from the enemy", self.near_enemy)
        return passage(self.passage.costs, *self._hindrances, bar)

    def steps(self) -> list[str]:
        """The places that the stack can enter next."""
        if not self._reaches or self._hexes_left > 0:
            return self._tactical_steps
        left = self.allowance
        far = self.passage.exits(self.origin, left + _EXTENDED_POINTS * self.move.extendable)
        near = self.passage.exits(self.origin, left)
        return [place for place in far if place in near or place not in self.near_enemy]

    def search(self) -> Reach:
        self._reaches = self._find_reaches()
        return self._reaches[0] if self._reaches else self.passage.reach(self.origin, 0)

    def places(self) -> Iterable[str]:
        places: dict[str, object] = {}
        for reach in self._reaches:
            places |= reach.ends()
        places |= self._tactical_ends
        return places

    def costs(self) -> dict[str, Fraction]:
        """Each destination with its cost. One that takes tactical movement costs the allowance."""
        costs = dict.fromkeys(self._tactical_ends, Fraction(self._full_allowance))
        for reach in reversed(self._reaches):
            costs |= {
                to: n for to, n in reach.items() if n <= self._full_allowance or to not in costs
            }
        return costs

    def path(self, place: str) -> Path:
        """The way to a place that leaves the stack the fittest."""
        if place in self._tactical_steps and place in self._linked_areas():
            return self.origin, place  # 21.5: straight to the next area, not by way of the map
        paths = dict.fromkeys(chain(self._paid_paths(place), self._tactical_paths(place)))
        return min(paths, key=self._price) if len(paths) > 1 else next(iter(paths))

    def _paid_paths(self, place: str) -> Iterator[Path]:
        """The cheapest path, and its equals that take one of the enemy's places or alarm nobody."""
        reach = next((reach for reach in self._reaches if place in reach), None)
        if reach is None:
            return
        yield reach.path(place)
        extended = self.chasing and place not in self._reaches[0]
        way = self._extended_passage() if extended else self.passage
        cost = reach[place]
        for prize in filter(reach.__contains__, self._passing.prizes):
            left = cost - reach[prize]
            if left > 0 and not way.stops(prize) and (rest := way.path(prize, place, left)):
                yield reach.path(prize) + rest[1:]
        if alarms := self._passing.alarms_short_of(place):
            quiet = passage(way.costs, *way.hindrances, Bar("5.1", "it alarms the enemy", alarms))
            if path := quiet.path(self.origin, place, cost):
                yield path

    def _tactical_paths(self, place: str) -> Iterator[Path]:
        for first in self._tactical_steps if place in self._tactical_ends else ():
            if first == place:
                yield self.origin, place
            elif place in self._second_steps(first):
                yield self.origin, first, place

    def points(self, path: Path) -> Fraction | None:
        """What a path of ordinary steps costs; None if it has a tactical step or a voyage."""
        if path not in self._points:
            self._points[path] = self.passage.cost(*path)
        return self._points[path]

    def _price(self, path: Path) -> _Price:
        state, units, cost = self.state, self.units, self.points(path)
        hexes = self.move.entered + len(path) - 1
        disrupted = {u for u in units if u.counter.asu and u.good_order and hexes > 1}  # 17.3
        halved = set(terrain.scattered(state, units, *path[:2]))
        voyage = self._voyage_in(path) if cost is None else ()
        if voyage:
            upset, weakened = self.at_sea.landing(voyage[1])
            disrupted.update(units * upset)
            halved = set(units * weakened) | (halved if voyage[0] != self.origin else set())
        to_harbour = path[-1] in state.shipping.harbours
        return _Price(
            lands_next_door=to_harbour and bool(voyage) and voyage[1] != path[-1],
            disrupted=len(disrupted),
            half_effective=len(halved),
            extended=hexes > TACTICAL_HEXES and (cost or 0) > self.allowance,
            harbours=sum(place not in AFLOAT for place in voyage),
            points=min(cost or self._full_allowance, self._full_allowance),
            enemies_alarmed=len(self._passing.alarmed(path)),
            prizes_missed=len(self._passing.prizes) - len(self._passing.taken(path)),
            hexes=hexes,
        )

    def _voyage_in(self, path: Path) -> Path:
        """The two ends of a tactical path's voyage, or () if it keeps to the land."""
        if self.by_sea(path[1]):
            return path[:2]
        return path[1:] if self.passage.cost(*path[1:]) is None else ()

    @cached_property
    def _passing(self) -> Passing:
        return Passing(self.state, self.units[0].side)

    def by_sea(self, place: str) -> bool:
        """Whether a step that is on offer is a voyage."""
        by_land = self._first_hex_passage.exits(self.origin)
        return place not in self.state.board.areas and place not in by_land

    def overseas(self, place: str) -> bool:
        """Whether only a voyage could lead to a place in one step."""
        harbours = self.state.shipping.harbours
        return (
            (self.origin in AFLOAT or self.origin in harbours)
            and (place == RESERVE or place in harbours)
            and place not in self.state.board.neighbours(self.origin)
        )

    def refusal(self, place: str) -> Refusal:
        """Why a place is not among the destinations."""
        board = self.state.board
        if self.halted:
            return Refusal("6.2", f"the move has ended in {self.origin}")
        if self.origin in AFLOAT or self.overseas(place):
            voyage = self.at_sea.refusal(self.origin, place)
            return voyage or Refusal("18.4.2", "a unit sails alone, as one of two tactical hexes")
        if self.origin in board.areas and place in board.areas:
            no_link = Refusal("21.5", f"the stack cannot go from {self.origin} to {place}")
            return barred(closed_areas(self.state, self.units), place) or no_link
        if place in board.neighbours(self.origin):
            if refusal := self.passage.refusal(self.origin, place):
                return self._first_hex_passage.refusal(self.origin, place) or refusal
        elif self.passage.path(self.origin, place, self._full_allowance) is None and self._reaches:
            points = self.allowance + _EXTENDED_POINTS * self.move.extendable
            near = self.passage.path(self.origin, place, points)
            way = self._extended_passage() if near else self.passage
            return way.out_of_reach(self.origin, place, points)
        limits = (only_tactical(self.state, unit) for unit in self.units)
        return next(filter(None, limits), Refusal("5.4", "a tactical move is two hexes at most"))

    def step_refusal(self, place: str) -> Refusal:
        touches = place in self.state.board.neighbours(self.origin) or self.overseas(place)
        if place in self and not touches:
            return Refusal("5.1", f"{place} does not touch {self.origin}")
        return self.refusal(place)

    @cached_property
    def _first_hex_passage(self) -> Passage:
        if self.move.entered or any(unit.half_effective for unit in self.units):  # 5.7
            return self.passage
        return passage(terrain.first_hex_costs(self.state, self.units), *self._hindrances)

    def _find_tactical_steps(self) -> list[str]:
        if self.halted or self._hexes_left <= 0:
            return []
        steps = self.passage.exits(self.origin)
        if self.move.entered == 0:
            blocked = (to for to in self.state.board.neighbours(self.origin) if to not in steps)
            if any(self.passage.costs.refusal(self.origin, to) for to in blocked):
                steps += self._first_hex_passage.exits(self.origin)
            steps += self._linked_areas()
        return list(dict.fromkeys([*steps, *self._voyages(self.origin)]))

    def _find_tactical_ends(self) -> dict[str, None]:
        firsts = self._tactical_steps
        ends = dict.fromkeys(chain(firsts, *map(self._second_steps, firsts)))
        ends.pop(self.origin, None)
        return ends

    def _second_steps(self, first: str) -> list[str]:
        """Where a tactical move can go on to, by land or by sea, after its next step."""
        if self._hexes_left <= 1 or self.passage.stops(first):
            return []
        exits = self.passage.exits(first)
        if first in self._quays and not self.by_sea(first):
            # 5.7: after a ford or a climb, only those sail whom a voyage leaves unmarked.
            easy = first in self.passage.exits(self.origin)
            if easy or self.units[0].kind is Kind.COMMANDO:
                return [*exits, *self._voyages(first)]
        return exits

    def _linked_areas(self) -> list[str]:
        """21.5: a whole move leads from one entry area to the next."""
        area = self.state.board.areas.get(self.origin)
        if area is None or any(unit.replaced for unit in self.units):
            return []
        bars = closed_areas(self.state, self.units)
        return [to for to in area.leads_to if not barred(bars, to)]

    @cached_property
    def at_sea(self) -> Voyages:
        """The voyages of a unit that moves alone."""
        return Voyages(self.state, self.units[0])

    def _voyages(self, origin: str) -> list[str]:
        return self.at_sea.destinations(origin) if origin in self._quays else []

    def transfers(self) -> list[str]:
        """The ports to which the unit can begin a two-turn transfer."""
        if self.origin not in self._quays or self.halted or self._hexes_left <= 0:
            return []
        return self.at_sea.slow_destinations(self.origin)
