"""The random event chits (PB1.4, PB2.84). Their lasting effects are read where they apply."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from random import Random

from attrs import frozen

from hexwar.engine import Action, Chance, Decision, Offer, Role, facts, verbs
from hexwar.grid import Hex, HexSet
from hexwar.pieces import WITHDRAWN, names
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import COMMAND_RANGE, commands, members
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit, Kind
from hexwar_june6.movement.placement import hex_offer, room
from hexwar_june6.special.scenarios import arrival

CHITS = range(1, 7)
FREE_DROP, NO_DRAGOON, CLOSE_AIR_SUPPORT, EASTERN_COLLAPSE = ((ALLIED, n) for n in (1, 2, 3, 6))
FORWARD_DEFENSE, V_WEAPONS, MISPLACED_FORMATION, JETS = ((GERMAN, n) for n in (1, 2, 3, 5))


def holds(state: June6Fields, side: str, chit: int) -> bool:
    """Whether a side has this chit, and has yet to show it."""
    return state.chits.get(side) == chit and side not in state.shown


def show(state: June6Fields, side: str) -> June6Fields:
    """Turn a side's chit face up."""
    chit = state.game.charts.chits[side, state.chits[side]]
    state = state.replace(
        shown=state.shown | {side}, victory_points=state.victory_points + chit.points
    )
    fact = facts.score(ALLIED, chit.points) if chit.points else facts.note()
    state = state.log("PB2.84", f"the {side} chit is number {chit.chit}", fact, reveals=True)
    if state.has_shown(*EASTERN_COLLAPSE) and side == ALLIED:
        sent = [unit for unit in state.units.of(GERMAN) if unit.alive and _goes_east(state, unit)]
        state = state.put(WITHDRAWN, *sent).log_placed("PB2.84", f"{names(sent)} go east", *sent)
    return _carry_out_plan(state) if side == GERMAN else state


def _goes_east(state: June6Fields, unit: June6Unit) -> bool:
    came, sent = arrival(state, unit), state.game.named.sent_east
    return unit.counter.formation in sent or bool(came and came.group in sent)


def show_those_due(state: June6Fields) -> June6Fields:
    """Show each chit whose turn has come."""
    for side, chit in state.chits.items():
        turn = state.game.charts.chits[side, chit].turn
        if side not in state.shown and turn and turn <= state.turn:
            state = show(state, side)
    return state


def spend_air(state: June6Fields, markers: int) -> June6Fields:
    """Use air markers. When the last is gone, the chit that gives more comes out."""
    state = state.replace(air=state.air - markers)
    if not state.air and holds(state, *CLOSE_AIR_SUPPORT):
        return show(state, ALLIED).replace(air=state.sky.extra_air)
    return state


def has_surprise(state: June6Fields) -> bool:
    """Whether the Germans have yet to show that a formation is not where it seems."""
    return holds(state, *FORWARD_DEFENSE) or holds(state, *MISPLACED_FORMATION)


def _carry_out_plan(state: June6Fields) -> June6Fields:
    plan, state = state.plan, state.replace(plan=FrozenMap())
    if not (state.has_shown(*FORWARD_DEFENSE) or state.has_shown(*MISPLACED_FORMATION)):
        return state
    waiting = [unit.id for unit in state.units.each(plan) if unit.alive]
    for id in waiting * 2:  # A unit that has yet to leave its old hex may be in another's way.
        unit = state.unit(id)
        if unit.hex != plan[id] and room(state, unit, state.board.grid.set([plan[id]])):
            state = state.send(unit, plan[id], "PB2.84", f"is really in {plan[id]}")
    return state


@frozen
class DrawChit(Chance[June6Fields]):
    """A side draws one of its six chits, unseen by the other."""

    rule = "PB1.41"
    prompt = "draw a random event chit"

    side: str

    def seen_by(self, state: June6Fields) -> tuple[str, ...]:
        return (self.side,)

    def outcomes(self, state: June6Fields) -> Mapping[str, Fraction]:
        return self.evenly(CHITS)

    def resolve(self, state: June6Fields, outcome: str) -> June6Fields:
        return state.replace(chits=state.chits.set(self.side, int(outcome)))


def _unwritten(state: June6Fields) -> list[June6Unit]:
    """The units of the plan that have no hex yet, the headquarters first."""
    units = [u for u in state.units.each(state.plan) if state.plan[u.id] not in state.board.grid]
    return sorted(units, key=lambda unit: not unit.is_hq)


@frozen
class Plan(Decision[June6Fields]):
    """The German writes down new hexes for a formation; without the chit for it, as a bluff.

    In `state.plan`, a unit that is still to be placed has nothing, or the row chosen for it.
    """

    rule = "PB1.41"
    prompt = "write down a formation's secret hexes"
    role = Role.OTHER
    secret = True
    labels = FrozenMap(
        {
            "choose": "Write down new hexes for {}",
            "place": "Write down {}",
            "pass": "Leave the other units where they are",
            "done": "Finish the plan",
        }
    )
    side = GERMAN

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        if waiting := _unwritten(state):
            unit = waiting[0]

            def write(state: June6Fields, text: Hex) -> June6Fields:
                return state.replace(plan=state.plan.set(unit.id, text)).push(self)

            if hexes := _planned_room(state, unit):
                yield hex_offer(state, hexes, state.plan[unit.id], write, write)
            else:
                dropped = state.plan.without(*(other.id for other in waiting))
                yield verbs.PASS.alone(lambda state: state.replace(plan=dropped).push(self))
            return
        if not state.plan:
            yield verbs.CHOOSE.among(state, _movable(state), self._begin)
        yield verbs.DONE.alone()

    def in_hand(self, state: June6Fields) -> Iterable[str]:
        return [unit.id for unit in _unwritten(state)[:1]]

    def label_of(self, state: June6Fields, action: Action) -> str:
        if action.verb == verbs.CHOOSE and state.plan:
            return f"Write down a hex of row {action.target}"
        return Decision.label_of(self, state, action)

    def _begin(self, state: June6Fields, formation: str) -> June6Fields:
        return _blank_plan(state, formation).push(self)


def _blank_plan(state: June6Fields, formation: str) -> June6Fields:
    early = formation in state.game.named.forward_defense
    units = [u for u in members(state, formation) if u.hex or (u.alive and early)]
    return state.replace(plan=FrozenMap((unit.id, "") for unit in units))


def with_random_plan(state: June6Fields, rng: Random) -> June6Fields:
    """The state with a plan that the German could have written for the chit that he holds."""
    if not (formations := _movable(state)):
        return state
    state = _blank_plan(state, rng.choice(formations))
    seen = state.board.grid.nowhere
    if holds(state, *FORWARD_DEFENSE):  # Parachutists beside it would have brought it to light.
        dropped = (u.hex for u in state.units.on_map(ALLIED) if u.kind is Kind.AIRBORNE)
        seen = state.board.grid.set(dropped).within(1)
    for unit in sorted(state.units.each(state.plan), key=lambda unit: not unit.is_hq):
        hexes = list(_planned_room(state, unit) - seen)
        plan = state.plan.set(unit.id, rng.choice(hexes)) if hexes else state.plan.without(unit.id)
        state = state.replace(plan=plan)
    return state


def _movable(state: June6Fields) -> list[str]:
    forward, early = holds(state, *FORWARD_DEFENSE), state.game.named.forward_defense
    return [
        formation
        for formation, units in commands(state, GERMAN).items()
        if state.game.formations[formation].marker
        if any(u.is_hq and (u.alive and formation in early if forward else u.hex) for u in units)
    ]


def _planned_room(state: June6Fields, unit: June6Unit) -> HexSet:
    board, plan = state.board, state.plan
    hexes = board.land - state.occupied(ALLIED)
    if holds(state, *FORWARD_DEFENSE):
        hexes = board.grid.set(hex for hex in hexes if hex.startswith("E")) - board.hexes("coastal")
    for other in state.units.each(plan):
        if other.is_hq and plan[other.id] in board.grid:
            hexes &= board.grid.within(plan[other.id], COMMAND_RANGE)
    for id, hex in plan.items():
        state = state.put(hex if hex in board.grid else WITHDRAWN, id)
    return room(state, unit, hexes)
