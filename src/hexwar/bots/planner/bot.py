"""The planner: greedy's handling of each decision, with a clock and a search for its moves."""

from hexwar.bots.greedy import GreedyBot
from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.bots.planner.breakthrough import breakthrough
from hexwar.bots.planner.outlook import Outlook
from hexwar.bots.planner.search import Search
from hexwar.engine import Action, View
from hexwar.engine.verbs import ADVANCE, STEP
from hexwar.errors import UsageError
from hexwar.pieces import Unit


class PlannerBot(GreedyBot):
    """Compares whole plans after the enemy's best reply, and plays for the score at the end.

    `budget` is the number of other places that it tries for each unit in contact, in each phase.
    It sees only its view, and plays the same game for the same `seed` and `budget`.
    Raises `UsageError` unless the budget is a whole number, 0 or more.

    >>> import hexwar
    >>> view = hexwar.load("salerno").start("avalanche").view("allied")
    >>> hexwar.PlannerBot(seed=1).choose(view) in view.actions()
    True
    """

    _least_odds = 0.5

    def __init__(self, seed: int | str | None = None, budget: int = 12) -> None:
        if not isinstance(budget, int) or budget < 0:
            raise UsageError(f"a planner's budget is a whole number, 0 or more, not {budget!r}")
        super().__init__(seed)
        self._budget = budget

    def choose(self, view: View) -> Action:
        """One of the view's actions."""
        stepped, action = self._last.verb == STEP, super().choose(view)
        if action.verb == ADVANCE or stepped:
            attack = breakthrough(self._size_up(view), action, self._rng.getrandbits(32))
            if attack and attack in view.actions():
                action = self._last = attack
        return action

    def _size_up(self, view: View) -> Outlook:
        return Outlook(view.sample(self._rng), view.seat, self._side_of(view))

    def _orders_for(
        self, evaluation: Evaluation, options: dict[Unit, list[str]], advancing: bool
    ) -> dict[str, str]:
        assert isinstance(evaluation, Outlook)
        return Search(evaluation, options, advancing, self._rng).orders(self._budget)
