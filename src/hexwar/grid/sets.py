"""Sets of hexes and of hexside crossings, held as bit masks over a grid."""

from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from operator import and_, or_, xor
from typing import TYPE_CHECKING, Any

from hexwar.values import map_cache

if TYPE_CHECKING:
    from hexwar.grid.grid import Grid


@lru_cache(maxsize=1024)
def bits(mask: int) -> tuple[int, ...]:
    """Return the positions of a mask's set bits, lowest first."""
    found = []
    while mask:
        highest = mask.bit_length() - 1
        found.append(highest)
        mask ^= 1 << highest
    return tuple(reversed(found))


class HexSet(Set[str]):
    """An immutable set of hexes on one `grid`. Make one with `Grid.set`.

    It supports `|`, `&`, `-` and `~`, and iterates in a fixed order.
    """

    __slots__ = ("grid", "mask")

    def __init__(self, grid: "Grid", mask: int = 0) -> None:
        self.grid = grid
        self.mask = mask

    def __contains__(self, hex: object) -> bool:
        index = self.grid.index.get(hex)  # type: ignore[call-overload]
        return index is not None and self.mask >> index & 1 == 1

    def __iter__(self) -> Iterator[str]:
        return map(self.grid.numbers.__getitem__, bits(self.mask) if self.mask else ())

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __bool__(self) -> bool:
        return self.mask != 0

    def _mask_of(self, other: Iterable[Any]) -> int:
        if type(other) is HexSet and other.grid is self.grid:
            return other.mask
        return self.grid.set(other).mask

    def __or__(self, other: Iterable[Any]) -> "HexSet":
        added = self._mask_of(other)
        return HexSet(self.grid, self.mask | added) if added else self

    def __and__(self, other: Iterable[Any]) -> "HexSet":
        common = self.mask & self._mask_of(other)
        return HexSet(self.grid, common) if common else self.grid.nowhere

    def __sub__(self, other: Iterable[Any]) -> "HexSet":
        common = self.mask & self._mask_of(other)
        return HexSet(self.grid, self.mask ^ common) if common else self

    def isdisjoint(self, other: Iterable[Any]) -> bool:
        return not self.mask & self._mask_of(other)

    def __invert__(self) -> "HexSet":
        return HexSet(self.grid, self.grid.hexes.mask & ~self.mask)

    def __eq__(self, other: object) -> bool:
        if type(other) is HexSet and other.grid is self.grid:
            return self.mask == other.mask
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.mask)

    def __repr__(self) -> str:
        return f"HexSet({', '.join(self)})"

    @classmethod
    def _from_iterable(cls, hexes: Iterable[Any]) -> frozenset[Any]:
        return frozenset(hexes)

    def plain(self) -> frozenset[str]:
        """Return these hexes as a `frozenset`, in which many look-ups are quicker."""
        return _plain(self.grid, self.mask)

    def swapped(self, old: str | None, new: str | None) -> "HexSet":
        """Return this set with `old` removed and `new` added. Anything but a hex is ignored."""
        index, mask = self.grid.index, self.mask
        if old in index:
            mask &= ~(1 << index[old])
        if new in index:
            mask |= 1 << index[new]
        return HexSet(self.grid, mask)

    def adjacent(self) -> "HexSet":
        """Return every hex that touches one of these."""
        mask, grid = self.mask, self.grid
        line, _, _, _, _, slant = grid.offsets
        near = mask << line | mask << 1 | mask >> slant | mask >> line | mask >> 1 | mask << slant
        return HexSet(grid, near & grid.hexes.mask)

    def within(self, radius: int) -> "HexSet":
        """Return these hexes, and all that are at most `radius` hexes from one of them."""
        if radius <= 1:
            return self | self.adjacent() if radius == 1 else self
        mask = 0
        for hex in self:
            mask |= self.grid.within(hex, radius).mask
            if mask == self.grid.hexes.mask:
                break
        return HexSet(self.grid, mask)


@map_cache(32)
def _plain(grid: "Grid", mask: int) -> frozenset[str]:
    return frozenset(HexSet(grid, mask))


class Crossings:
    """An immutable set of steps `(origin, target)` between adjacent hexes of one `grid`.

    It is held as six bit masks of origins, one for each direction.
    """

    __slots__ = ("grid", "masks")

    def __init__(self, grid: "Grid", masks: Iterable[int] = (0,) * 6) -> None:
        self.grid = grid
        self.masks = tuple(masks)

    def __contains__(self, step: tuple[str, str]) -> bool:
        direction = self.grid.direction(*step)
        return direction is not None and bool(self.masks[direction] >> self.grid.index[step[0]] & 1)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        numbers = self.grid.numbers
        for mask, offset in zip(self.masks, self.grid.offsets, strict=True):
            for origin in bits(mask):
                yield numbers[origin], numbers[origin + offset]

    def __bool__(self) -> bool:
        return any(self.masks)

    def __or__(self, other: "Crossings") -> "Crossings":
        return Crossings(self.grid, map(or_, self.masks, other.masks))

    def __and__(self, other: "Crossings") -> "Crossings":
        return Crossings(self.grid, map(and_, self.masks, other.masks))

    def __sub__(self, other: "Crossings") -> "Crossings":
        if not any(other.masks):
            return self
        return Crossings(self.grid, map(xor, self.masks, map(and_, self.masks, other.masks)))

    def __eq__(self, other: object) -> bool:
        return type(other) is Crossings and self.grid is other.grid and self.masks == other.masks

    def __hash__(self) -> int:
        return hash(self.masks)

    def origins(self) -> HexSet:
        """Return the hexes in which any of these steps begins."""
        a, b, c, d, e, f = self.masks
        return HexSet(self.grid, a | b | c | d | e | f)

    def out_of(self, hexes: HexSet) -> "Crossings":
        """Return the steps that begin in `hexes`."""
        return Crossings(self.grid, [mask & hexes.mask for mask in self.masks])

    def into(self, hexes: HexSet) -> "Crossings":
        """Return the steps that end in `hexes`."""
        ends = hexes.mask
        line, _, _, _, _, slant = self.grid.offsets
        starts = ends >> line, ends >> 1, ends << slant, ends << line, ends << 1, ends >> slant
        return Crossings(self.grid, map(and_, self.masks, starts))

    def leading_from(self, hexes: HexSet) -> HexSet:
        """Return the hexes that one of these steps reaches from `hexes`."""
        a, b, c, d, e, f = self.masks
        line, _, _, _, _, slant = self.grid.offsets
        starts = hexes.mask
        return HexSet(
            self.grid,
            (a & starts) << line
            | (b & starts) << 1
            | (c & starts) >> slant
            | (d & starts) >> line
            | (e & starts) >> 1
            | (f & starts) << slant,
        )

    def leading_to(self, hexes: HexSet) -> HexSet:
        """Return the hexes from which one of these steps reaches `hexes`."""
        return HexSet(self.grid, self.mask_before(hexes.mask))

    def draining_to(self, goals: HexSet) -> HexSet:
        """Return the goals, and every hex from which a chain of these steps reaches one."""
        a, b, c, d, e, f = self.masks
        line, _, _, _, _, slant = self.grid.offsets
        reached, known = goals.mask, 0
        while reached != known:  # Each direction builds on the last, which saves rounds.
            known = reached
            reached |= a & reached >> line
            reached |= b & reached >> 1
            reached |= c & reached << slant
            reached |= d & reached << line
            reached |= e & reached << 1
            reached |= f & reached >> slant
        return HexSet(self.grid, reached)

    def mask_before(self, targets: int) -> int:
        """Return what `leading_to` does, with bare masks for the sets."""
        a, b, c, d, e, f = self.masks
        line, _, _, _, _, slant = self.grid.offsets
        return (
            a & targets >> line
            | b & targets >> 1
            | c & targets << slant
            | d & targets << line
            | e & targets << 1
            | f & targets >> slant
        )
