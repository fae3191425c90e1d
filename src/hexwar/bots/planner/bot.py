"""The planner: greedy's handling of each decision, with a clock and a search for its moves."""

from hexwar.bots.greedy import GreedyBot
from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.bots.greedy.lookahead import Lookahead
from hexwar.bots.planner.breakthrough import breakthrough
from hexwar.bots.planner.outlook import Outlook
from hexwar.bots.planner.prospects import Prospects
from hexwar.bots.planner.search import Search
from hexwar.engine import Action, View
from hexwar.engine.verbs import ADD, ADVANCE, MOVE, STEP
from hexwar.errors import UsageError
from hexwar.pieces import Unit

_BRANCHES = 12
_WORTH_FIGHTING = 0.2


class PlannerBot(GreedyBot):
    """A bot that compares whole plans after the enemy's best reply, and plays for the final score.

    It sees only its view.

    Args:
        seed: With the same seed and budget, it plays the same game.
        budget: How many other places it tries for each unit in contact, in each phase.

    Raises:
        UsageError: The budget is not a whole number, 0 or more.

    Examples:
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
        self._budget, self._prospects = budget, Prospects()
        self._stack: list[str] = []  # The units that have joined the one selected.

    def choose(self, view: View) -> Action:
        """One of the view's actions."""
        stepped, action = self._last.verb == STEP, super().choose(view)
        if action.verb == ADVANCE or stepped:
            attack = breakthrough(self._size_up(view), action, self._rng.getrandbits(32))
            if attack and attack in view.actions():
                action = self._last = attack
        return action

    def _pays(self, attack: Lookahead) -> bool:
        return attack.gain(_BRANCHES) > _WORTH_FIGHTING

    def _size_up(self, view: View) -> Outlook:
        return Outlook(view.sample(self._rng), view.seat, self._side_of(view), self._prospects)

    def _as_planned(self, view: View) -> Action | None:
        if self._selected and (joining := self._companion(view, *self._selected)):
            del self._orders[joining]
            self._stack.append(joining)
            return ADD(joining)
        self._stack.clear()
        return super()._as_planned(view)

    def _companion(self, view: View, leader: str, place: str) -> str | None:
        """A unit that is bound for the same place, if the stack can go there with it."""
        for id in self._orders:
            if self._orders[id] == place and ADD(id) in view.actions():
                state = view.sample(self._rng)
                stack = state.units.each([leader, *self._stack, id])
                fits = ADD(id) in state.actions() and not state.no_room(place, *stack)
                if fits and MOVE(place) in state.apply(ADD(id)).actions():
                    return id
        return None

    def _orders_for(
        self, evaluation: Evaluation, options: dict[Unit, list[str]], advancing: bool
    ) -> dict[str, str]:
        assert isinstance(evaluation, Outlook)
        return Search(evaluation, options, advancing, self._rng).orders(self._budget)
