"""What each place is worth to a unit, given where its friends are or will be."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexwar.bots.greedy.evaluation import Evaluation, together
from hexwar.bots.greedy.goals import Heading, alarm
from hexwar.grid import Grid, Hex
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


class _Site(NamedTuple):
    """What a hex is like, whoever stands in it. With no enemy near, its `threat` is None."""

    threat: float | None
    want_of_supply: float


class Placement:
    """The side's stacks as they will be once the moves planned so far are made."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation, self._grid = evaluation, evaluation.grid
        self._index = evaluation.state.board.index
        self._contact = evaluation.enemy_hexes.adjacent()
        self._front = set(self._contact.within(1))
        self._near_the_front = set(self._contact.within(1).within(1))
        self._lifelines = [(evaluation.supplied, 0.0)]
        for cost in _UNSUPPLIED[:-1]:
            self._lifelines.append((self._lifelines[-1][0].within(1), cost))
        self._stakes = {
            hex: prize * (alarm(evaluation, hex) if hex in evaluation.held else 1)
            for hex, prize in evaluation.prizes.items()
        }
        self._sites: dict[Hex, _Site] = {}
        self._stacks: dict[str, list[Unit]] = {}
        self._defense: dict[str, float] = defaultdict(int)
        self._zones: dict[Hex, int] = defaultdict(int)  # How many stacks touch each hex.
        for unit in evaluation.state.units.on_map(evaluation.side):
            self.put(unit, unit.place)

    def put(self, unit: Unit, place: str) -> None:
        """Count a unit in a place."""
        if not self._stacks.get(place):
            self._count_zone(place, 1)
        self._stacks.setdefault(place, []).append(unit)
        self._defense[place] += self._evaluation.might(unit).defense

    def lift(self, unit: Unit, place: str) -> None:
        """Count it there no longer."""
        stack = self._stacks.get(place, [])
        others = self._stacks[place] = [other for other in stack if other.id != unit.id]
        if len(others) < len(stack):
            self._defense[place] -= self._evaluation.might(unit).defense
            if not others:
                self._count_zone(place, -1)

    def _count_zone(self, place: str, sign: int) -> None:
        if place in self._grid:
            for near in self._grid.neighbours(place):
                self._zones[near] += sign

    def best(self, units: Sequence[Unit], places: Iterable[str], way: Heading) -> tuple[str, float]:
        """The best of some places for lifted units, and its merit. The first wins a tie."""
        best, most = "", -float("inf")
        pulls = self._pulls(places, way)
        for place in sorted(pulls, key=pulls.__getitem__, reverse=True):
            hopeful = pulls[place] + self._most_besides_pull(place) > most
            if hopeful and (merit := self._merit(units, place, way, pulls[place])) > most:
                best, most = place, merit
        return best, most

    def _most_besides_pull(self, place: str) -> float:
        """A quick bound, which spares most places their full reckoning."""
        stake = self._stakes.get(place, 0)
        if self._stacks.get(place):
            return stake + _BEATEN
        return stake + (_COVER * _HEX_AND_RING if place in self._near_the_front else 0)

    def merit(self, units: Sequence[Unit], place: str, way: Heading) -> float:
        """What lifted units would add by standing in a place."""
        return self._merit(units, place, way, self._pulls([place], way)[place])

    def _merit(self, units: Sequence[Unit], place: str, way: Heading, pull: float) -> float:
        if place not in self._grid:
            return pull - _ASHORE
        evaluation, stack = self._evaluation, self._stacks.get(place, [])
        if evaluation.state.game.stacking.refusal([*stack, *units]):
            return pull + OVERSTACKED
        attack, added, _ = together([evaluation.might(unit) for unit in units])
        threat, want_of_supply = self._sites.get(place) or self._survey(place)
        defense, cover = self._defense[place] if stack else 0, way.cover[self._index[place]]
        merit = pull + self._standing(place, threat or 0, cover * (defense + added))
        if stack:
            merit -= self._standing(place, threat or 0, cover * defense)
        merit -= want_of_supply
        if not attack:
            merit -= _GUNS_IN_THE_LINE * (place in self._contact) * (1 if stack else 2)
        elif threat is not None and not stack:
            merit += self._line(place)
        return merit

    def _pulls(self, places: Iterable[str], way: Heading) -> dict[str, float]:
        """What each place loses by lying off a unit's way."""
        pulls, index, distances, slack = {}, self._index, way.distances, way.slack
        for place in places:
            distance = distances[index[place]]
            astray = distance - slack if distance > slack else 0
            if way.screens and place in self._grid:
                detour = distance + self._grid.distance(place, way.screens) - way.span
                astray += max(detour - _SCREEN_WIDTH, 0) / 2
            pulls[place] = -_PULL * astray
        return pulls

    def _survey(self, hex: Hex) -> _Site:
        evaluation, shares = self._evaluation, _surroundings(self._grid, hex)
        threat = None
        for enemy in filter(shares.__contains__, evaluation.enemies):
            threat = (threat or 0) + shares[enemy] * evaluation.enemies[enemy].attack
        if hex in evaluation.held and (raid := _raid(evaluation, hex)):
            threat = max(threat or 0, raid)
        want = next((cost for near, cost in self._lifelines if hex in near), _UNSUPPLIED[-1])
        site = self._sites[hex] = _Site(threat, want)
        return site

    def _standing(self, hex: Hex, threat: float, defense: float) -> float:
        """What a stack keeps in a hex, less what it risks."""
        odds = threat / max(defense, self._evaluation.step_strength / 4)
        risk = min(max(odds - _SAFE_ODDS, 0) / (_HOPELESS_ODDS - _SAFE_ODDS), 1)
        return self._stakes.get(hex, 0) * (1 - _LOST_IF_BEATEN * risk) - _BEATEN * risk

    def _line(self, hex: Hex) -> float:
        """A new stack closes a gap, and should touch the zone of another."""
        around = self._grid.neighbours(hex)
        gaps = [h for h in (hex, *around) if h in self._front and not self._zones[h]]
        in_touch = any(map(self._zones.get, around))
        return _COVER * len(gaps) + _IN_TOUCH * (in_touch - 1)


def _raid(evaluation: Evaluation, prize: Hex) -> float:
    """A prize must expect the whole of the strongest stack that can reach it in a turn."""
    ranges, pace = evaluation.ranges(prize), evaluation.enemy_pace
    return max((n for hex, n in evaluation.raiders.items() if ranges[hex] <= pace), default=0)


@map_cache(4096)
def _surroundings(grid: Grid, hex: Hex) -> dict[Hex, float]:
    """The hexes from which a stack threatens this one, with the share of its strength to expect."""
    shares = enumerate(_THREAT_BY_DISTANCE, start=1)
    return {near: share for radius, share in shares for near in grid.ring(hex, radius)}
