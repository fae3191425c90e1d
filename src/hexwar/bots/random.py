"""A bot that plays any game by chance."""

from hexwar.engine import Action, View
from hexwar.engine.seeds import seeded


class RandomBot:
    """A bot that picks any legal action, each as likely as another."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._rng = seeded(seed)

    def choose(self, view: View) -> Action:
        """Return one of the view's legal actions, at random."""
        return self._rng.choice(view.actions())
