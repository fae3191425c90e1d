"""Sharing a side's units and support among the hexes that it could attack."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from heapq import nlargest
from itertools import combinations
from typing import NamedTuple, TypeAlias

from hexwar.analysis.attack_order import AttackPhase, Order
from hexwar.analysis.fights import odds_of, rehearse, strongest_first, strongest_group
from hexwar.analysis.measures import AnyState
from hexwar.analysis.questions import possible_attackers
from hexwar.analysis.ranking import at_least_as_good, footing
from hexwar.combat import Odds

_MOST_PARTS_COMBINED = 5
_SHARINGS_KEPT = 200

_Claims: TypeAlias = frozenset[tuple[str, int]]


class Forces(NamedTuple):
    """The units that could attack a hex, strongest first, and the support that they could have."""

    units: tuple[str, ...]
    support: tuple[str, ...]


def forces_against(state: AnyState, hex: str) -> Forces:
    """Return what play offers for an attack on a hex."""
    near = strongest_first(state, dict.fromkeys(possible_attackers(state, hex)))
    near = [id for id in near if state.unit(id).side == state.side]
    group = strongest_group(state, hex, near, near)
    units = tuple(id for id in near if id in group or odds_of(state, hex, [id]))
    fight = rehearse(state, hex, group) if group else None
    return Forces(units, fight.played.support if fight else ())


class Sharing:
    """Finds orders that use nothing twice. Attacks on one hex at the same odds count as equal.

    A stronger attack is seldom worse, so the weaker ones get only some `spare` combats.
    """

    def __init__(self, phase: AttackPhase, forces: Mapping[str, Forces], spare: int) -> None:
        self._phase, self._forces, self._spare = phase, forces, spare
        askers = Counter(c for hex, each in forces.items() for c in _claims(Order(hex, *each)))
        self._contested = frozenset(claim for claim, count in askers.items() if count > 1)
        self._wanted = Counter(id for each in forces.values() for id in each.units)
        self._gains: dict[object, Fraction] = {}

    def best(self) -> list[Order]:
        """Return the orders that gain most, the best first."""
        # A sharing is known by what it takes of the things that later hexes could use.
        sharings: dict[_Claims, tuple[Fraction, list[Order]]] = {frozenset(): (Fraction(0), [])}
        later = dict(self._forces)
        for hex in self._forces:
            del later[hex]
            needed = frozenset().union(*(_claims(Order(h, *m)) for h, m in later.items()))
            choices = [(order, _claims(order), gain) for order, gain in self._paying(hex)]
            onward: dict[_Claims, tuple[Fraction, list[Order]]] = {}
            for taken, (total, orders) in sharings.items():
                free = [
                    (taken | c, total + g, [*orders, o]) for o, c, g in choices if not c & taken
                ]
                for claims, gain, longer in [(taken, total, orders), *free]:
                    if gain > onward.get(claims & needed, (-1,))[0]:
                        onward[claims & needed] = gain, longer
            sharings = dict(nlargest(_SHARINGS_KEPT, onward.items(), key=lambda each: each[1][0]))
        _, orders = max(sharings.values(), key=lambda each: each[0])
        return sorted(orders, key=self.gain, reverse=True)

    def gain(self, order: Order) -> Fraction:
        """Return about what an attack gains alone; nothing, if it may not be made."""
        odds = odds_of(self._phase.state, *order)
        return (odds and not odds.refusal and self._gain(order, odds)) or Fraction(0)

    def _paying(self, hex: str) -> list[tuple[Order, Fraction]]:
        """Return those attacks on a hex that gain, the smallest first."""
        quoted = ((order, odds_of(self._phase.state, *order)) for order in self._orders(hex))
        legal = {order: odds for order, odds in quoted if odds and not odds.refusal}
        takes = {order: _claims(order) & self._contested for order in legal}
        gains: dict[Order, Fraction] = {}
        for order in sorted(legal, key=lambda order: footing(legal[order]), reverse=True):
            odds, before = legal[order], self._phase.combats
            outdone = any(
                (gain <= 0 or takes[other] <= takes[order])
                and not at_least_as_good(odds, legal[other])
                and at_least_as_good(legal[other], odds)
                for other, gain in gains.items()
            )
            if (not outdone or self._spare > 0) and (gain := self._gain(order, odds)) is not None:
                gains[order] = gain
                self._spare -= outdone * (self._phase.combats - before)
        return [(order, gains[order]) for order in legal if gains.get(order, 0) > 0]

    def _gain(self, order: Order, odds: Odds) -> Fraction | None:
        key = (order.hex, odds.table.name, odds.column, odds.drm, odds.automatic)
        trial = None if key in self._gains else self._phase.alone(order)
        if trial and trial.fight.attackers == order.attackers:
            self._gains[key] = trial.gain
        return self._gains.get(key)

    def _orders(self, hex: str) -> Iterator[Order]:
        """Yield the attacks to weigh, the smallest first, so that a tie spares what it can."""
        units, support = self._forces[hex]
        for given in dict.fromkeys([(), *((name,) for name in support), support]):
            yield from (Order(hex, group, given) for group in self._groups(units))

    def _groups(self, units: Sequence[str]) -> Iterator[tuple[str, ...]]:
        """Yield the groups of units to try, smallest first.

        Among many, the units with no other target stay together; failing that, each stack does.
        """
        parts: list[tuple[str, ...]] = [(id,) for id in units]
        if len(parts) > _MOST_PARTS_COMBINED:
            parts = [(id,) for id in units if self._wanted[id] > 1]
            parts += filter(None, [tuple(id for id in units if self._wanted[id] == 1)])
        if len(parts) > _MOST_PARTS_COMBINED:
            place = {id: self._phase.state.unit(id).place for id in units}
            stacks = dict.fromkeys(place.values())
            parts = [tuple(id for id in units if place[id] == stack) for stack in stacks]
        *apart, rest = parts[: _MOST_PARTS_COMBINED + 1] or [()]
        parts = [*apart, sum(parts[len(apart) + 1 :], rest)]
        for size in range(len(parts)):
            for chosen in combinations(parts, size + 1):
                yield tuple(id for id in units if any(id in part for part in chosen))


def _claims(order: Order) -> _Claims:
    """Return what an order uses up. A marker that is named twice counts as two markers."""
    counts = Counter([*order.attackers, *order.support])
    return frozenset((name, n) for name, count in counts.items() for n in range(count))
