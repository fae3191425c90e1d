"""Drawing, sharing out, discarding and paying with cards (R5.1, R5.3)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from attrs import evolve, frozen

from hexwar.engine import Automatic, Chance, Offer, Verb
from hexwar.values import FrozenMap
from hexwar_noretreat.base.model.decisions import Order, S
from hexwar_noretreat.base.model.state import BaseFields

DISCARD = Verb("discard", "word", label="Discard card {}")
SPEND = Verb("spend", label="Spend a replacement point")


def move_card(state: S, card: int, command: str | None) -> S:
    """Take a card from wherever it is, and put it in a hand or else among the discards."""
    hands = {holder: tuple(c for c in hand if c != card) for holder, hand in state.hands.items()}
    if command is None:
        shown = state.shown - {card}
        return state.replace(hands=FrozenMap(hands), discards=state.discards | {card}, shown=shown)
    hands[command] = tuple(sorted((*hands.get(command, ()), card)))
    return state.replace(hands=FrozenMap(hands), discards=state.discards - {card})


@frozen
class Deal(Automatic[BaseFields]):
    """Give a command a named `card`, or else one from the deck, less any that are `withheld`."""

    command: str
    card: int = 0
    withheld: tuple[int, ...] = ()

    def run(self, state: BaseFields) -> BaseFields:
        if self.card:
            state = move_card(state, self.card, self.command).replace(
                shown=state.shown | {self.card}
            )
            return state.log("R5.1", f"{self.command} takes card {self.card}")
        if len(state.deck()) <= len(self.withheld):
            state = state.replace(discards=frozenset()).log("R5.1", "the discards are reshuffled")
        left = len(state.deck()) > len(self.withheld)
        return state.push(Draw(self.command, self.withheld)) if left else state


@frozen
class Draw(Chance[BaseFields]):
    rule, prompt = "R5.1", "draw a card"
    command: str
    withheld: tuple[int, ...]

    def outcomes(self, state: BaseFields) -> Mapping[str, Fraction]:
        return self.evenly(card for card in state.deck() if card not in self.withheld)

    def seen_by(self, state: BaseFields) -> tuple[str, ...]:
        return (state.seat_for(self.command),)

    def resolve(self, state: BaseFields, outcome: str) -> BaseFields:
        state = move_card(state, int(outcome), self.command)
        state = state.log(self.rule, f"{self.command} draws a card")
        return state.log(self.rule, f"it is card {outcome}", seen_by=self.seen_by(state))


@frozen
class Grant(Automatic[BaseFields]):
    """Give a command one Shock! or target marker."""

    command: str
    track: str

    def run(self, state: BaseFields) -> BaseFields:
        return state.plus(self.track, self.command, 1)


@frozen
class RandomDiscard(Chance[BaseFields]):
    """A hand over its limit loses a card at random."""

    rule, prompt = "R5.1", "discard a card at random"
    command: str

    def outcomes(self, state: BaseFields) -> Mapping[str, Fraction]:
        return self.evenly(state.hand(self.command))

    def resolve(self, state: BaseFields, outcome: str) -> BaseFields:
        return discard_card(state, self.command, int(outcome), self.rule)


def trim_hands(state: S, side: str) -> S:
    """Cut each of a side's hands to its limit."""
    limit = state.hand_limit(side)
    return state.push(
        *(RandomDiscard(c) for c in state.commands(side) for _ in state.hand(c)[limit:])
    )


def discard_card(state: S, command: str, card: int, rule: str) -> S:
    """Discard a card face up."""
    return move_card(state, card, None).log(rule, f"{command} discards card {card}", reveals=True)


@frozen
class Pay(Order[BaseFields]):
    """Discard some cards. Where `points` serve, a replacement point can stand for each."""

    rule, prompt, secret = "R5.3", "pay with a card", True
    owed: int = 1
    points: bool = False

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        yield DISCARD.among(state, map(str, state.hand(self.command)), self._discard)
        if self.points and state.purse(self.command):
            yield SPEND.alone(self._spend)

    def _spend(self, state: BaseFields) -> BaseFields:
        state = self._rest(state).spend(self.command)
        return state.log(self.rule, f"{self.command} spends a replacement point")

    def _discard(self, state: BaseFields, card: str) -> BaseFields:
        return discard_card(self._rest(state), self.command, int(card), self.rule)

    def _rest(self, state: BaseFields) -> BaseFields:
        return state.push(evolve(self, owed=self.owed - 1)) if self.owed > 1 else state
