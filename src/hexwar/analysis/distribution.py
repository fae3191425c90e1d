"""Values with their chances."""

from collections.abc import Callable, Hashable, ItemsView, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeVar

T = TypeVar("T", bound=Hashable)
V = TypeVar("V", bound=Hashable)


class Distribution(Mapping[T, Fraction]):
    """Each value with its chance. `samples` is None if those are exact, and else their number.

    It is made from values with weights: equal values are merged, and the weights scaled to 1.
    """

    def __init__(
        self, weighted: Iterable[tuple[T, Fraction | int]], *, samples: int | None = None
    ) -> None:
        merged: dict[T, Fraction | int] = {}
        for value, weight in weighted:
            merged[value] = merged.get(value, 0) + weight
        total = sum(merged.values())
        self._chances = {value: Fraction(weight, total) for value, weight in merged.items()}
        self.samples = samples

    def of(self, measure: Callable[[T], V], *more: Callable[[T], Any]) -> "Distribution[Any]":
        """The distribution of a measure, lowest first; of several, that of their tuple."""
        pairs: list[tuple[Any, Fraction]] = [
            ((measure(value), *(m(value) for m in more)) if more else measure(value), chance)
            for value, chance in self.items()
        ]
        with suppress(TypeError):  # Values that have no order stay as they came.
            pairs = sorted(pairs, key=lambda pair: pair[0])
        return Distribution(pairs, samples=self.samples)

    def chance(self, holds: Callable[[T], object]) -> Fraction:
        """The chance that something is true."""
        return sum((chance for value, chance in self.items() if holds(value)), Fraction(0))

    def mean(self, measure: Callable[[T], Any] = lambda value: value) -> Fraction:
        """The expected value of a measure, or of the values themselves."""
        return sum((Fraction(measure(value)) * p for value, p in self.items()), Fraction(0))

    def items(self) -> ItemsView[T, Fraction]:
        """Each value with its chance."""
        return self._chances.items()  # Mapping's own would hash each state again.

    def __getitem__(self, value: T) -> Fraction:
        return self._chances[value]

    def __iter__(self) -> Iterator[T]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        chances = ", ".join(f"{value!r}: {chance}" for value, chance in self.items())
        return f"{{{chances}}}" + (f" from {self.samples:,} samples" if self.samples else "")
