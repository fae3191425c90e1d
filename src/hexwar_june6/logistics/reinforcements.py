"""Reinforcements come to their boxes (10.1, 10.2, 10.35 to 10.37, PB2.83)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Step, Verb, facts, verbs
from hexwar.grid import HexSet
from hexwar.pieces import DUE, ids, names
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import army, commands, headquarters
from hexwar_june6.logistics.supply import omaha_open
from hexwar_june6.model.formations import Arrival, Type
from hexwar_june6.model.places import AREAS, EDGE, ENTRY_BOXES, OMAHA, UTAH
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit
from hexwar_june6.movement.placement import Placement
from hexwar_june6.movement.routes import gates
from hexwar_june6.special.scenarios import arrival

COMMIT = Verb("commit", "word", label="Commit reinforcement {}")
"""Call for this reinforcement group (PB2.83)."""


def is_due(state: June6Fields, unit: June6Unit) -> bool:
    """Whether the turn has come for a unit that is off the map."""
    came = arrival(state, unit)
    if came is None:
        return unit.box in ENTRY_BOXES and unit.due <= state.turn
    return bool(came.turn or unit.due) and max(came.turn, unit.due) <= state.turn


def arriving(state: June6Fields, side: str, *boxes: str) -> dict[Arrival, list[June6Unit]]:
    """A side's units that wait in some boxes and are due, by their row of the schedule."""
    found: dict[Arrival, list[June6Unit]] = {}
    for box in boxes:
        for unit in state.units.at(box):
            if unit.side == side and is_due(state, unit) and (came := arrival(state, unit)):
                found.setdefault(came, []).append(unit)
    return found


def _blocked(state: June6Fields, area: str) -> bool:
    return all(hex in state.occupied(ALLIED) for hex in state.board.boxes[area].touches)


@frozen
class ChooseEntry(Decision[June6Fields]):
    """Some units get their landing box or entry area, or are held back for another (10.36)."""

    rule = "10.35"
    prompt = "choose where the reinforcements enter"
    role = Role.OTHER
    labels = FrozenMap({"place": "Enter by {}", "pass": "Hold them back for a turn"})

    units: tuple[str, ...]
    boxes: tuple[str, ...]

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        def refusal(state: June6Fields, box: str) -> Refusal | None:
            if box in AREAS and _blocked(state, box):
                return Refusal("10.37", f"the Allies block entry area {box}")
            return None

        offer = verbs.PLACE.among(state, self.boxes, self._place, unless=refusal)
        yield offer
        free = state.side == GERMAN and not (state.rules.chart or state.unit(self.units[0]).held)
        if not offer.actions or (free and state.turn > 1):
            yield verbs.PASS.alone(self._hold)

    def _place(self, state: June6Fields, box: str) -> June6Fields:
        steps: list[Step[June6Fields]] = []
        for unit in state.units.each(self.units):
            came = arrival(state, unit)
            state = state.put(box, unit, re=bool(came and came.reduced_efficiency))
            if state.game.formations[unit.formation].type is Type.UNASSIGNED:
                steps.append(Assign(unit.id))
        text = f"{', '.join(self.units)} come to {box}"
        return state.log_placed("10.11", text, *self.units).push(*steps)

    def _hold(self, state: June6Fields) -> June6Fields:
        state = state.update(*self.units, due=state.turn + 1, held=True, released=False)
        return state.log("10.36", f"{', '.join(self.units)} are held back for a turn")


@frozen
class Assign(Decision[June6Fields]):
    """A unit without a corps is given one for good; no corps gets two."""

    rule = "6.14"
    prompt = "choose the unit's corps"
    role = Role.OTHER
    labels = FrozenMap({"choose": "Assign {units} to {}", "pass": "Leave {units} without a corps"})

    unit: str

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        unit, formations = state.unit(self.unit), state.game.formations
        taken = [
            other.assigned
            for other in state.units
            if formations[other.counter.formation].type is Type.UNASSIGNED
        ]
        corps = [
            id
            for id in commands(state, unit.side)
            if formations[id].type is Type.CORPS and formations[id].army is army(state, unit)
            if id not in taken and headquarters(state, id)
        ]
        yield verbs.CHOOSE.among(state, corps, lambda state, id: state.update(unit, assigned=id))
        if not corps:
            yield verbs.PASS.alone()


def _boxes(state: June6Fields, came: Arrival, unit: June6Unit) -> tuple[str, ...]:
    if came.by_hex:
        return (EDGE,)
    if unit.held and not state.rules.chart:
        return AREAS
    if OMAHA in came.entry and not omaha_open(state):
        return (UTAH,)
    return came.entry


def begin_allied_reinforcement(state: June6Fields) -> June6Fields:
    """3.5: all that has the same choice of beaches goes to one of them."""
    waves: dict[tuple[str, ...], list[str]] = {}
    for came, units in arriving(state, ALLIED, DUE).items():
        waves.setdefault(_boxes(state, came, units[0]), []).extend(unit.id for unit in units)
    return state.push(*(ChooseEntry(tuple(ids), boxes) for boxes, ids in waves.items()))


@frozen
class CommitGroups(Decision[June6Fields]):
    """The German may call for reinforcement groups, before he chooses this turn's entry areas."""

    rule = "PB2.83"
    prompt = "commit a reinforcement group, or pass"
    role = Role.OTHER
    labels = FrozenMap({"pass": "Commit no more groups"})

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        groups: dict[str, list[June6Unit]] = {}
        for unit in state.units.at(DUE):
            if not unit.due and (came := arrival(state, unit)) and came.group:
                groups.setdefault(came.group, []).append(unit)

        def too_early(state: June6Fields, group: str) -> Refusal | None:
            if state.game.charts.points(group, state.turn) is None:
                return Refusal(self.rule, f"{group} is not available yet")
            return None

        def commit(state: June6Fields, group: str) -> June6Fields:
            points = state.game.charts.points(group, state.turn) or 0
            state = state.replace(
                victory_points=state.victory_points + points,
                groups=state.groups.set(group, state.turn),
            )
            state = state.update(*groups[group], due=state.turn)
            state = state.log(self.rule, f"{group} is committed", facts.score(ALLIED, points))
            return state.push(self)

        campaign = state.rules.victory == "campaign"
        yield COMMIT.among(state, sorted(groups) if campaign else (), commit, unless=too_early)
        yield verbs.PASS.alone(_choose_german_entries)


def _choose_german_entries(state: June6Fields) -> June6Fields:
    due = arriving(state, GERMAN, DUE).items()
    return state.push(*(ChooseEntry(ids(part), _boxes(state, came, part[0])) for came, part in due))


def begin_german_entry(state: June6Fields) -> June6Fields:
    """3.31: the entry areas are chosen before the Allies fly their missions."""
    return state.push(CommitGroups())


@frozen
class Deploy(Placement):
    """A unit that was not released is put on its entry hexes."""

    rule = "PB5.3.3"

    def hexes(self, state: June6Fields, unit: June6Unit) -> HexSet:
        return gates(state, unit)


def carry_over(state: June6Fields) -> June6Fields:
    """What becomes of the Germans who have not entered by the end of a turn (10.34, 10.37)."""
    for area in AREAS:
        units = [unit for unit in state.units.at(area) if is_due(state, unit)]
        if _blocked(state, area):
            state = state.put(DUE, *units, due=state.turn + 1, held=True, released=False)
            state = state.log_placed("10.37", f"{names(units)} cannot leave {area}", *units)
            continue
        if state.rules.deploys_unreleased:
            state = state.push(*(Deploy(unit.id) for unit in units if not unit.released))
        state = state.update(*units, released=True)
    return state
