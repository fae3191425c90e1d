"""Ways into the playbook's scenarios, on the real map."""

from tests.june6.positions import GAME


def small(units, turn, phase, scenario="campaign", options=(), **markers):
    """A scenario's rules with only the units given."""
    options = options if isinstance(options, dict) else dict.fromkeys(options, True)
    return GAME.position(
        scenario=scenario, turn=turn, phase=phase, units=units, options=options, markers=markers
    )


def whole(scenario, turn, phase="initiative", options=(), **markers):
    """A scenario's whole set-up, at a later moment."""
    return small(GAME.scenario(scenario).position.units, turn, phase, scenario, options, **markers)


def idle(state, until):
    """Play on, doing as little as possible, until something is true of the state."""
    while not until(state):
        actions = list(state.actions())
        assert actions, "the game ended first"
        quiet = (action for action in actions if action.verb in ("end", "pass", "done"))
        state = state.apply(next(quiet, actions[0]))
    return state


def words(text):
    """The pairs of a text, as a dictionary."""
    parts = text.split()
    return dict(zip(parts[::2], parts[1::2], strict=True))
