"""What holds of a seat's plain view."""

import json

from hexwar.testing.transition import Transition, require

_ACTIONS_FOR_EACH_LOOK = 8  # A plain view tries out every action of a combat.


def views_are_plain(step: Transition) -> None:
    """A plain view survives JSON, tells its actions apart, and is the same whatever the secrets."""
    state = step.after
    for seat in () if step.rng.randrange(_ACTIONS_FOR_EACH_LOOK) else state.seats:
        view = state.view(seat)
        plain = view.to_plain()
        try:
            stored = json.loads(json.dumps(plain, allow_nan=False))
        except (TypeError, ValueError) as error:
            raise AssertionError(f"{seat}'s plain view is not JSON: {error}") from error
        require(stored == plain, f"{seat}'s plain view does not survive JSON")
        labels = [action["label"] for action in plain["actions"]]
        for label in labels:
            require(labels.count(label) == 1, f"two actions have the label {label!r}")
        if (twin := view.sample(step.rng)) != state:
            alike = twin.view(seat).to_plain() == plain
            require(alike, f"{seat}'s plain view depends on a secret")
