"""Disorder, reduction, and the sharing out of results (13.1, 13.2, 13.7)."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Step, facts, verbs
from hexwar.pieces import ids
from hexwar.procedures import IfNeeded, TakeLosses
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import cohesion, members
from hexwar_june6.model.charts import Harm, Hit
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import REFORMING, June6Unit

_HQ_RETURNS_AFTER = 2
_FAMILIES = ("BD", "CE", "F", "A")


def destroy(state: June6Fields, unit: June6Unit, rule: str, cause: str) -> June6Fields:
    """Take a unit off the map for good. A formation that loses its headquarters suffers (6.16)."""
    state = state.eliminate(unit, rule, cause)
    if unit.is_hq:
        state = state.update(*(u for u in members(state, unit.formation) if u.hex), re=True)
    return state


def lose_step(state: June6Fields, unit: June6Unit, rule: str, cause: str) -> June6Fields:
    """Take a step from a unit, and with it any disorder (13.15, 13.21)."""
    if unit.steps > 1:
        state = state.update(unit, losses=1, disorder=0)
        return state.log(rule, f"{unit.id} is reduced: {cause}", facts.loss(unit))
    state = destroy(state, unit, rule, cause)
    if unit.is_hq and unit.counter.reduced_strength and not unit.losses:
        due = state.turn + _HQ_RETURNS_AFTER
        return state.send(unit, REFORMING, "6.17", f"will return on turn {due}", losses=1, due=due)
    return state


def disorder(
    state: June6Fields, unit: June6Unit, levels: int, rule: str, cause: str
) -> June6Fields:
    """Add disorder. A third level costs a step instead (13.13, 13.14)."""
    total = unit.disorder + levels
    if total > Harm.DIS2:
        return lose_step(state, unit, rule, cause)
    state = state.update(unit, disorder=total)
    return state.log(rule, f"{unit.id} is at disorder {total}: {cause}")


def shielded(state: June6Fields, unit: June6Unit) -> Refusal | None:
    """6.16: a headquarters is the last of its stack to lose a step."""
    if unit.is_hq and unit.hex and not all(other.is_hq for other in state.units.at(unit.hex)):
        return Refusal("6.16", "a headquarters is the last of its stack to lose a step")
    return None


@frozen
class LoseStep(TakeLosses[June6Fields]):
    """A side picks one of some units to be reduced, `because` of a rule. It may be in a box."""

    rule = "13.22"

    because: str
    cause: str

    def if_needed(self, state: June6Fields) -> June6Fields:
        return state.push(self) if self.count and self.exposed(state) else state

    def exposed(self, state: June6Fields) -> list[June6Unit]:
        return [unit for unit in state.units.each(self.units) if unit.alive]

    def spared(self, state: June6Fields, unit: June6Unit) -> Refusal | None:
        refusal = shielded(state, unit)
        return None if refusal and all(shielded(state, u) for u in self.exposed(state)) else refusal

    def lose(self, state: June6Fields, unit: June6Unit) -> June6Fields:
        return lose_step(state, unit, self.because, self.cause)


def step_loss(side: str, units: Iterable[str], rule: str, cause: str) -> IfNeeded:
    """Return the step in which a side takes one loss from whichever of some units are left."""
    return IfNeeded(LoseStep(tuple(units), 1, rule, cause, side=side))


def harm(
    state: June6Fields, units: Sequence[June6Unit], what: Harm, cause: str, rule: str = "13.11"
) -> June6Fields:
    """Do the same harm to some units. Of each stack, only one is reduced (13.22)."""
    if what is Harm.RED:
        stacks: dict[str, list[str]] = {}
        for unit in units:
            if not shielded(state, unit):
                stacks.setdefault(unit.place, []).append(unit.id)
        losses = [step_loss(units[0].side, stack, "13.21", cause) for stack in stacks.values()]
        return state.push(*losses)
    for unit in sorted(units, key=lambda unit: unit.is_hq):
        spared = shielded(state, unit) and unit.disorder + what > Harm.DIS2
        state = disorder(state, unit, Harm.DIS2 - unit.disorder if spared else what, rule, cause)
    return state


@frozen
class ShareOut(Decision[June6Fields]):
    """Apply the results of one family of codes. The owner picks among equals (13.71).

    The unit that is named takes the result of code D, E or F, and is spared that of B or C.
    B or C without its partner spares only a combat unit (13.72).
    """

    rule = "13.71"
    prompt = "name the unit that the result singles out"
    role = Role.COMBAT
    labels = FrozenMap({"select": "Single out {} for the result", "pass": "Take the result"})

    side: str
    units: tuple[str, ...]
    hits: tuple[Hit, ...]
    cause: str

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        force = state.survivors(self.units)
        codes = {hit.code for hit in self.hits}
        combat_units = [unit for unit in force if not unit.counter.support]
        if not force or codes == {"A"} or (codes <= {"B", "C"} and not combat_units):
            yield verbs.PASS.alone(lambda state: self._apply(state, None))
            return
        if codes <= {"B", "C"}:
            force = combat_units
        if any(hit.harm is Harm.RED and hit.code in "DEF" for hit in self.hits):
            force = [unit for unit in force if not shielded(state, unit)] or force
        if "F" not in codes:
            extreme = (max if codes & {"B", "D"} else min)(cohesion(state, u) for u in force)
            force = [unit for unit in force if cohesion(state, unit) == extreme]
        yield verbs.SELECT.units(state, force, self._apply)

    def _apply(self, state: June6Fields, named: June6Unit | None) -> June6Fields:
        for code, what in self.hits:
            force = state.survivors(self.units)
            if code != "A":
                force = [u for u in force if bool(named and u.id == named.id) == (code in "DEF")]
            state = harm(state, force, what, self.cause)
        return state


def share_out(
    units: Sequence[June6Unit], hits: Sequence[Hit], cause: str
) -> list[Step[June6Fields]]:
    """The steps that apply some results to a force. A lone unit takes the worst (13.73)."""
    if not units or not hits:
        return []
    if len(units) == 1:
        hits = [Hit("A", max(hit.harm for hit in hits))]
    families = (tuple(hit for hit in hits if hit.code in family) for family in _FAMILIES)
    return [ShareOut(units[0].side, ids(units), family, cause) for family in families if family]
