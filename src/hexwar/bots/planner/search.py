"""Making several plans for a phase, and improving the best."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from hexwar.bots.greedy.goals import Goals
from hexwar.bots.greedy.move_plan import MovePlan
from hexwar.bots.planner.forecast import Forecast, Plan
from hexwar.bots.planner.outlook import Outlook
from hexwar.pieces import Unit

_BOLDNESS = (1.0, 2.0, None)  # The least odds that each first plan gathers; the last only marches.
_CONTACT = 4
_ROUNDS = 2
_MOST_EXITS = 3
_WHIM = 1.0
_WORTH_MOVING = 0.02


class Search:
    """The plans for some units, each of which has its `options`."""

    def __init__(
        self, outlook: Outlook, options: Mapping[Unit, Sequence[str]], advancing: bool, rng: Random
    ) -> None:
        self._outlook, self._options, self._advancing, self._rng = outlook, options, advancing, rng
        self._headings = Goals(outlook).assign(options)
        self._forecast = Forecast(outlook, self._headings, advancing)
        self._start = {id: unit.place for id, unit in self._forecast.units.items()}
        self._reach = {unit.id: {unit.place, *places} for unit, places in options.items()}

    def orders(self, budget: int) -> dict[str, str]:
        """The best plan found with `budget` trials for each unit in contact, as moves in order."""
        plan = max(self._drafts(), key=self._forecast.value)
        value = self._forecast.value(plan)
        near = self._outlook.enemy_hexes.within(_CONTACT) | self._outlook.prizes
        engaged = [unit for unit in self._options if plan[unit.id] in near or unit.place in near]
        for _ in range(_ROUNDS):
            for unit in self._rng.sample(engaged, len(engaged)):
                for change in list(self._changes(plan, unit, budget // _ROUNDS)):
                    trial = plan | change
                    if self._fits(trial, change) and (
                        (found := self._forecast.value(trial)) > value + _WORTH_MOVING
                    ):
                        plan, value = trial, found
        return self._in_order(self._with_exits(plan))

    def _drafts(self) -> Iterator[Plan]:
        for least in _BOLDNESS if self._advancing else (None,):
            draft = MovePlan(self._outlook, self._options, self._headings)
            if self._advancing:
                draft.seize()
            if least:
                draft.gather(least)
            draft.spread()
            yield self._start | draft.orders

    def _changes(self, plan: Plan, unit: Unit, count: int) -> Iterator[Plan]:
        """The likeliest other places for a unit, and the first of them for its whole stack."""
        forecast, here = self._forecast, plan[unit.id]
        taken, grid = set(plan.values()), self._outlook.grid

        def promise(place: str) -> float:
            known = forecast.march(unit.id, place) + min(forecast.lure(place), 3)
            return known + 0.5 * (place in taken) + _WHIM * self._rng.random()

        places = [p for p in (unit.place, *self._options[unit]) if p != here and p in grid]
        likeliest = sorted(places, key=promise, reverse=True)[:count]
        stack = [id for id in self._reach if plan[id] == here]
        for rank, place in enumerate(likeliest):
            yield {unit.id: place}
            together = [id for id in stack if place in self._reach[id]]
            if len(together) > 1 and rank < count // 3:
                yield dict.fromkeys(together, place)

    def _with_exits(self, plan: Plan) -> Plan:
        """Send the strongest few off the map, wherever the game's score repays their absence."""
        outlook, forecast = self._outlook, self._forecast
        units = sorted(self._options, key=lambda unit: -outlook.might(unit).attack)
        for box in outlook.state.board.boxes:
            able = [u.id for u in units if plan[u.id] in outlook.grid and box in self._reach[u.id]]
            for count in range(1, min(len(able), _MOST_EXITS) + 1):
                trial = plan | dict.fromkeys(able[:count], box)
                scored = outlook.scored(forecast.posted(plan), forecast.posted(trial))
                if scored > 0 and forecast.value(trial) + scored > forecast.value(plan):
                    plan = trial
                    break
        return plan

    def _fits(self, plan: Plan, change: Plan) -> bool:
        """Whether the place to which a change sends units is within the stacking limits."""
        place = next(iter(change.values()))
        stack = [self._forecast.units[id] for id in plan if plan[id] == place]
        state = self._outlook.state
        return place not in self._outlook.grid or not state.game.stacking.refusal(stack)

    def _in_order(self, plan: Plan) -> dict[str, str]:
        """The moves, each after those that make room for it."""
        now, orders = dict(self._start), {}
        waiting = [id for id in self._headings if plan[id] != now[id]]
        while waiting:
            free = (id for id in waiting if self._fits(now | {id: plan[id]}, {id: plan[id]}))
            waiting.remove(id := next(free, waiting[0]))
            now[id] = orders[id] = plan[id]
        return orders
