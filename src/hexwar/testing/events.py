"""The invariant that events tell what becomes of each unit."""

from collections.abc import Iterator

from hexwar.analysis.measures import AnyState
from hexwar.engine import EventKind
from hexwar.testing.transition import Transition, require

_TELL_OF_STEPS = (EventKind.LOSS, EventKind.ELIMINATE, EventKind.PLACE, EventKind.NOTE)


def changes_are_told(step: Transition) -> None:
    """Each change of a unit's place or steps is told by an event.

    An event that has no data about any unit counts if its text names this one, or its new place.
    """
    wordy = [event.text for event in step.after.events if not event.data.get("units")]
    for id, complaint in untold(step.before, step.after):
        place = step.after.units[id].place
        require(any(id in text or place in text for text in wordy), complaint)


def untold(before: AnyState, after: AnyState) -> Iterator[tuple[str, str]]:
    """Yield each unit whose change the data of the events does not tell, with a complaint."""
    for old, new in zip(before.units, after.units, strict=True):
        if old is new or (old.place, old.steps) == (new.place, new.steps):
            continue
        events = [event for event in after.events if old.id in event.data.get("units", ())]
        places = [old.place, *(event.data["to"] for event in events if "to" in event.data)]
        if places[-1] != new.place:
            yield old.id, f"{old.id} is in {new.place}, but the events leave it in {places[-1]}"
        if old.steps != new.steps and not any(event.kind in _TELL_OF_STEPS for event in events):
            yield (
                old.id,
                f"{old.id} goes from {old.steps} to {new.steps} steps, and no event says so",
            )
