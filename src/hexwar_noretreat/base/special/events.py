"""Playing a card for its event, and cancelling one (R5.2, R8.1)."""

from collections.abc import Callable, Collection, Iterable

from attrs import evolve, frozen

from hexwar.engine import Automatic, Offer, Verb, verbs
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_noretreat.base.model.card_events import event_of
from hexwar_noretreat.base.model.charts import CLEAR, MUD, WEATHERS, CardEvent, Effect
from hexwar_noretreat.base.model.decisions import Order
from hexwar_noretreat.base.model.markers import UNSEEN
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN, NATIONS, side_of
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.special.cards import Deal, move_card
from hexwar_noretreat.base.special.leaders import release

PLAY = Verb("play", "word", label="Play card {}")
STRATEGIC = frozenset(Effect) - {Effect.SHIFT, Effect.CANCEL}


def _changes_nothing(state: BaseFields, side: str, effect: Effect) -> bool:
    match effect:
        case Effect.ATTRITION:
            return not state.purse(state.enemy(side))
        case Effect.WEATHER:
            return state.weather == (CLEAR if side == ALLIED else MUD)
        case Effect.ITALY:
            return side == GERMAN and not state.italy
        case Effect.RECALL:
            return not state.leader(state.enemy(side))
    return False


def cannot_launch(state: BaseFields) -> Refusal | None:
    """R8.2: why no major offensive can begin now."""
    if state.week:
        return Refusal("R8.2", "a major offensive has been declared already")
    if state.weather == MUD:
        return Refusal("R24.2", "no major offensive begins in mud")
    if state.turn == state.lull and not state.month.pursuit:
        return Refusal("R18.1", "a lull follows an offensive of more than one week")
    return None


def playable(
    state: BaseFields,
    command: str,
    effects: Collection[Effect],
    then: Callable[[BaseFields, str], BaseFields],
) -> Offer:
    """Offer the cards in a hand that have one of some effects."""

    def untimely(state: BaseFields, card: str) -> Refusal | None:
        event = event_of(state, command, card)
        if event.effect not in effects:
            return Refusal("R5.2", f"this is not the time for {event.name}")
        if event.effect is Effect.OPERATION:
            return cannot_launch(state)
        if _changes_nothing(state, side_of(command), event.effect):
            return Refusal("R5.2", f"{event.name} would change nothing now")
        return None

    cards = (str(card) for card in state.hand(command) if card != UNSEEN)
    return PLAY.among(state, cards, then, unless=untimely)


def show_card(state: BaseFields, command: str, card: int | str) -> BaseFields:
    """Lay a card on the table."""
    text = f"{command} plays card {card}, {event_of(state, command, card).name}"
    return move_card(state, int(card), None).log("R5.2", text, reveals=True)


def play(state: BaseFields, command: str, card: str) -> BaseFields:
    """Play an event. It takes effect unless the enemy cancels it."""
    rivals = state.engaged(state.enemy(side_of(command)))
    return show_card(state, command, card).push(Pending(command, int(card), rivals))


@frozen
class Pending(Automatic[BaseFields]):
    """An event that some `rivals` have yet to answer."""

    command: str
    card: int
    rivals: tuple[str, ...]

    def run(self, state: BaseFields) -> BaseFields:
        for place, rival in enumerate(self.rivals, start=1):
            if state.hand(rival):
                return state.push(Cancel(rival, evolve(self, rivals=self.rivals[place:])))
        return take_effect(state, self.command, event_of(state, self.command, self.card))


@frozen
class Cancel(Order[BaseFields]):
    rule, prompt, secret = "R8.1", "cancel the event, or pass", True
    labels = FrozenMap({"pass": "Let the event take effect"})
    pending: Pending

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        yield playable(state, self.command, {Effect.CANCEL}, self._cancel)
        yield verbs.PASS.alone(lambda state: state.push(self.pending))

    def _cancel(self, state: BaseFields, card: str) -> BaseFields:
        state = show_card(state, self.command, card)
        return state.log(self.rule, f"card {self.pending.card} is cancelled")


def launch(state: BaseFields, name: str, *, operation: bool) -> BaseFields:
    """R8.2: begin a major offensive."""
    return state.replace(week=1, operation=operation).log("R8.2", f"{name} begins")


def take_effect(state: BaseFields, command: str, event: CardEvent) -> BaseFields:
    """Carry out an event."""
    side, amount = side_of(command), event.amount
    enemy, favour = state.enemy(side), amount if side == ALLIED else -amount
    state = state.log("R5.2", f"{event.name} takes effect: {event.effect} {amount}")
    match event.effect:
        case Effect.OPERATION:
            state = launch(state, event.name, operation=True).plus("shocks", command, amount)
        case Effect.REPLACEMENTS:
            state = state.plus("replacements", NATIONS[command][0], amount)
        case Effect.ATTRITION:
            state = state.spend(enemy, amount)
        case Effect.DRAW:
            state = state.push(*[Deal(command)] * amount)
        case Effect.POINTS:
            state = state.award(side, amount, "R5.2", event.name, "" if side == GERMAN else command)
        case Effect.SHOCK:
            state = state.plus("shocks", command, amount)
        case Effect.TARGETS:
            state = state.plus("targets", command, amount)
        case Effect.RELEASE:
            state = release(state, command, amount)
        case Effect.WEATHER:
            worse = min(max(WEATHERS.index(state.weather) - favour, 0), len(WEATHERS) - 1)
            state = state.replace(weather=WEATHERS[worse])
        case Effect.ITALY:
            state = state.move_italian_status(favour)
        case Effect.RECALL:
            state = state.replace(absent=state.absent | {enemy})
        case Effect.SHIFT if attack := state.attack:
            state = state.replace(attack=attack.shifted(command, amount))
    return state
