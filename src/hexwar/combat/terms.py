"""The terms of a combat, and the rules that supply them."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import frozen

from hexwar.rules import pickled_by_name

B = TypeVar("B")


class Stage(StrEnum):
    """Where in the pipeline a term counts."""

    ATTACK = "attack"
    DEFENSE = "defense"
    RATIO = "ratio"
    SHIFT = "shift"
    DRM = "drm"


class Term(NamedTuple):
    """One line of a trace. The values of a stage add up to its total, caps included."""

    stage: Stage
    rule: str
    text: str
    value: int = 0

    def __str__(self) -> str:
        amount = "" if self.stage is Stage.RATIO else f" {self.value:+}"
        return f"{self.stage}{amount}: {self.text} ({self.rule})"


@frozen
class Modifier(Generic[B]):
    """A rule that reads a game's battle and gives a column shift or a die modifier."""

    name: str
    rule: str
    text: str
    stage: Stage
    value: Callable[[B], int]

    def __call__(self, battle: B) -> int:
        return self.value(battle)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickled_by_name(self, self.value)


def column_shift(rule: str, text: str) -> Callable[[Callable[[B], int]], Modifier[B]]:
    """Make a `Modifier` of a function that counts columns toward the attacker's better odds."""
    return lambda function: Modifier(function.__name__, rule, text, Stage.SHIFT, function)


def die_modifier(rule: str, text: str) -> Callable[[Callable[[B], int]], Modifier[B]]:
    """Make a `Modifier` of a function that gives what to add to the roll."""
    return lambda function: Modifier(function.__name__, rule, text, Stage.DRM, function)


def modifier_terms(modifiers: Iterable[Modifier[B]], battle: B) -> list[Term]:
    """A term for each modifier that counts in this battle."""
    return [
        Term(modifier.stage, modifier.rule, modifier.text, value)
        for modifier in modifiers
        if (value := modifier.value(battle))
    ]
