"""The terms of a combat, and the rules that supply them."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import frozen

from hexwar.rules import pickled_by_name

B = TypeVar("B")


class Stage(StrEnum):
    """What a `Term` counts toward: a strength, the ratio, the column shift or the die modifier."""

    ATTACK = "attack"
    DEFENSE = "defense"
    RATIO = "ratio"
    SHIFT = "shift"
    DRM = "drm"


class Term(NamedTuple):
    """One line in the explanation of an attack's odds.

    Attributes:
        stage: What it counts toward. The values of one stage add up to that stage's total.
        rule: Its number in the rulebook.
        text: What it is, in a few words.
        value: How much it adds.
    """

    stage: Stage
    rule: str
    text: str
    value: int = 0

    def __str__(self) -> str:
        amount = "" if self.stage is Stage.RATIO else f" {self.value:+}"
        return f"{self.stage}{amount}: {self.text} ({self.rule})"


@frozen
class Modifier(Generic[B]):
    """A rule that gives a combat a column shift or a die modifier.

    Attributes:
        name: What a `RuleList` calls it.
        rule: Its number in the rulebook.
        text: What the trace says of it.
        stage: `Stage.SHIFT` or `Stage.DRM`.
        value: A function of the game's battle that gives the amount, or 0.
    """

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
    """Return a decorator that makes a column shift of a function. Positive helps the attacker."""
    return lambda function: Modifier(function.__name__, rule, text, Stage.SHIFT, function)


def die_modifier(rule: str, text: str) -> Callable[[Callable[[B], int]], Modifier[B]]:
    """Return a decorator that makes a die modifier of a function of a battle."""
    return lambda function: Modifier(function.__name__, rule, text, Stage.DRM, function)


def modifier_terms(modifiers: Iterable[Modifier[B]], battle: B) -> list[Term]:
    """Return a `Term` for each modifier that is not 0 in this battle."""
    return [
        Term(modifier.stage, modifier.rule, modifier.text, value)
        for modifier in modifiers
        if (value := modifier.value(battle))
    ]
