"""Recovery from disorder and from reduction (21.0)."""

from collections.abc import Iterable

from hexwar.engine import Offer, Verb, facts
from hexwar.engine.verbs import REPLACE
from hexwar.rules import Refusal
from hexwar_june6.activation.command import army, headquarters
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit, Kind
from hexwar_june6.special import duty

RECOVER = Verb("recover", "unit", label="Rally {}")
"""Take a level of disorder off this unit (21.21)."""

_FIRST_REPLACEMENT_TURN = 4
_IRREPLACEABLE = (Kind.AIRBORNE, Kind.GLIDER, Kind.COMMANDO)


def _resting_refusal(state: June6Fields, unit: June6Unit) -> Refusal | None:
    hq = headquarters(state, unit.command)
    if state.rules.cut_off and unit.side == GERMAN:
        return Refusal("PB4.9", "the Germans have no recovery in this scenario")
    if state.activation.has_used(unit.id):
        return Refusal("21.22", f"{unit.id} has moved, attacked or recovered in this activation")
    if unit.id in state.activation.committed:
        return Refusal("7.3", f"{unit.id} has broken down or bombarded")
    if unit.isolated or (hq and hq.isolated):
        return Refusal("21.23", "neither the unit nor its headquarters may be isolated")
    return duty.resting_refusal(state, unit)


def _rally_refusal(state: June6Fields, unit: June6Unit) -> Refusal | None:
    if unit.kind in (Kind.STRONGPOINT, Kind.DETACHMENT):
        return Refusal("21.24", "strongpoints and detachments never recover")
    return _resting_refusal(state, unit)


def _replacement_refusal(state: June6Fields, unit: June6Unit) -> Refusal | None:
    if state.turn < _FIRST_REPLACEMENT_TURN:
        return Refusal("21.31", "no unit regains a step before 11 June")
    if unit.kind in _IRREPLACEABLE or (unit.side == GERMAN and unit.kind is Kind.ARMOR):
        return Refusal("21.32", f"{unit.id} is of a kind that never regains a step")
    if army(state, unit) in state.replaced:
        return Refusal("21.33", "each nation restores one unit a turn")
    if state.rules.chart and not (unit.side == ALLIED and state.replacements):
        return Refusal("21.33", "the scenario has no replacements left for this side")
    if refusal := _resting_refusal(state, unit):
        return refusal
    return None if state.in_supply(unit) else Refusal("21.35", f"{unit.id} has no line")


def _rest(state: June6Fields, unit: June6Unit) -> June6Fields:
    return state.note(finished=state.activation.finished | {unit.id})


def _rally(state: June6Fields, unit: June6Unit) -> June6Fields:
    state = _rest(state, unit).update(unit, disorder=unit.disorder - 1)
    return state.log("21.21", f"{unit.id} recovers from a level of disorder")


def _replace(state: June6Fields, unit: June6Unit) -> June6Fields:
    state = _rest(state, unit).update(unit, losses=0)
    state = state.replace(
        replaced=state.replaced | {str(army(state, unit))},
        replacements=max(0, state.replacements - 1),
    )
    return state.log("21.31", f"{unit.id} is back at full strength", facts.note([unit]))


def recovery_offers(state: June6Fields, units: list[June6Unit]) -> Iterable[Offer]:
    """The recovery actions open to some active units."""
    disordered = [unit for unit in units if unit.hex and unit.disorder]
    yield RECOVER.units(state, disordered, _rally, unless=_rally_refusal)
    yield REPLACE.units(
        state,
        [unit for unit in units if unit.hex and unit.losses],
        _replace,
        unless=_replacement_refusal,
        why_not=lambda _, u: Refusal("21.11", f"{u.id} is no active, reduced unit on the map"),
    )
