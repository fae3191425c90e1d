"""What remains to be done is a stack of small frozen steps: automatic, decided or chanced.

The engine takes a step off the stack before it runs it or plays one of its actions. A step that
has more to do pushes itself, or its successors, back on.
"""

from abc import ABCMeta, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, TypeVar

from hexwar.combat import D6, Die, Odds
from hexwar.engine import facts
from hexwar.engine.actions import Action, Offer, Verb
from hexwar.engine.events import Event
from hexwar.engine.front_end.labels import label
from hexwar.engine.verbs import DRAW, ROLL
from hexwar.values import FrozenMap

if TYPE_CHECKING:
    from hexwar.engine.state import State

S = TypeVar("S", bound="State[Any, Any]")

CHANCE: Final = "chance"
"""The player at a die roll or a draw."""

_TELL_OF_A_ROLL = (facts.EventKind.COMBAT, facts.EventKind.ROLL)


class Role(StrEnum):
    """The part that a step plays in its phase, such as a move or a combat. Bots read it."""

    PHASE = "phase"
    """The phase's own decision: what to move, attack or resolve next, or to end the phase."""
    MOVE = "move"
    """Part of one move."""
    COMBAT = "combat"
    """Part of one combat, from building the attack to the last advance."""
    OTHER = "other"


class _Abstract(ABCMeta):
    # The engine asks each step's kind, and `ABCMeta`'s test for virtual subclasses is slow.
    __instancecheck__ = type.__instancecheck__


class Step(Generic[S]):
    """One piece of unfinished work on a state's stack, such as a retreat to choose.

    It is an `Automatic`, a `Decision` or a `Chance`. Subclasses are `attrs.frozen` and hold plain
    data.
    """

    __slots__ = ()

    @property
    def role(self) -> Role | None:
        """The step's part in its phase, or None if it does not say.

        A subclass sets `role = Role.PHASE`, or overrides the property if its fields decide.
        """
        return None


class Automatic(Step[S], metaclass=_Abstract):
    """A step that runs by itself, with no choice and no roll."""

    __slots__ = ()

    @abstractmethod
    def run(self, state: S) -> S:
        """Carry out the step, and return the new state."""


class Decision(Step[S], metaclass=_Abstract):
    """A step at which a seat chooses an action. If only one is legal, it is played at once.

    Attributes:
        prompt: What is being decided, as in "choose a unit to move".
        rule: The rule to cite when an action is refused and no offer says why.
        secret: Whether only the deciding seat learns the choice. A secret choice is never made
            automatically.
        side: The side that decides, as a field or a constant; by default, the phasing side.
        labels: What a player sees for each action, by its notation or its verb. They add to those
            of the base classes. `{}` stands for the target's name, and `{units}` and `{hexes}` for
            those `in_hand`.
    """

    __slots__ = ()

    rule: ClassVar[str]
    prompt: ClassVar[str]
    secret: ClassVar[bool] = False
    labels: ClassVar[Mapping[str, str]] = FrozenMap()
    side: str = ""

    def player(self, state: S) -> str:
        """Return the seat that decides."""
        return state.seat_of(self.side or state.side)

    @abstractmethod
    def offers(self, state: S) -> Iterable[Offer]:
        """Return an `Offer` for each verb that may be played now. No other action is legal."""

    # Only a plain view asks these, and of a redacted state.

    def in_hand(self, state: S) -> Iterable[str]:
        """Return the unit ids and hexes that this decision is about, for a front end to show.

        By default they come from the step's fields `unit`, `units` and `hex`.
        """
        own = (getattr(self, "unit", ""), *getattr(self, "units", ()), getattr(self, "hex", ""))
        return own if any(own) else state.attack_in_hand()

    def label_of(self, state: S, action: Action) -> str:
        """Return what a player sees for an action. Override it if `labels` is not enough."""
        return label(self, state, action)

    def move_costs(self, state: S, actions: Iterable[Action]) -> Mapping[Action, Fraction]:
        """Return the movement points that each of these actions spends, if it is a move."""
        return {}

    def quote_odds(self, state: S, action: Action) -> Odds | None:
        """Return the attack's odds after an action, or as they stand for `done`; or None."""
        return None


class Chance(Step[S], metaclass=_Abstract):
    """A step that chance decides, such as the draw of a chit, a card or a counter.

    Attributes:
        prompt: What is being drawn, in a few words.
        rule: Its number in the rulebook.
        verb: The verb of its actions.
    """

    __slots__ = ()

    rule: ClassVar[str]
    prompt: ClassVar[str]
    verb: ClassVar[Verb] = DRAW

    @abstractmethod
    def outcomes(self, state: S) -> Mapping[str, Fraction]:
        """Return each outcome with its chance."""

    @abstractmethod
    def resolve(self, state: S, outcome: str) -> S:
        """Carry out one outcome."""

    def upshot(self, state: S, outcome: str) -> Hashable:
        """Return all that matters about an outcome, such as whether a check is passed.

        Outcomes with the same upshot must lead to equal states. The analysis then plays only one.
        """
        return outcome

    def seen_by(self, state: S) -> tuple[str, ...] | None:
        """Return the seats that learn the outcome, or None if all do."""
        return None

    @staticmethod
    def evenly(cup: Iterable[object]) -> dict[str, Fraction]:
        """Return the chance of each outcome when one thing is drawn from a cup. Some may repeat."""
        things = list(map(str, cup))
        chances = dict.fromkeys(things, Fraction(1, len(things)))
        if len(chances) == len(things):
            return chances
        return {thing: chance * things.count(thing) for thing, chance in chances.items()}


class Roll(Chance[S]):
    """A step at which one die is rolled."""

    __slots__ = ()

    verb: ClassVar[Verb] = ROLL
    die: ClassVar[Die] = D6

    def outcomes(self, state: S) -> Mapping[str, Fraction]:
        return _faces(self.die)

    def resolve(self, state: S, outcome: str) -> S:
        roll, earlier = int(outcome), len(state.events)
        after = self.rolled(state, roll)
        caused = after.events[earlier:]
        if any(event.kind in _TELL_OF_A_ROLL for event in caused):
            return after
        return after.replace(events=(*after.events[:earlier], *self._told(state, roll, caused)))

    def _told(self, state: S, roll: int, caused: tuple[Event, ...]) -> tuple[Event, ...]:
        """Give the roll's data to the event that tells its outcome, or else to one of its own."""
        fact = facts.roll(self.die, roll, self.roll_modifier(state), self.prompt)
        seen_by = self.seen_by(state)
        if caused and caused[0]._fact == facts.NOTHING_MORE and caused[0].seen_by == seen_by:
            return (caused[0].telling(fact), *caused[1:])
        return (Event(self.rule, f"the die shows {roll}", seen_by).telling(fact), *caused)

    def roll_modifier(self, state: S) -> int:
        """Return what the rules add to this roll, for its event. `rolled` must still add it."""
        return 0

    @abstractmethod
    def rolled(self, state: S, roll: int) -> S:
        """Carry out a roll, given the number that the die shows."""


@lru_cache(maxsize=16)
def _faces(die: Die) -> Mapping[str, Fraction]:
    return MappingProxyType({str(face): chance for face, chance in die.chances().items()})
