"""What a scenario lays down besides its set-up (18.0)."""

from typing import Literal

from attrs import frozen

from hexwar.engine import Scenario
from hexwar.packs.declared import Count, HexName, Positive, SideName, Turn
from hexwar.values import FrozenMap
from hexwar_kasserine.model.charts import Weather
from hexwar_kasserine.model.groups import EntryOption


@frozen
class Goal:
    """The Axis wins by holding `count` victory places at the end of a turn from `first` to `last`.

    If `one_of` names any, one of those must be among them. A goal may count only under a victory
    `plan`, or after an `entry` option.
    """

    rule: str
    count: Positive
    first: Turn
    last: Turn
    one_of: tuple[HexName, ...] = ()
    plan: str = ""
    entry: EntryOption = ""


@frozen(kw_only=True)
class KasserineScenario(Scenario):
    """A scenario: its victory places (`objectives`), `goals` and stocks of `strongpoints`.

    The victory plan is drawn on the `plan_turn`, and may be read from the `enigma_turn` on.
    """

    objectives: tuple[HexName, ...]
    goals: tuple[Goal, ...]
    strongpoints: FrozenMap[SideName, Count] = FrozenMap()
    weather_track: Literal["campaign", "faid"] = "campaign"
    opening_weather: Weather | None = None
    plan_turn: Turn = 0
    enigma_turn: Turn = 0

    @property
    def plans(self) -> list[str]:
        """The victory plans that can be drawn."""
        return list(dict.fromkeys(goal.plan for goal in self.goals if goal.plan))
