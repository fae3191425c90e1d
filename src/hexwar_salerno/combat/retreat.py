"""Retreats (12.0), and the flight of units in full retreat (13.3.2)."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, takewhile

from attrs import evolve, field, frozen

from hexwar.engine import Automatic, ChoosePath, Offer, facts
from hexwar.engine.verbs import DROP
from hexwar.grid import HexSet
from hexwar.mechanics import Bar, Passage, Path, RetreatPolicy, retreat_paths
from hexwar.pieces import ELIMINATED, ids, names
from hexwar.procedures import ChooseWay, RetreatStack
from hexwar.rules import Refusal
from hexwar.values import FrozenMap, cached_property
from hexwar_salerno.combat.losses import disrupt
from hexwar_salerno.logistics import supply
from hexwar_salerno.model.places import SalernoBoard
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import SalernoUnit
from hexwar_salerno.movement import terrain
from hexwar_salerno.movement.control import CONTROL, beachheads, enter, friendly_areas
from hexwar_salerno.movement.passing import Passing
from hexwar_salerno.movement.zones import bans, beside, front, passage

FLIGHT_HEXES = 2


@frozen
class Withdrawal:
    """The terms of one retreat: who takes part, and the numbers of hexes that it may cover.

    A `voluntary` one enters no enemy zone, unless a friend stands in it (25.1.4). A flight
    does not alarm its `chasers`, the units that have led to it, or two routs might never rest.
    """

    party: tuple[str, ...]
    lengths: tuple[int, ...]
    disrupts: bool = field(default=True, kw_only=True)
    routs: bool = field(default=False, kw_only=True)
    voluntary: bool = field(default=False, kw_only=True)
    chasers: tuple[str, ...] = field(default=(), kw_only=True)

    def start(self, state: SalernoFields) -> SalernoFields:
        """Push this retreat."""
        return Retreat(self.party, self).start(state)

    def passage(self, state: SalernoFields, unit: SalernoUnit) -> Passage:
        """Return the `Passage` that judges each step of a unit's retreat."""
        # 5.7: no unit earns a second half effectiveness marker of its own will.
        may_climb = not (unit.counter.vehicle or (self.voluntary and unit.half_effective))
        costs = (terrain.first_hex_costs if may_climb else terrain.costs)(state, [unit])
        hostile = tuple(friendly_areas(state, state.enemy(unit.side)))
        return passage(costs, *bans(state, [unit]), Bar("21.4", "that area is hostile", hostile))

    def paths(self, state: SalernoFields, unit: SalernoUnit) -> list[Path]:
        """The retreats that the priorities leave a unit. With none, it is destroyed."""
        return _Priorities(state, unit, self).paths() if unit.values.move else []

    def trapped(self, state: SalernoFields) -> list[str]:
        """The units that have no retreat at all. It spares the work of ranking the others'."""
        units = state.units.each(self.party)
        return [
            u.id for u in units if not (u.values.move and _Priorities(state, u, self).escapes())
        ]


class _Priorities(RetreatPolicy):
    """The priorities of 12.1.3, and the deaths of 12.2 and 12.3."""

    def __init__(self, state: SalernoFields, unit: SalernoUnit, terms: Withdrawal) -> None:
        self.state, self.side, self.origin = state, unit.side, unit.place
        self.board = board = state.board
        self.terms, self.passage = terms, terms.passage(state, unit)
        self.length, self.extra_hex, self.may_halt = 0, False, False
        zone = state.zoc(state.enemy(unit.side))
        stacks = map(state.units.at, zone & state.occupied(unit.side))
        friends = [u for stack in stacks for u in stack if u.id not in terms.party]
        self.exposed = zone - [u.place for u in friends]
        self.unsafe = zone - [u.place for u in friends if not u.retreated]
        landings = [u.place for u in beachheads(state) if u.side == unit.side]
        self.havens = (state.controlled(unit.side) & board.cities) | landings  # 12.1.5

    def paths(self) -> list[Path]:
        """The best whole retreats, and the stops that the owner may prefer to them (12.1.5)."""
        whole = self._search(may_halt=False)
        stops = [
            path[:n] for path in whole for n in range(2, len(path)) if self._haven(path[n - 1])
        ]
        if self.havens & self.board.grid.within(self.origin, max(self.terms.lengths)):
            stops += [path for path in self._search(may_halt=True) if self._haven(path[-1])]
        return list(dict.fromkeys([*stops, *whole]))

    def escapes(self) -> bool:
        """Whether any retreat can be finished, however badly it meets the priorities."""
        self.extra_hex = self.may_halt = True
        for length in self.terms.lengths:
            self.length = length
            if self._leads_out((self.origin,)):
                return True
        return False

    def _leads_out(self, path: Path) -> bool:
        longer = ((*path, place) for place in self.onward(path) if place not in path)
        return any(self.may_end(way) or self._leads_out(way) for way in longer)

    def _search(self, may_halt: bool) -> list[Path]:
        """The best retreats. With `may_halt`, one that stops in a haven competes with the rest."""
        found: list[Path] = []
        self.may_halt = may_halt
        for extra_hex in (False, True):
            for length in self.terms.lengths:
                self.length, self.extra_hex = length, extra_hex
                found += retreat_paths(self.origin, self)
            if found:
                break
        return found

    def _haven(self, place: str) -> bool:
        """12.1.5: whether a retreat may stop early here, in a friendly city or at a beachhead."""
        return place in self.havens and place not in self.unsafe

    def onward(self, path: Path) -> Iterable[str]:
        here, gone = path[-1], len(path) - 1
        longest = self.length + (self.extra_hex and here in self.unsafe)
        if gone >= longest or here in self.board.boxes:
            return ()
        exits = self.passage.exits(here)
        if self.terms.voluntary or (gone and here in self.exposed):
            exits = [place for place in exits if place not in self.exposed]
        if _climbs(self.board, path):
            exits = [place for place in exits if (here, place) not in self.board.trackless]
        return exits

    def may_end(self, path: Path) -> bool:
        here = path[-1]
        if here in self.board.boxes:
            return True
        if len(path) > self.length:
            return here not in self.unsafe
        return self.may_halt and self._haven(here)

    def strays(self, path: Path) -> bool:
        if path[-1] in self.board.boxes:
            return False
        distance = self.board.grid.distance
        return distance(self.origin, path[-1]) <= distance(self.origin, path[-2])

    def rank(self, path: Path) -> tuple[int, ...]:
        return (
            sum(place in self.exposed for place in path[2:]),
            path[-1] not in self.board.boxes and path[-1] not in self._supplied,
            _climbs(self.board, path),
        )

    @cached_property
    def _supplied(self) -> HexSet:
        """Where there will be supply once the party has left its hex."""
        leaving = [unit for unit in self.state.units.at(self.origin) if unit.id in self.terms.party]
        left = CONTROL.take(self.state, self.side, [self.origin]).put(ELIMINATED, *leaving)
        return supply.trace(left, self.side).hexes


def _climbs(board: SalernoBoard, path: Path) -> bool:
    return any(step in board.trackless for step in pairwise(path))


@frozen
class Retreat(RetreatStack[SalernoFields]):
    """The owner picks a stack's way. `drop` splits a unit off, to go its own way next (12.1.2)."""

    rule = "12.1.3"
    prompt = "choose where to retreat"
    labels = FrozenMap({"drop": "Let {} retreat separately"})

    terms: Withdrawal
    open_ways: tuple[Path, ...] = ()

    def passage(self, state: SalernoFields, unit: SalernoUnit) -> Passage:
        return self.terms.passage(state, unit)

    def if_needed(self, state: SalernoFields) -> SalernoFields:
        """Destroy the units that have no way out. Those with the same ways go as one stack."""
        groups: dict[tuple[Path, ...], list[SalernoUnit]] = {}
        for unit in state.survivors(self.units):
            groups.setdefault(tuple(self.terms.paths(state, unit)), []).append(unit)
        for unit in groups.pop((), ()):
            state = state.eliminate(unit, "12.2", "it has no way to retreat")
        return state.push(
            *(Retreat(ids(units), self.terms, ways) for ways, units in groups.items())
        )

    def paths(self, state: SalernoFields) -> Sequence[Path]:
        return self.open_ways

    def why_not(self, state: SalernoFields, place: str) -> Refusal | None:
        ends = ", ".join(dict.fromkeys(way[-1] for way in self.open_ways))
        return Refusal(self.rule, f"the retreat priorities allow only {ends}")

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield from ChoosePath.offers(self, state)
        if len(self.units) > 1 and len(self.open_ways) > 1 and not self.narrowed:
            yield DROP.units(state, state.units.each(self.units), self._drop)

    def _drop(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        others = tuple(id for id in self.units if id != unit.id)
        return state.push(evolve(self, units=others), evolve(self, units=(unit.id,)))

    def follow(self, state: SalernoFields, path: Path) -> SalernoFields:
        begun = path[: len(self.narrowed) + 1]
        ways = tuple(
            way for way in self.open_ways if way[-1] == path[-1] and way[: len(begun)] == begun
        )
        passing = Passing(state, self.player(state))
        if len({(passing.effects(way), _climbs(state.board, way)) for way in ways}) > 1:
            return state.push(ChooseWay("12.1.1", self, ways))
        units = state.units.each(self.units)
        text = f"{names(units)} retreats to {path[-1]}"
        state = enter(state, units, path, "12.1.1", text, facts.retreat(units, path))
        state = state.update(*units, retreated=True)
        if _climbs(state.board, path):
            state = state.update(*units, half_effective=True)  # 12.3.2
        if self.terms.disrupts:
            state = disrupt(state, units, rout=self.terms.routs)
        # The enemy flees only once the whole party has gone, so that its ways stay open.
        waiting = tuple(takewhile(lambda step: isinstance(step, Retreat), state.stack))
        rest = state.stack[len(waiting) :]
        flight = AutomaticRetreat(self.units, path[1:], self.terms.chasers)
        return state.replace(stack=(*waiting, flight, *rest))


def routed_neighbours(state: SalernoFields, units: Sequence[SalernoUnit]) -> HexSet:
    """The hexes in which these units would set an enemy stack fleeing."""
    fleeing = front(state, state.enemy(units[0].side)).fleeing
    return fleeing and beside(state, fleeing)


def until_alarm(state: SalernoFields, units: Sequence[SalernoUnit], path: Path) -> Path:
    """A path as far as the first hex in which these units set an enemy stack fleeing."""
    alarming = routed_neighbours(state, units)
    return next((path[:n] for n in range(2, len(path)) if path[n - 1] in alarming), path)


@frozen
class AutomaticRetreat(Automatic[SalernoFields]):
    """13.3.2: stacks in full retreat fall back from an enemy who has come through these places."""

    units: tuple[str, ...]
    places: Path
    chasers: tuple[str, ...] = ()

    def run(self, state: SalernoFields) -> SalernoFields:
        units = state.survivors(self.units)
        if not units or not (passed := routed_neighbours(state, units) & self.places):
            return state
        hexes = front(state, state.enemy(units[0].side)).fleeing & beside(state, passed)
        stacks = [ids(state.units.at(hex)) for hex in hexes]
        stacks = [party for party in stacks if not set(party).issubset(self.chasers)]
        chasers = tuple(dict.fromkeys(chain(self.chasers, self.units, *stacks)))
        for party in reversed(stacks):
            state = Withdrawal(party, (FLIGHT_HEXES,), disrupts=False, chasers=chasers).start(state)
        return state


def eliminate_caught_routs(state: SalernoFields) -> SalernoFields:
    """13.3.2: unescorted units in full retreat are lost if a phase finds the enemy beside them."""
    caught = [
        unit
        for side in state.game.sides
        if (fleeing := front(state, side).fleeing)
        for hex in fleeing & beside(state, state.occupied(state.enemy(side)))
        for unit in state.units.at(hex)
    ]
    for unit in caught:
        state = state.eliminate(unit, "13.3.2", "it is caught in full retreat")
    return state
