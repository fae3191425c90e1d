"""The release of German reinforcements, and the hesitation of 6 June (10.3, PB1.102)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Step, verbs
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import members
from hexwar_june6.combat.losses import step_loss
from hexwar_june6.logistics.reinforcements import is_due
from hexwar_june6.model.formations import Arrival
from hexwar_june6.model.places import AREAS, INTERDICTION
from hexwar_june6.model.state import D10Roll, June6Fields
from hexwar_june6.model.units import ALLIED, June6Unit
from hexwar_june6.special.chits import FORWARD_DEFENSE, JETS
from hexwar_june6.special.scenarios import arrival, invading

BY_DAY = "enter"
_FORWARD_DEFENSE_BONUS = 5


def needs_release(state: June6Fields, unit: June6Unit) -> bool:
    """Whether a unit in an entry area has yet to be released."""
    if unit.box not in AREAS or unit.released or state.has_shown(*JETS):
        return False
    came = arrival(state, unit)
    return came is not None and came.release is not None


def release_rolls(state: June6Fields, formation: str, efficient: bool) -> list[Step[June6Fields]]:
    """A roll for each part of a formation that could enter in this activation."""
    parts: dict[Arrival, list[str]] = {}
    for unit in members(state, formation):
        came = arrival(state, unit) if needs_release(state, unit) else None
        if came and is_due(state, unit) and came.reduced_efficiency != efficient:
            parts.setdefault(came, []).append(unit.id)
    return [Release(tuple(ids), came.release or 0) for came, ids in parts.items()]


@frozen
class Release(D10Roll):
    """Some units enter if the roll is no higher than their `number`."""

    rule = "10.32"
    prompt = "roll for release"

    units: tuple[str, ...]
    number: int

    def roll_modifier(self, state: June6Fields) -> int:
        area = state.unit(self.units[0]).place
        markers = (count for box, count in state.interdiction.items() if area in INTERDICTION[box])
        return state.sky.release + sum(markers)

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        roll += self.roll_modifier(state)
        if roll <= self.number:
            state = state.update(*self.units, released=True)
            return state.log(self.rule, f"{', '.join(self.units)} are released")
        state = state.log("10.33", f"{roll} does not release {', '.join(self.units)}")
        return state.push(MarchByDay(self.units))


@frozen
class MarchByDay(Decision[June6Fields]):
    """The German may ignore a failed roll, for a step of the Allies' choice."""

    rule = "10.33"
    prompt = "enter all the same, or pass"
    role = Role.OTHER
    labels = FrozenMap(
        {"choose": "Enter all the same, and lose a step", "pass": "Wait in the entry area"}
    )

    units: tuple[str, ...]

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        yield verbs.CHOOSE.among(state, [BY_DAY], self._enter)
        yield verbs.PASS.alone()

    def _enter(self, state: June6Fields, _: str) -> June6Fields:
        targets = tuple(unit.id for unit in state.units.each(self.units) if not unit.is_hq)
        loss = step_loss(ALLIED, targets, self.rule, "strafed on the march")
        return state.update(*self.units, released=True).push(loss)


def hesitates(state: June6Fields, formation: str) -> bool:
    """Whether a formation must roll before it can act on 6 June."""
    listed = invading(state) and formation in state.game.charts.hesitation.rows
    return listed and formation not in state.alerted and not state.has_shown(*JETS)


@frozen
class Hesitation(D10Roll):
    """On 6 June a German formation does nothing until it is released; if it is, `then` follows."""

    rule = "PB1.102"
    prompt = "roll for the formation's release"

    formation: str
    then: Step[June6Fields]

    def roll_modifier(self, state: June6Fields) -> int:
        forward = self.formation in state.game.named.forward_defense
        return -_FORWARD_DEFENSE_BONUS * (forward and state.has_shown(*FORWARD_DEFENSE))

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        formation = self.formation
        roll += self.roll_modifier(state)
        column = "second" if formation in state.hesitant else "first"
        if roll <= int(state.game.charts.hesitation[formation, column]):
            state = state.replace(
                alerted=state.alerted | {formation}, hesitant=state.hesitant - {formation}
            )
            return state.log(self.rule, f"{formation} is released").push(self.then)
        state = state.replace(hesitant=state.hesitant | {formation})
        return state.log(self.rule, f"{formation} hesitates")
