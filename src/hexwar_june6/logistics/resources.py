"""Resource points, and the secret purchase of activation markers (5.1, 7.23, 7.51)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Verb, verbs
from hexwar.pieces import DUE
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import commands, headquarters, near
from hexwar_june6.combat.support import OFFENSIVE_RANGE
from hexwar_june6.logistics.reinforcements import arriving, is_due
from hexwar_june6.logistics.supply import omaha_open
from hexwar_june6.model.charts import STORM
from hexwar_june6.model.formations import FREE_OPERATIONS, MARKERS_EACH, Type
from hexwar_june6.model.places import CHERBOURG, ENTRY_BOXES, SUPPLY
from hexwar_june6.model.state import D10Roll, June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit
from hexwar_june6.special.chits import NO_DRAGOON, V_WEAPONS
from hexwar_june6.special.scenarios import arrival, dormant, fixed_turn, invading, on_west_coast

BUY = Verb("buy", "word", label="Buy a marker for {}")
"""Buy this activation marker (5.14)."""

OFFENSIVE = Verb("offensive", "word", label="Declare a corps activation for {}")
"""Declare this corps' activation (7.51)."""

_LEAST_ROLL = 3
_OFFENSIVE_COST, _FIRST_OFFENSIVE_TURN, _MOST_GERMAN_DIVISIONS = 12, 5, 5
_MOST_IN_A_STORM, _MOST_AFTER_A_STORM = 10, 15
_FOR_EACH_GROUP = 3


def _allied_points(state: June6Fields, points: int) -> int:
    if on_west_coast(state):
        points = _west_coast_points(state, points)
    points += 6 * state.has_shown(*NO_DRAGOON) - 4 * state.has_shown(*V_WEAPONS)
    if state.weather == STORM:
        return min(points, _MOST_IN_A_STORM)
    return min(points, _MOST_AFTER_A_STORM) if state.after_storm else points


def _west_coast_points(state: June6Fields, points: int) -> int:
    """PB2.85f."""
    taken = state.captured.get(CHERBOURG)
    if state.turn in (3, 4):
        points = min(points, 10) if state.turn == 3 else 10
    if taken is None:
        points -= 4 * (state.turn >= 5)
    else:
        points += 4 if taken <= 5 else 2 if taken <= 7 else 0
    return points + 4 * omaha_open(state)


def _receive(state: June6Fields, points: int) -> June6Fields:
    side = state.side
    if side == GERMAN:
        points -= state.interdiction.get(SUPPLY, 0)
    state = state.replace(resources=state.resources.set(side, points := max(points, 0)))
    state = state.log("5.12", f"the {side} side has {points} resource points")
    return state.push(DeclareOffensive(), Then(_offer_purchase))


@frozen
class Resources(D10Roll):
    """A side's points are the track's number and a die."""

    rule = "5.12"
    prompt = "roll for resource points"

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        base = int(state.game.charts.track.rolled(state.turn, f"{state.side}_rp"))
        points = base + max(roll, _LEAST_ROLL)
        if state.side == ALLIED:
            return _receive(state, _allied_points(state, points))
        groups = sum(turn < state.turn for turn in state.groups.values())
        return _receive(state, points + state.sky.german_rp + _FOR_EACH_GROUP * groups)


def _free_markers(state: June6Fields) -> dict[str, int]:
    """7.23, 10.34: what is free for the formations that arrive now, or have yet to get in."""
    free: dict[str, int] = {}
    for came, units in arriving(state, state.side, DUE, *ENTRY_BOXES).items():
        fresh = came.turn == state.turn or units[0].box == DUE
        if state.side == GERMAN:
            others = (state.unit(id) for id in came.units if id in state.units.ids)
            # A scenario's chart allows for no second turn of free markers (PB5.3.3).
            last_turn = max(came.turn, units[0].due) + (not state.rules.chart)
            fresh = state.turn <= last_turn and not any(unit.hex for unit in others)
        for unit in units if fresh else ():
            if marker := state.game.formations[unit.formation].marker:
                free[marker] = max(free.get(marker, 0), came.markers)
    return free


def _fill_pool(state: June6Fields) -> June6Fields:
    side, fixed, game = state.side, fixed_turn(state), state.game
    given = [m for m in (fixed.markers if fixed else ()) if game.marker_sides[m] == side]
    for marker, count in _free_markers(state).items():
        given += [marker] * (count - given.count(marker))
    source = fixed or state.sky
    operations = source.allied_ops if side == ALLIED else source.german_ops
    if side == GERMAN and state.weather == STORM:
        state = state.replace(held_operations=operations)
    else:
        given += [FREE_OPERATIONS[side]] * operations
    theirs = [marker for marker in state.pool if game.marker_sides[marker] != side]
    return state.replace(pool=tuple(sorted([*theirs, *given])))


def begin_logistics(state: June6Fields) -> June6Fields:
    """The free markers go into the pool, and the side gets its points."""
    state, fixed = _fill_pool(state), fixed_turn(state)
    if invading(state):
        return state.push(SetAside()) if state.side == GERMAN else state
    if fixed is None:
        return state.push(Resources())
    return _receive(state, fixed.allied_rp if state.side == ALLIED else fixed.german_rp)


def _can_command(state: June6Fields, hq: June6Unit) -> bool:
    if hq.hex:
        return not (hq.re or hq.isolated or dormant(state, hq))
    came = arrival(state, hq)
    late = came and came.reduced_efficiency and came.turn == state.turn
    return hq.box in (DUE, *ENTRY_BOXES) and is_due(state, hq) and not late


def for_sale(state: June6Fields, side: str) -> dict[str, int]:
    """How many of each marker a side could buy in all: what is not free, nor set aside (5.17)."""
    formations = state.game.formations
    aside = [formations[formation].marker for formation in state.offensive]
    stock = {}
    for formation, units in commands(state, side).items():
        marker = formations[formation].marker
        if marker and any(unit.is_hq and _can_command(state, unit) for unit in units):
            # A division that arrives with one marker only cannot buy the other (7.23).
            limited = marker in state.pool and formations[formation].division
            used = MARKERS_EACH if limited else state.pool.count(marker) + aside.count(marker)
            stock[marker] = MARKERS_EACH - used
    return stock


def _remaining(state: June6Fields) -> list[str]:
    bought = state.bought.get(state.side, ())
    return [m for m, count in for_sale(state, state.side).items() if bought.count(m) < count]


def _pay(state: June6Fields, points: int) -> June6Fields:
    left = state.resources[state.side] - points
    return state.replace(resources=state.resources.set(state.side, left))


def _offer_purchase(state: June6Fields) -> June6Fields:
    """The purchase goes on while there are points, and markers to spend them on."""
    return state.push(Purchase()) if state.resources[state.side] and _remaining(state) else state


@frozen
class Purchase(Decision[June6Fields]):
    """A marker costs a point. The enemy learns only how many are bought."""

    rule = "5.14"
    prompt = "buy an activation marker"
    role = Role.OTHER
    secret = True
    labels = FrozenMap({"done": "Buy no more markers"})

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        yield BUY.among(state, _remaining(state), self._buy, why_not=self._why_not)
        yield verbs.DONE.alone()

    def _why_not(self, state: June6Fields, marker: str) -> Refusal:
        if marker in for_sale(state, state.side):
            return Refusal(self.rule, f"no more {marker} markers can be had this turn")
        return Refusal("5.17", f"{marker} has no headquarters that could use a marker")

    def _buy(self, state: June6Fields, marker: str) -> June6Fields:
        side = state.side
        bought = state.bought.set(side, tuple(sorted((*state.bought.get(side, ()), marker))))
        state = _pay(state, 1).replace(bought=bought)
        return state.log(self.rule, f"{marker} is bought", seen_by=(side,)).push(
            Then(_offer_purchase)
        )


def _ready(state: June6Fields, *types: Type) -> list[str]:
    """The phasing side's formations of some types whose headquarters could lead at once."""
    return [
        formation
        for formation in commands(state, state.side)
        if state.game.formations[formation].type in types
        if (hq := headquarters(state, formation)) and _can_command(state, hq)
    ]


@frozen
class DeclareOffensive(Decision[June6Fields]):
    """The side with the initiative may pay for a corps activation."""

    rule = "7.51"
    prompt = "declare a corps activation, or pass"
    role = Role.OTHER

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        side = state.side
        able = side == state.initiative and state.resources[side] >= _OFFENSIVE_COST
        if side == GERMAN and state.german_offensive_used:  # 7.57
            able = False
        corps = _ready(state, Type.CORPS) if able and state.turn >= _FIRST_OFFENSIVE_TURN else ()
        yield OFFENSIVE.among(state, corps, self._declare)
        yield verbs.PASS.alone()

    def _declare(self, state: June6Fields, corps: str) -> June6Fields:
        formations = state.game.formations
        state = _pay(state, _OFFENSIVE_COST).log(self.rule, f"{corps} will activate as a whole")
        state = _set_aside(state, corps)
        if state.side == GERMAN:
            return state.replace(german_offensive_used=True).push(JoinOffensive())
        for division in _ready(state, Type.INFANTRY, Type.ARMORED):
            if formations[division].corps == corps and _in_range(state, division):
                state = _set_aside(state, division)
        return state


def _set_aside(state: June6Fields, formation: str) -> June6Fields:
    """A formation joins the corps activation with one of its markers, which may be a free one."""
    pool, marker = list(state.pool), state.game.formations[formation].marker
    if pool.count(marker) == MARKERS_EACH:
        pool.remove(marker)
    return state.replace(offensive=(*state.offensive, formation), pool=tuple(pool))


def _in_range(state: June6Fields, division: str) -> bool:
    corps, hq = headquarters(state, state.offensive[0]), headquarters(state, division)
    return bool(corps and hq and near(state, corps, hq, OFFENSIVE_RANGE))


@frozen
class JoinOffensive(Decision[June6Fields]):
    """The German names up to five divisions for his corps activation."""

    rule = "7.54"
    prompt = "choose a division for the corps activation"
    role = Role.OTHER
    labels = FrozenMap(
        {"choose": "Add {} to the corps activation", "done": "Add no more divisions"}
    )

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        full = len(state.offensive) > _MOST_GERMAN_DIVISIONS
        ready = () if full else _ready(state, Type.INFANTRY, Type.ARMORED)
        divisions = [d for d in ready if d not in state.offensive and _in_range(state, d)]
        yield verbs.CHOOSE.among(state, divisions, lambda s, name: _set_aside(s, name).push(self))
        yield verbs.DONE.alone()


@frozen
class SetAside(Decision[June6Fields]):
    """On 6 June the German picks, before the landing, the marker that follows it."""

    rule = "PB1.64"
    prompt = "set a marker aside for the first activation"
    role = Role.OTHER
    secret = True
    labels = FrozenMap({"choose": "Set aside the marker of {}", "pass": "Set no marker aside"})

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        markers = [m for m in dict.fromkeys(state.pool) if state.game.marker_sides[m] == GERMAN]
        yield verbs.CHOOSE.among(state, markers, lambda state, marker: state.replace(lead=marker))
        if not markers:
            yield verbs.PASS.alone()
