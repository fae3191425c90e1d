"""The measures that `by_hex=True` adds: where a game's fights, losses and gains were."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from hexwar.engine import EventKind, Match
from hexwar.errors import MissingRules


def measures_by_hex(sides: Sequence[str]) -> dict[str, Callable[[Match[Any]], Mapping[str, int]]]:
    """Return the measures by name."""
    return {
        "fights": _fights,
        "losses": partial(_losses, sides),
        **{f"losses_{side}": partial(_losses, [side]) for side in sides},
        **{f"control_{side}": partial(_control, side) for side in sides},
    }


def _told(match: Match[Any], *kinds: EventKind) -> Iterator[dict[str, Any]]:
    events = (event for moment in match.history for event in moment.state.events)
    return (event.data for event in events if event.kind in kinds)


def _fights(match: Match[Any]) -> Counter[str]:
    return Counter(hex for combat in _told(match, EventKind.COMBAT) for hex in combat["hexes"])


def _losses(sides: Sequence[str], match: Match[Any]) -> Counter[str]:
    steps: Counter[str] = Counter()
    for loss in _told(match, EventKind.LOSS, EventKind.ELIMINATE):
        if loss["hex"] and loss["side"] in sides:
            steps[loss["hex"]] += loss["steps"]
    return steps


def _control(side: str, match: Match[Any]) -> dict[str, int]:
    """Return the hexes that a side holds at the end: by `controlled`, or else by the events."""
    try:
        return dict.fromkeys(match.state.controlled(side), 1)
    except MissingRules:
        last = {h: told["side"] for told in _told(match, EventKind.CONTROL) for h in told["hexes"]}
        grid = match.state.board.grid
        return {hex: 1 for hex, holder in last.items() if holder == side and hex in grid}
