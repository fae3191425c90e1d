"""The toy's pieces and state."""

from fractions import Fraction

from attrs import frozen

from hexwar.combat import Stage, Term, modifier_terms
from hexwar.engine import State
from hexwar.mechanics import Bar, Passage, Stop
from hexwar.pieces import Counter, Unit
from hexwar.values import FrozenMap

CARDS = {"bluff": Fraction(2, 3), "boost": Fraction(1, 3)}
PLANS = ("dig", "rest")
UNKNOWN = "?"


def enemy_of(side):
    return "red" if side == "blue" else "blue"


@frozen(kw_only=True)
class ToyCounter(Counter):
    strength: int
    movement: Fraction
    size: int = 1
    elite: bool = False


@frozen(slots=False, kw_only=True)
class ToyUnit(Unit):
    lasting = ("spent",)

    spent: bool = False


@frozen
class Battle:
    state: "ToyState"
    hex: str
    attackers: list


@frozen(slots=False, kw_only=True)
class ToyState(State):
    """Blue alone knows the `card` and red alone the `plan`, until a combat has `shown` them."""

    card: str = ""
    plan: str = ""
    shown: bool = False
    losses: FrozenMap[str, int] = FrozenMap()

    def passage(self, unit):
        enemy = enemy_of(unit.side)
        return Passage(
            self.game.costs(self.board, None),
            Bar("2.4", "the enemy holds that hex", self.occupied(enemy)),
            Stop("2.5", "an enemy zone ends the move", self.zoc(enemy)),
            rule="2",
        )

    def allowance(self, unit):
        return unit.counter.movement

    def odds(self, hex, attackers):
        units = [self.unit(unit) for unit in attackers]
        (odds,) = self.game.tables[0].odds(
            [
                *(Term(Stage.ATTACK, "3.1", u.id, u.counter.strength) for u in units),
                *(Term(Stage.DEFENSE, "3.1", u.id, u.counter.strength) for u in self.units.at(hex)),
                *modifier_terms(self.game.modifiers, Battle(self, hex, units)),
            ]
        )
        return odds

    def redacted(self, seat):
        secret = "plan" if seat == "blue" else "card"
        return (
            self if self.shown or not getattr(self, secret) else self.replace(**{secret: UNKNOWN})
        )

    def resampled(self, seat, rng):
        if self.plan == UNKNOWN:
            return self.replace(plan=rng.choice(PLANS))
        if self.card == UNKNOWN:
            return self.replace(card=rng.choices(list(CARDS), list(CARDS.values()))[0])
        return self
