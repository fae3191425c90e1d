"""What each place is worth to a unit, given where its friends are or will be."""

from collections import Counter
from collections.abc import Iterable, Sequence

from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.bots.greedy.goals import Heading, alarm
from hexwar.grid import Grid, Hex, HexSet
from hexwar.pieces import Unit
from hexwar.values import map_cache

OVERSTACKED = -1000.0

_ASHORE = 100.0
_PULL = 0.3  # For each hex nearer the goal.
_UNSUPPLIED = (1.2, 1.6, 2.0, 2.4, 2.8)  # By the distance from a hex that is in supply.
_SCREEN_WIDTH = 1
_COVER = 0.08  # For each hex near the enemy that no friend's zone covers yet.
_IN_TOUCH = 0.2
_GUNS_IN_THE_LINE = 0.6
_BEATEN = 2.0
_LOST_IF_BEATEN = 0.8  # The share of an objective; the enemy may look elsewhere.
_HEX_AND_RING = 7
_THREAT_BY_DISTANCE = (0.8, 0.6, 0.4, 0.3, 0.2, 0.1)
_SAFE_ODDS, _HOPELESS_ODDS = 1.0, 6.0


class Placement:
    """The side's stacks as they will be once the moves planned so far are made."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation, self._grid = evaluation, evaluation.grid
        self._stacks: dict[str, list[Unit]] = {}
        self._defense: dict[str, float] = {}
        self._zones: Counter[Hex] = Counter()
        self._threat: dict[Hex, float] = {}
        for hex, might in evaluation.enemies.items():
            for near, share in _surroundings(self._grid, hex):
                self._threat[near] = self._threat.get(near, 0) + share * might.attack
        for hex in evaluation.held:
            if raid := _raid(evaluation, hex):
                self._threat[hex] = max(self._threat.get(hex, 0), raid)
        self._contact = set(evaluation.enemy_hexes.adjacent())
        self._front = set(evaluation.enemy_hexes.adjacent().adjacent()) | self._contact
        self._lifelines: list[tuple[HexSet, float]] = []
        near_supply = evaluation.supplied
        for cost in _UNSUPPLIED[:-1]:
            near_supply = near_supply.within(1)
            self._lifelines.append((near_supply, cost))
        self._stakes = {
            hex: prize * (alarm(evaluation, hex) if hex in evaluation.held else 1)
            for hex, prize in evaluation.prizes.items()
        }
        for unit in evaluation.state.units.on_map(evaluation.side):
            self.put(unit, unit.place)

    def put(self, unit: Unit, place: str) -> None:
        """Count a unit in a place."""
        self._stacks.setdefault(place, []).append(unit)
        self._count(unit, place, 1)

    def lift(self, unit: Unit, place: str) -> None:
        """Count it there no longer."""
        stack = self._stacks.get(place, [])
        if any(other.id == unit.id for other in stack):
            self._stacks[place] = [other for other in stack if other.id != unit.id]
            self._count(unit, place, -1)

    def _count(self, unit: Unit, place: str, sign: int) -> None:
        if place in self._grid:
            defense = self._evaluation.might(unit).defense
            self._defense[place] = self._defense.get(place, 0) + sign * defense
            for near in self._grid.neighbours(place):
                self._zones[near] += sign

    def best(self, units: Sequence[Unit], places: Iterable[str], way: Heading) -> tuple[str, float]:
        """The best of some places for lifted units, and its merit. The first wins a tie."""
        best, most = "", -float("inf")
        pulls = {place: self._pull(place, way) for place in places}
        for place in sorted(pulls, key=pulls.__getitem__, reverse=True):
            hopeful = pulls[place] + self._most_besides_pull(place) > most
            if hopeful and (merit := self.merit(units, place, way)) > most:
                best, most = place, merit
        return best, most

    def _most_besides_pull(self, place: str) -> float:
        """A quick bound, which spares most places their full reckoning."""
        stake = self._stakes.get(place, 0)
        if self._stacks.get(place):
            return stake + _BEATEN
        return stake + (_COVER * _HEX_AND_RING if place in self._threat else 0)

    def merit(self, units: Sequence[Unit], place: str, way: Heading) -> float:
        """What lifted units would add by standing in a place."""
        evaluation, merit = self._evaluation, self._pull(place, way)
        if place not in self._grid:
            return merit - _ASHORE
        stack = self._stacks.get(place)
        if evaluation.state.game.stacking.refusal([*(stack or ()), *units]):
            return merit + OVERSTACKED
        mights = [evaluation.might(unit) for unit in units]
        defense = self._defense[place] if stack else 0
        cover = way.cover[evaluation.state.board.index[place]]
        merit += self._standing(place, cover * (defense + sum(might.defense for might in mights)))
        if stack:
            merit -= self._standing(place, cover * defense)
        if place not in evaluation.supplied:
            merit -= next(
                (cost for near, cost in self._lifelines if place in near), _UNSUPPLIED[-1]
            )
        if not any(might.attack for might in mights):
            merit -= _GUNS_IN_THE_LINE * (place in self._contact) * (1 if stack else 2)
        elif place in self._threat and not stack:
            merit += self._line(place)
        return merit

    def _pull(self, place: str, way: Heading) -> float:
        distance = way.distances[self._evaluation.state.board.index[place]]
        astray = max(distance - way.slack, 0)
        if way.screens and place in self._grid:
            detour = distance + self._grid.distance(place, way.screens) - way.span
            astray += max(detour - _SCREEN_WIDTH, 0) / 2
        return -_PULL * astray

    def _standing(self, hex: Hex, defense: float) -> float:
        """What a stack keeps in a hex, less what it risks."""
        odds = self._threat.get(hex, 0) / max(defense, self._evaluation.step_strength / 4)
        risk = min(max(odds - _SAFE_ODDS, 0) / (_HOPELESS_ODDS - _SAFE_ODDS), 1)
        return self._stakes.get(hex, 0) * (1 - _LOST_IF_BEATEN * risk) - _BEATEN * risk

    def _line(self, hex: Hex) -> float:
        """A new stack closes a gap, and should touch the zone of another."""
        around = self._grid.neighbours(hex)
        gaps = [h for h in (hex, *around) if h in self._front and not self._zones[h]]
        in_touch = any(self._zones[near] for near in around)
        return _COVER * len(gaps) + _IN_TOUCH * (in_touch - 1)


def _raid(evaluation: Evaluation, prize: Hex) -> float:
    """A prize must expect the whole of the strongest stack that can reach it in a turn."""
    distance, pace = evaluation.grid.distance, evaluation.enemy_pace
    return max(
        (n for hex, n in evaluation.raiders.items() if distance(hex, prize) <= pace), default=0
    )


@map_cache(4096)
def _surroundings(grid: Grid, hex: Hex) -> list[tuple[Hex, float]]:
    """The hexes that a stack threatens, with the share of its strength that each should expect."""
    shares = enumerate(_THREAT_BY_DISTANCE, start=1)
    return [(near, share) for radius, share in shares for near in grid.ring(hex, radius)]
