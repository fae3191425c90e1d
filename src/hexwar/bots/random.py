"""A bot that plays any game by chance."""

from hexwar.engine import Action, View
from hexwar.engine.seeds import seeded


class RandomBot:
    """Picks any legal action, each as likely as another."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._rng = seeded(seed)

    def choose(self, view: View) -> Action:
        """One of the view's actions."""
        return self._rng.choice(view.actions())
