"""Values with their chances."""

from collections.abc import Callable, Hashable, ItemsView, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeVar

T = TypeVar("T", bound=Hashable)
V = TypeVar("V", bound=Hashable)


class Distribution(Mapping[T, Fraction]):
    """A mapping from each possible value to its chance, as a `Fraction`.

    It is made from pairs of a value and a weight. Equal values are merged, and the weights are
    scaled to add up to 1.

    Attributes:
        samples: None if the chances are exact, or else the number of samples that they come from.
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
        """Return the distribution of a function of the values, the lowest result first.

        With several functions, each value of the result is a tuple.
        """
        pairs: list[tuple[Any, Fraction]] = [
            ((measure(value), *(m(value) for m in more)) if more else measure(value), chance)
            for value, chance in self.items()
        ]
        with suppress(TypeError):  # Values that have no order stay as they came.
            pairs = sorted(pairs, key=lambda pair: pair[0])
        return Distribution(pairs, samples=self.samples)

    def chance(self, holds: Callable[[T], object]) -> Fraction:
        """Return the chance that a value passes a test."""
        return sum((chance for value, chance in self.items() if holds(value)), Fraction(0))

    def mean(self, measure: Callable[[T], Any] = lambda value: value) -> Fraction:
        """Return the expected value of a function of the values, or of the values themselves."""
        return sum((Fraction(measure(value)) * p for value, p in self.items()), Fraction(0))

    def items(self) -> ItemsView[T, Fraction]:
        """Return the pairs of a value and its chance."""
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
