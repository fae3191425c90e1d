"""Where a move can go (8.0, 11.1, 19.1)."""

from collections.abc import Iterable
from fractions import Fraction
from heapq import heappop, heappush

from hexwar.board import CostGraph
from hexwar.engine import Verb
from hexwar.grid import Crossings, Hex, HexSet
from hexwar.mechanics import Bar, Close, Hindrance, Passage, Path, Reach, Stop, Toll
from hexwar.procedures import Route
from hexwar.rules import Refusal
from hexwar.values import cached_property, map_cache
from hexwar_june6.activation.command import formation_of, headquarters
from hexwar_june6.model.formations import Type
from hexwar_june6.model.markers import LANDING
from hexwar_june6.model.places import BEACHES, EDGE, SWORD, WEST, June6Board
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit, Kind
from hexwar_june6.movement import control, terrain
from hexwar_june6.movement.zones import defended
from hexwar_june6.special.scenarios import arrival, invading

EXIT = Verb("exit", label="Leave the map for good")
"""Leave the map for good (8.13)."""

FERRY_COST = 2
_DELAY_COST = 2
_FIRST_ALLIED_STRATEGIC_TURN = 4


def allowance(state: June6Fields, unit: June6Unit) -> int:
    """A unit's movement allowance now."""
    if unit.pinned or unit.scattered:
        return 0
    points = unit.values.move + (state.sky.german_move if unit.side == GERMAN else 0)
    if unit.isolated:
        points //= 2
    if invading(state) and unit.hex and state.activation.formation != LANDING:
        came = arrival(state, unit)
        if came and came.entry == (SWORD,) and unit.kind is not Kind.COMMANDO:
            points //= 2  # PB1.103
    return points


def _delay_points(state: June6Fields, unit: June6Unit) -> HexSet:
    return state.board.marked(state.delay_points if unit.side == ALLIED else frozenset())


def _enemy_presence(state: June6Fields, unit: June6Unit) -> HexSet:
    return defended(state, state.enemy(unit.side)) | _delay_points(state, unit)


def move_refusal(state: June6Fields, unit: June6Unit) -> Refusal | None:
    """Why an active unit may not begin a move."""
    if state.activation.fighting:
        return Refusal("12.21", "the formation's moves ended with its first attack")
    if state.activation.has_used(unit.id) or unit.id in state.activation.stayed:
        return Refusal("8.11", f"{unit.id} has had its move")
    if unit.pinned or unit.scattered:
        return Refusal("8.22", "a pinned or scattered unit cannot move")
    return None


def strategic_refusal(state: June6Fields, unit: June6Unit) -> Refusal | None:
    """Why a unit may not begin a strategic move (8.24)."""
    hq = headquarters(state, unit.command)
    if unit.isolated or (hq and hq.isolated):
        return Refusal("22.26", "an isolated unit or headquarters allows no strategic movement")
    if unit.id in state.activation.committed:
        return Refusal("7.3", f"{unit.id} has broken down or bombarded")
    if formation_of(state, unit).type is Type.GARRISON or not (hq or unit.box):
        return Refusal("8.24", "strategic movement needs a field headquarters on the map")
    if unit.side == ALLIED and state.turn < _FIRST_ALLIED_STRATEGIC_TURN:
        return Refusal("8.24", "the Allies have no strategic movement before 11 June")
    if unit.box in BEACHES or (unit.hex and unit.hex not in state.board.road_hexes):
        return Refusal("8.23", "strategic movement keeps to the roads")
    if unit.hex and state.board.grid.within(unit.hex, 2) & defended(state, state.enemy(unit.side)):
        return Refusal("8.24", "a strategic move begins with two hexes between it and the enemy")
    return None


def gates(state: June6Fields, unit: June6Unit) -> HexSet:
    """The hexes by which a unit may come out of its box."""
    board = state.board
    if unit.box in BEACHES:
        beach = state.west_beach or WEST if unit.box == WEST else unit.box
        climbs = unit.kind is Kind.COMMANDO and invading(state) and beach in board.ranger_coast
        return board.beaches[beach] | (board.ranger_coast[beach] if climbs else ())
    if unit.box == EDGE:
        came = arrival(state, unit)
        return board.found(came.entry if came and came.by_hex else ())
    return board.grid.set(board.boxes[unit.place].touches)


def _jam_cost(road: CostGraph, jammed: CostGraph, step: tuple[str, str]) -> Fraction | None:
    """What more a step costs when the road ahead is full; None if it cannot be taken then."""
    usual, across = road.cost(*step), jammed.cost(*step)
    return None if usual is None or across is None else max(across - usual, Fraction(0))


@map_cache(32)
def _jams(
    board: June6Board, road: CostGraph, jammed: CostGraph
) -> dict[Fraction | None, Crossings]:
    """The road steps, by their `_jam_cost`."""
    steps: dict[Fraction | None, list[tuple[Hex, Hex]]] = {}
    for step in board.roads:
        steps.setdefault(_jam_cost(road, jammed, step), []).append(step)
    return {extra: board.grid.steps(found) for extra, found in steps.items()}


def _full_road(extra: Fraction | None, steps: Crossings | list[tuple[str, str]]) -> Hindrance:
    if extra is None:
        return Close("8.46", "two units block the road", steps)
    return Toll("8.46", "a full road", extra, steps=steps)


def _traffic(state: June6Fields, unit: June6Unit, strategic: bool) -> Iterable[Hindrance]:
    """8.46: friends on the road. 8.48: they jam an entry hex's road like any other."""
    board, friends = state.board, state.occupied(unit.side)
    crowded = board.grid.set([hex for hex in friends if len(state.units.at(hex)) > 1])
    yield Toll("8.46", "a traffic jam", 1, steps=board.roads.into(friends))
    by_land = unit.box and unit.box not in BEACHES
    entries = gates(state, unit) & board.road_hexes & friends if by_land else ()
    if entries:
        yield Toll("8.46", "a traffic jam", 1, steps=[(unit.place, hex) for hex in entries])
    if strategic:
        yield Bar("8.24", "two units block that road", crowded)
    elif crowded:
        mover = terrain.mover(state, unit)
        road, jammed = (state.game.costs(board, m) for m in (mover, mover._replace(jammed=True)))
        for step in [(unit.place, hex) for hex in crowded & entries]:
            yield _full_road(_jam_cost(road, jammed, step), [step])
        for extra, steps in _jams(board, road, jammed).items():
            if extra != 0 and (blocked := steps.into(crowded)):
                yield _full_road(extra, blocked)


def _river_tolls(state: June6Fields, unit: June6Unit, ferried: bool) -> Iterable[Hindrance]:
    if ferried or unit.kind is Kind.COMMANDO:
        yield Toll("8.44", "a river crossing", FERRY_COST, steps=state.rivers.unbridged)
    if (fords := state.rivers.fords) and (cost := terrain.mover(state, unit).cost("minor_river")):
        yield Toll("20.45", "no bridge stands there", cost, steps=fords)


def _zones(state: June6Fields, unit: June6Unit) -> list[Hindrance]:
    zone = state.zoc(state.enemy(unit.side))
    found: list[Hindrance] = [
        Toll("11.11", "an enemy zone", 1, entering=zone, leaving=zone),
        Stop("11.12", "an enemy zone ends the move", zone),
    ]
    if unit.isolated:
        found.append(Bar("22.24", "an isolated unit may not enter an enemy zone", zone))
    elif unit.disorder:
        found.append(Bar("13.12", "a disordered unit may not enter an enemy zone", zone))
    elif unit.counter.support:
        bare = zone - [u.hex for u in state.units.of(unit.side) if not u.counter.support]
        found.append(Bar("11.14", "a support unit follows a combat unit into an enemy zone", bare))
    if unit.hex and unit.hex in zone and not unit.motorized:
        sideways = [(unit.hex, hex) for hex in state.board.grid.neighbours(unit.hex) if hex in zone]
        found.append(Close("11.13", "a foot unit may not go from zone to zone", sideways))
    return found


def passage(
    state: June6Fields, unit: June6Unit, strategic: bool = False, ferried: bool = False
) -> Passage:
    """Return the `Passage` of a move: the bans, with the enemy, its zones and the traffic."""
    board = state.board
    hindrances: list[Hindrance] = [
        terrain.enemy_ban(defended(state, state.enemy(unit.side))),
        *terrain.bans(state, unit, ferried=ferried, strategic=strategic),
        *_river_tolls(state, unit, ferried),
        *_zones(state, unit),
        *_traffic(state, unit, strategic),
    ]
    if delays := _delay_points(state, unit):
        hindrances.append(Toll("19.11", "a delay point", _DELAY_COST, entering=delays))
    if strategic:
        beside = _enemy_presence(state, unit).within(1)
        hindrances.append(Bar("8.24", "a strategic move never comes beside the enemy", beside))
    if unit.box:
        open_gates = gates(state, unit)
        shut = [(unit.box, hex) for hex in board.boxes[unit.box].touches if hex not in open_gates]
        unloading = -(-allowance(state, unit) // 2) if unit.box in BEACHES else 0
        hindrances.append(Close("10.13", f"{unit.id} cannot enter by that hex", shut))
        hindrances.append(Toll("8.47", "unloading", unloading, leaving=[unit.box]))
    costs = state.game.costs(board, terrain.mover(state, unit, strategic))
    return Passage(costs, *hindrances, rule="8.12")


class Routes(Route):
    """Each hex in which the rest of a move can end, once a unit has `spent` some points."""

    def __init__(
        self,
        state: June6Fields,
        unit: June6Unit,
        spent: Fraction | int = 0,
        *,
        strategic: bool = False,
        ferried: bool = False,
    ) -> None:
        self.state, self.unit, self.spent, self.strategic = state, unit, spent, strategic
        self.delays = _delay_points(state, unit)
        self.wading = bool(unit.box) and state.activation.formation == LANDING
        left = allowance(state, unit) * (2 if strategic else 1) - spent
        super().__init__(passage(state, unit, strategic, ferried), unit.place, left)

    def search(self) -> Reach:
        # An assault landing gets to the beach first.
        return self.passage.reach(self.origin, 0 if self.wading else self.allowance)

    def places(self) -> list[Hex]:
        beyond = {} if self.wading else self.reach.ends()
        self._within_reach = reached = beyond | dict.fromkeys(self.affordable)
        self._delayed = self.delays and self.delays.adjacent() & reached
        self._confined = terrain.confined(self.state, self.unit)
        if self._delayed or self._confined:
            return [hex for hex in reached if not self._halt_refusal(hex)]
        held = self.state.units.places
        return [hex for hex in reached if hex not in held or not self._no_room(hex)]

    @cached_property
    def affordable(self) -> list[Hex]:
        """The hexes that the unit has the points to enter with one step."""
        if self.allowance <= 0:
            return []
        steps = self.passage.exits(self.origin, self.allowance)
        if self.delays and self.unit.hex and not self.spent:  # 8.12: it can always rush one.
            exits = self.passage.exits(self.origin)
            steps += [hex for hex in exits if hex in self.delays and hex not in steps]
        return steps

    def steps(self) -> list[Hex]:
        return [hex for hex in self.affordable if not self.step_refusal(hex)]

    def path(self, place: str) -> Path:
        """Of the cheapest paths to a hex, the one that takes the most on its way."""
        at_stake = not self.wading and self._prizes - {place}
        return (at_stake and self._best_paths.get(place)) or self._cheapest(place)

    def _cheapest(self, hex: Hex) -> Path:
        """A cheapest path to a hex within reach; one that no delay point stops, if there is one."""
        direct = (self.origin, hex)
        if self.wading or hex not in self.reach:
            return direct
        path = self.reach.path(hex)
        if not self._stopped_at(path):
            return path
        return self._best_paths.get(hex, direct if hex in self.affordable else path)

    def __getitem__(self, place: str) -> Fraction:
        return self.cost(self._cheapest(place))

    @cached_property
    def _prizes(self) -> set[Hex]:
        return control.prizes(self.state, self.unit, self._within_reach)

    @cached_property
    def _best_paths(self) -> dict[Hex, Path]:
        """A search that minds where delay points stop a move, and breaks ties by the prizes."""
        best: dict[Hex, Path] = {}
        seen, delays = set(), frozenset(self.delays)
        whole = self.passage.costs.whole  # Whole numbers compare faster than fractions.
        limit = whole(self.allowance)
        queue: list[tuple[int, int, Path]] = [(0, 0, (self.origin,))]
        while queue:
            cost, rank, path = heappop(queue)
            here = path[-1]
            taken = delays.intersection(path)
            if (here, taken) in seen:
                continue
            seen.add((here, taken))
            best.setdefault(here, path)
            if len(path) > 1 and (self.passage.stops(here) or self.delaying(path)):
                continue
            for hex in self.passage.exits(here):
                if hex not in path and (hex in delays or (hex, taken) not in seen):
                    total = cost + whole(self.passage.cost(here, hex) or 0)
                    if total <= limit:
                        heappush(queue, (total, rank - (hex in self._prizes), (*path, hex)))
        return best

    def _stopped_at(self, path: Path) -> Hex | None:
        """The hex short of a path's end in which a delay point stops the unit (19.13)."""
        for length in range(2, len(path) if self._delayed else 0):
            if path[length - 1] in self._delayed and self.delaying(path[:length]):
                return path[length - 1]
        return None

    def cost(self, path: Path) -> Fraction:
        """What a path takes of the allowance."""
        return min(self.passage.cost(*path) or Fraction(0), Fraction(self.allowance))

    def delaying(self, path: Path) -> list[Hex]:
        """The delay points that stop the unit at the end of a path, and so go (19.13)."""
        if not self.delays:
            return []
        hex = path[-1]
        beside = [h for h in self.state.board.neighbours(hex) if h in self.delays and h not in path]
        if not beside or not (left := self.allowance - self.cost(path)):
            return []
        if self.passage.stops(hex):
            return beside
        return [h for h in beside if (self.passage.cost(hex, h) or left + 1) > left]

    def refusal(self, place: str) -> Refusal:
        return self.end_refusal(place) or super().refusal(place)

    def end_refusal(self, hex: Hex) -> Refusal | None:
        """Why the move may not end in a hex."""
        return self._halt_refusal(hex) if hex in self._within_reach else super().refusal(hex)

    def _halt_refusal(self, hex: Hex) -> Refusal | None:
        if self._delayed and (stop := self._stopped_at(self._cheapest(hex))):
            return Refusal("19.13", f"a delay point stops the move in {stop}")
        return self._no_room(hex)

    def _no_room(self, hex: Hex) -> Refusal | None:
        if self._confined or self.state.units.at(hex):
            return terrain.halt_refusal(self.state, hex, self.unit)
        return None

    def ends_move(self, path: Path) -> bool:
        spent = self.cost(path) >= self.allowance
        return spent or self.passage.stops(path[-1]) or bool(self.delaying(path))

    def step_refusal(self, place: str) -> Refusal | None:
        """Why one step cannot be part of a legal move."""
        if place not in self.affordable:
            short = Refusal("8.12", f"{self.unit.id} lacks the points to enter {place}")
            return self.passage.refusal(self.origin, place) or short
        refusal = self._no_room(place)
        if refusal is None or self.wading or self.ends_move(step := (self.origin, place)):
            return refusal
        # The cheapest path to some legal end may already pass this way.
        ends = reversed(self._within_reach)
        if any(self._cheapest(end)[:2] == step and not self._halt_refusal(end) for end in ends):
            return None
        return None if self.after(place) else refusal

    def after(self, hex: Hex) -> "Routes":
        """The ways on after one step."""
        state, unit = self.state, self.unit
        there = state.put(hex, unit).replace(delay_points=state.delay_points - {hex})
        spent = self.spent + self.cost((self.origin, hex))
        return Routes(there, there.unit(unit), spent, strategic=self.strategic)
