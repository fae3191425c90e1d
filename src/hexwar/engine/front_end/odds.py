"""The odds that a view gives for an action, as plain data."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from hexwar.combat import Term
from hexwar.engine.actions import Action
from hexwar.engine.events import Event, plain_trace
from hexwar.engine.facts import EventKind
from hexwar.engine.state import State
from hexwar.engine.steps import Decision, Role, Roll
from hexwar.engine.verbs import DONE
from hexwar.engine.view import View
from hexwar.errors import IllegalAction, MissingRules

_FIGURES = ("attack", "defense", "ratio", "modifier")


def quoted_odds(state: State[Any, Any], action: Action) -> dict[str, Any] | None:
    """Return the odds that the waiting step quotes for an action, which may yet change; or None."""
    step = state.stack[0] if state.stack else None
    try:
        odds = step.quote_odds(state, action) if isinstance(step, Decision) else None
    except (IllegalAction, MissingRules):  # An attack that is half built may not be legal yet.
        return None
    if odds is None or odds.refusal:
        return None
    figures = (odds.attack, odds.defense, str(odds.ratio), odds.drm)
    return _plain(figures, odds.outcomes, odds.trace, settled=False) | {"table": odds.table.name}


def odds_of(view: View, sample: State[Any, Any], action: Action) -> dict[str, Any] | None:
    """Return the odds of the attack that an action builds or sets off, or None.

    The action is tried on a `sample` of the view. Its secrets are made up, so nothing is read from
    it once one of them is revealed.
    """
    passed: list[State[Any, Any]] = []

    def until(state: State[Any, Any]) -> bool:
        if state.stack and isinstance(state.stack[0], Decision) and not _reveals(state):
            passed.append(state)
        return _stops(state)

    after = sample.apply(action, until=until)
    later = (quoted_odds(state.redacted(view.seat), DONE()) for state in reversed(passed))
    odds = _settled(after) or quoted_odds(view.known, action) or next(filter(None, later), None)
    commits = _combat(after) is not None if _stops(after) else after.player != view.seat
    return odds and odds | {"commits": commits}


def _settled(after: State[Any, Any]) -> dict[str, Any] | None:
    """The odds of a combat that is decided, or has only its roll left, as its events tell them."""
    rolls = () if _stops(after) or not isinstance(after.step, Roll) else after.chances()
    endings = [(after.apply(roll, until=_stops), p) for roll, p in rolls] or [(after, Fraction(1))]
    outcomes: dict[str, Fraction] = {}
    fought = set()
    for ending, chance in endings:
        combat = _combat(ending)
        if combat is None or _reveals(after) or _reveals(ending):
            return None
        data = combat.data
        outcomes[data["result"]] = outcomes.get(data["result"], 0) + chance
        fought.add((tuple(data[figure] for figure in _FIGURES), combat.trace))
    if len(fought) > 1:
        return None
    ((figures, trace),) = fought
    return _plain(figures, outcomes, trace, settled=True)


def _combat(state: State[Any, Any]) -> Event | None:
    return next((event for event in state.events if event.kind is EventKind.COMBAT), None)


def _reveals(state: State[Any, Any]) -> bool:
    return any(event.reveals for event in state.events)


def _stops(state: State[Any, Any]) -> bool:
    """Whether this combat is decided or left behind. A forced choice could begin the next."""
    return not state.stack or state.stack[0].role is Role.PHASE or _combat(state) is not None


def _plain(
    figures: Iterable[object],
    outcomes: Mapping[str, Fraction],
    trace: Iterable[Term],
    *,
    settled: bool,
) -> dict[str, Any]:
    return {
        **dict(zip(_FIGURES, figures, strict=True)),
        "outcomes": {str(code): float(chance) for code, chance in outcomes.items()},
        "trace": plain_trace(trace),
        "settled": settled,
    }
