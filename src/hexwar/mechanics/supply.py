"""Supply: an overland leg, then a road net. One trace from the sources serves a whole side."""

from collections import deque
from collections.abc import Iterator

from attrs import Factory, field, frozen

from hexwar.grid import Crossings, Hex, HexSet
from hexwar.mechanics.reach import Path
from hexwar.values import map_cache

_NOWHERE = Factory(lambda policy: policy.sources.grid.nowhere, takes_self=True)


@frozen(kw_only=True)
class SupplyPolicy:
    """The rules for one side's supply lines: first overland, then along roads to a source.

    Attributes:
        sources: The hexes where a line may end.
        overland: Sets of steps that the overland part may take, each with its cost.
        length: The most that the overland part may cost, or None for no limit.
        roads: The steps that the road part may take. It has no limit.
        barred: The hexes that a line may never enter.
        contested: The overland part may not enter two of these hexes in a row.
        road_barred: The hexes that the road part, with its source, may not touch. The overland part
            may still end at such a source.
        otherwise: Another policy to try where this one gives no line.
    """

    sources: HexSet
    overland: tuple[tuple[Crossings, int], ...]
    length: int | None
    roads: Crossings
    barred: HexSet
    contested: HexSet = field(default=_NOWHERE)
    road_barred: HexSet = field(default=_NOWHERE)
    otherwise: "SupplyPolicy | None" = None

    def trace(self) -> "Supply":
        """Find every hex that is in supply."""
        return Supply(self)

    def shared(self) -> "Supply":
        """Return the `trace`, cached so that equal policies share it."""
        return _shared_supply(self)


class Supply:
    """Where one side is in supply. Ask it with `hex in supply`.

    Attributes:
        hexes: The hexes in which a unit is in supply.
        road_net: The hexes that an open road links to a source.
        policy: The rules under which it was traced.
    """

    def __init__(self, policy: SupplyPolicy) -> None:
        self.policy = policy
        sources = policy.sources - policy.barred
        clear = ~(policy.barred | policy.road_barred)
        self._roads = policy.roads.out_of(clear)
        self.road_net = self._roads.draining_to(sources & clear)
        self._goals = self.road_net | sources
        # The hexes that a line may pass through, nearest first, with what is still to be spent.
        self._layers: list[tuple[int, HexSet]] = []
        self._spread()
        self._own_hexes = self.hexes
        self._otherwise = Supply(policy.otherwise) if policy.otherwise else None
        if self._otherwise:
            self.hexes |= self._otherwise.hexes

    def _spread(self) -> None:
        """Work outward from the goals. It takes hundreds of operations, so on bare masks."""
        policy, grid = self.policy, self._goals.grid
        contested, enterable = policy.contested.mask, (~policy.barred).mask
        served, settled = self._goals.mask, 0
        pending = {0: served}
        while pending:
            spent = min(pending)
            front = pending.pop(spent) & ~settled
            self._layers.append((spent, HexSet(grid, front)))
            settled |= front
            in_zone = front & contested
            for steps, cost in policy.overland:
                if not front or (policy.length is not None and spent + cost > policy.length):
                    continue
                onward = steps.mask_before(front ^ in_zone)
                if in_zone:
                    beside_zone = steps.mask_before(in_zone)
                    served |= beside_zone
                    onward |= beside_zone & ~contested
                served |= onward
                if onward := onward & enterable & ~settled:
                    pending[spent + cost] = onward | pending.get(spent + cost, 0)
        self.hexes = HexSet(grid, served)

    def __contains__(self, hex: object) -> bool:
        return hex in self.hexes

    def __iter__(self) -> Iterator[Hex]:
        return iter(self.hexes)

    def path(self, hex: Hex) -> Path | None:
        """Return a line from `hex` to a source with the shortest overland part, or None."""
        if hex not in self._own_hexes:
            return self._otherwise.path(hex) if self._otherwise else None
        line = [hex]
        while line[-1] not in self._goals:
            line.append(self._next_overland(line[-1], entered=len(line) > 1))
        return (*line[:-1], *self._by_road(line[-1]))

    def _next_overland(self, here: Hex, entered: bool) -> Hex:
        contested = self.policy.contested
        return min(
            (spent + cost, depth, there)
            for there in self.hexes.grid.neighbours(here)
            if not (entered and here in contested and there in contested)
            for steps, cost in self.policy.overland
            if (here, there) in steps
            for depth, (spent, layer) in enumerate(self._layers)
            if there in layer
        )[-1]

    def _by_road(self, start: Hex) -> Path:
        lines: deque[Path] = deque([(start,)])
        seen = {start}
        while (line := lines.popleft())[-1] not in self.policy.sources:
            for there in self.hexes.grid.neighbours(line[-1]):
                if (
                    there not in seen
                    and there in self.road_net
                    and (line[-1], there) in self._roads
                ):
                    seen.add(there)
                    lines.append((*line, there))
        return line


_shared_supply = map_cache(256)(Supply)
