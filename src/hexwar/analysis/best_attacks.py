"""The best attacks of a phase, and the order in which to make them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from math import factorial
from random import Random
from typing import Any, overload

from attrs import field, frozen

from hexwar.analysis.assignment import count_assignments, every_assignment
from hexwar.analysis.attack_order import AttackPhase, Order
from hexwar.analysis.combat_walk import between_combats, end_of_phase, opened
from hexwar.analysis.distribution import Distribution
from hexwar.analysis.fights import odds_of, strongest_group
from hexwar.analysis.measures import AnyState, net_gain
from hexwar.analysis.sharing import Forces, Sharing, forces_against
from hexwar.combat import Odds
from hexwar.engine import Action, State, View
from hexwar.engine.verbs import ATTACK, END, RESOLVE
from hexwar.errors import UsageError, WrongType

_SPARE = 10
"""One part in so many of the effort goes on attacks that stronger ones seem to outdo."""

_NEAR = 2
"""Attacks on hexes farther apart than this are taken not to bear on each other."""


@frozen(kw_only=True)
class PlannedAttack:
    """One attack of an `AttackPlan`.

    Its `odds`, `outcomes` and `gain` are those that it has if no other attack is made.

    Attributes:
        hex: The defender's hex.
        attackers: The ids of the attacking units.
        support: The units or markers that support it.
        odds: Its odds, with their trace.
        script: The actions that declare it. They leave out support that the game asks for later.
        outcomes: Each state in which it can end, with its chance.
        gain: How much it raises the measure, on average.
    """

    hex: str
    attackers: tuple[str, ...]
    support: tuple[str, ...]
    odds: Odds
    script: tuple[Action, ...] = field(repr=False)
    outcomes: Distribution[AnyState] = field(repr=False, hash=False)
    gain: Fraction


@frozen
class AttackPlan(Sequence[PlannedAttack]):
    """A phase's attacks, in the order to make them. It is a sequence of `PlannedAttack`.

    Attributes:
        attacks: The attacks, as a tuple.
        gain: How much the whole plan raises the measure, on average.
        exact: Whether the gain comes from every way that the attacks can end. If not, it may be
            sampled, or be just the sum of their own gains.
        proved: Whether every other plan was worked out too, so that this one is surely the best.
    """

    attacks: tuple[PlannedAttack, ...]
    gain: Fraction
    exact: bool
    proved: bool

    @overload
    def __getitem__(self, index: int) -> PlannedAttack: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[PlannedAttack]: ...
    def __getitem__(self, index: int | slice) -> PlannedAttack | Sequence[PlannedAttack]:
        return self.attacks[index]

    def __len__(self) -> int:
        return len(self.attacks)


def best_attacks(
    state: AnyState | View, measure: Callable[[Any], Any] | None = None, *, effort: int = 50
) -> AttackPlan:
    """Share the units and the support among this phase's attacks, and put those in order.

    Args:
        state: A state, or a seat's view, whose secrets are then guessed.
        measure: A function of a state, whose mean is to be made high; by default `net_gain`.
        effort: How many combats may be worked out to prove the plan, to order it, and to make
            its gain exact.

    Returns:
        The best plan that was found. It is empty if no attack can be declared now, or none pays.

    Raises:
        UsageError: The measure gives no number.

    Examples:
        >>> import hexwar
        >>> units = {"US-142": "2715", "GE-I79": "2816", "GE-IIb2": "2816"}
        >>> state = hexwar.load("salerno").position(turn=3, phase="german combat", units=units)
        >>> [attack.hex for attack in hexwar.analysis.best_attacks(state)]
        ['2715']
    """
    if not isinstance(state, State | View):
        raise WrongType(f"expected a state or a view, not {state!r}")
    if measure is not None and not callable(measure):
        raise WrongType(f"a measure is a function of a state, not {measure!r}")
    if effort < 0:
        raise UsageError(f"the effort cannot be less than nothing, and {effort} is")
    state = opened(state.sample(Random(0)) if isinstance(state, View) else state)
    forces = {hex: forces_against(state, hex) for hex in _targets(state)}
    if not forces:
        return AttackPlan((), Fraction(0), exact=True, proved=True)
    phase = AttackPhase(state, measure or net_gain(state, state.side))
    if plans := _every_plan(phase, forces, effort):
        gain, orders = _best_of(phase, plans)
        return _plan(phase, orders, gain, proved=True)
    sharing = Sharing(phase, forces, effort // _SPARE)
    orders = _with_required_attacks(
        phase, _with_more_support(phase, sharing, _playable(phase, sharing.best()), forces)
    )
    if phase.cost(orders) * factorial(len(orders)) <= effort:
        gain, orders = _best_of(phase, list(permutations(orders)))
        return _plan(phase, orders, gain)
    limit = phase.combats + effort
    orders = _ordered(phase, orders, limit)
    affordable = phase.combats + phase.cost(orders) <= limit
    return _plan(phase, orders, phase.together(orders) if affordable else None)


def _targets(state: AnyState) -> list[str]:
    if state.result or end_of_phase(state) or not between_combats(state):
        return []
    return [hex for verb, hex in state.actions() if verb == ATTACK and state.units.at(hex)]


def _must_attack(state: AnyState) -> bool:
    return bool(_targets(state)) and not any(v in (END, RESOLVE) for v, _ in state.actions())


def _every_plan(
    phase: AttackPhase, forces: Mapping[str, Forces], effort: int
) -> list[Sequence[Order]]:
    """Return each way to share the units, in each order; none if they are too many.

    There are none either if any attack could have support.
    """
    options: dict[str, list[str]] = {}
    for hex, each in forces.items():
        for id in each.units:
            options.setdefault(id, []).append(hex)
    if any(each.support for each in forces.values()) or count_assignments(options) > effort:
        return []
    limit = phase.combats + effort
    plans: list[Sequence[Order]] = []
    for sharing in sorted(every_assignment(options), key=len):
        orders = list(_orders_of(sharing))
        if all(map(phase.alone, orders)):
            plans += permutations(orders)
    if phase.combats + sum(map(phase.cost, plans)) > limit:
        return []
    return [plan for plan in plans if (end := phase.after(plan)) and not _must_attack(end)]


def _orders_of(sharing: Mapping[str, str]) -> Iterator[Order]:
    for hex in dict.fromkeys(sharing.values()):
        yield Order(hex, tuple(id for id, target in sharing.items() if target == hex))


def _best_of(
    phase: AttackPhase, plans: Sequence[Sequence[Order]]
) -> tuple[Fraction, Sequence[Order]]:
    return max(((phase.together(plan), plan) for plan in plans), key=lambda each: each[0])


def _playable(phase: AttackPhase, orders: Sequence[Order]) -> list[Order]:
    """Leave out what play refuses after the attacks before it, though it would accept it alone."""
    orders = [order for order in orders if phase.alone(order)]
    if phase.is_playable(orders):
        return orders
    kept: list[Order] = []
    for order in orders:
        tries = dict.fromkeys([order, order._replace(support=())])
        paying = (each for each in tries if (trial := phase.alone(each)) and trial.gain > 0)
        kept += [each for each in paying if phase.is_playable([*kept, each])][:1]
    return kept


def _with_more_support(
    phase: AttackPhase, sharing: Sharing, orders: list[Order], forces: Mapping[str, Forces]
) -> list[Order]:
    """Give each attack any further support that helps it, while that lasts."""
    for n, (hex, _, _) in enumerate(orders):
        for name in forces[hex].support:
            order = orders[n]
            if order.support.count(name) < forces[hex].support.count(name):
                more = order._replace(support=(*order.support, name))
                tried = [*orders[:n], more, *orders[n + 1 :]]
                if sharing.gain(more) > sharing.gain(order) and phase.is_playable(tried):
                    orders = tried
    return orders


def _with_required_attacks(phase: AttackPhase, orders: Sequence[Order]) -> Sequence[Order]:
    """Add the attacks that the rules demand, each as strong as it can be."""
    while (state := phase.after(orders)) and _must_attack(state):
        longer = ([*orders, order] for order in _required_attacks(state) if phase.alone(order))
        if not (found := next(filter(phase.after, longer), None)):
            break
        orders = found
    return orders


def _required_attacks(state: AnyState) -> Iterator[Order]:
    for hex in _targets(state):
        units = forces_against(state, hex).units
        groups = [tuple(strongest_group(state, hex, units, units)), *((id,) for id in units)]
        yield from (Order(hex, group) for group in groups if odds_of(state, hex, group))


def _ordered(phase: AttackPhase, orders: Sequence[Order], limit: int) -> list[Order]:
    """Return the orders sorted by how much each gains from going before a nearby attack."""
    lead = dict.fromkeys(orders, Fraction(0))
    for first, second in combinations(orders, 2):
        near = phase.state.board.grid.distance(first.hex, second.hex) <= _NEAR
        if near and phase.combats + 2 * phase.cost([first, second]) <= limit:
            edge = phase.together([first, second]) - phase.together([second, first])
            lead[first] += edge
            lead[second] -= edge
    ordered = sorted(orders, key=lead.__getitem__, reverse=True)
    return ordered if ordered == orders or phase.is_playable(ordered) else list(orders)


def _plan(
    phase: AttackPhase, orders: Sequence[Order], gain: Fraction | None, *, proved: bool = False
) -> AttackPlan:
    attacks = tuple(
        PlannedAttack(
            hex=fight.hex,
            attackers=fight.attackers,
            support=fight.played.support,
            odds=fight.odds,
            script=fight.played.declaration,
            outcomes=ends,
            gain=alone,
        )
        for fight, ends, alone in filter(None, map(phase.alone, orders))
    )
    exact = gain is not None and not phase.sampled
    total = sum((attack.gain for attack in attacks), Fraction(0)) if gain is None else gain
    return AttackPlan(attacks, total, exact=exact, proved=proved and exact)
