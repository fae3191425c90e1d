"""The actions of the step on top of the stack, and the answer to any other."""

from collections import OrderedDict
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from hexwar.engine.actions import Action, Offer
from hexwar.engine.steps import CHANCE, Chance, Decision
from hexwar.errors import IllegalAction, PluginError, PositionError, UnknownName

if TYPE_CHECKING:
    from hexwar.engine.state import State

_MENUS_KEPT = 16
# By the id of the state, which its menu keeps alive. A state holds none, so a history stays small.
_latest: OrderedDict[int, "Menu"] = OrderedDict()


def menu_of(state: "State[Any, Any]") -> "Menu":
    """Return a state's menu, which is kept while it is among the latest."""
    menu = _latest.get(id(state))
    if menu is None:
        menu = _latest[id(state)] = Menu(state)
        if len(_latest) > _MENUS_KEPT:
            try:  # noqa: SIM105 (`suppress` is slow)
                _latest.popitem(last=False)
            except KeyError:  # Other threads may have emptied it.
                pass
    return menu


def spent_menu(state: "State[Any, Any]") -> "Menu":
    """Return the menu of a state that play has left, and keep it no longer."""
    return _latest.pop(id(state), None) or Menu(state)


class Menu:
    """What can be played in one state. Listing and playing both read it, so they cannot differ."""

    __slots__ = ("actions", "chances", "forced", "offers", "player", "state", "step")

    def __init__(self, state: "State[Any, Any]") -> None:
        self.state, step = state, state.stack[0]
        self.chances: tuple[tuple[Action, Fraction], ...] = ()
        if isinstance(step, Decision):
            self.player = step.player(state)
            self.offers = list(step.offers(state))
            secret = step.secret
        elif not isinstance(step, Chance):
            raise PositionError("this state has not begun its phase: call `settled()` on it")
        else:
            outcomes = step.outcomes(state)
            self.player = CHANCE
            self.offers = [step.verb.among(state, outcomes, step.resolve)]
            self.chances = tuple(zip(self.offers[0].actions, outcomes.values(), strict=True))
            secret = step.seen_by(state) is not None
        self.step: Decision[Any] | Chance[Any] = step
        actions: list[Action] = []
        for offer in self.offers:
            actions += offer.actions
        if not actions:
            raise PluginError(f"dead end in the {state.phase} phase: nobody can {step.prompt}")
        self.actions = tuple(actions)
        self.forced = len(actions) == 1 and not secret

    def find(self, action: Action) -> tuple[Offer, Action]:
        """Return an action's offer, and the action as listed there. Raises `IllegalAction`."""
        verb, target = action
        for offer in self.offers:
            if offer.verb == verb and action in offer.actions:
                return offer, offer.verb._action(target)
        state = self.state
        offers = [offer for offer in self.offers if offer.verb == action.verb]
        if not offers:
            raise self._refused(action, self.actions)
        try:
            target = _resolved(state, offers[0], action.target)
        except UnknownName as unknown:
            raise IllegalAction(self.step.rule, str(unknown)) from None
        if target != action.target:
            return self.find(Action(action.verb, target))
        for offer in offers:
            if refusal := offer.explain(state, target):
                raise refusal.error()
        raise self._refused(action, [a for offer in offers for a in offer.actions] or self.actions)

    def _refused(self, action: Action, instead: list[Action] | tuple[Action, ...]) -> IllegalAction:
        examples = ", ".join(map(str, instead[:5])) + (", ..." if len(instead) > 5 else "")
        waiting = f"{self.player} must {self.step.prompt}"
        return IllegalAction(self.step.rule, f"'{action}' is not allowed: {waiting} ({examples})")


def _resolved(state: "State[Any, Any]", offer: Offer, target: str) -> str:
    if offer.verb.takes == "place":
        return state.board.resolve(target)
    if offer.verb.takes == "unit":
        return str(state.units[target].id)
    return target
