"""What a card means to the command that holds it (R5.2)."""

from attrs import evolve

from hexwar_noretreat.base.model.charts import CardEvent, Effect
from hexwar_noretreat.base.model.sides import side_of
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import GARRISON


def event_of(state: BaseFields, command: str, card: int | str) -> CardEvent:
    """The half of a card that a command may play."""
    event = state.game.charts.cards[int(card)].event(side_of(command))
    # R5.2: an event that the war has overtaken brings replacement points instead.
    overtaken = (event.effect is Effect.ITALY and state.armistice) or (
        event.effect is Effect.RELEASE and not state.troops(command, GARRISON)
    )
    return evolve(event, effect=Effect.REPLACEMENTS) if overtaken else event


def card_text(state: BaseFields, command: str, card: int | str) -> str:
    """The name and the effect of that half, for a player to read."""
    event = event_of(state, command, card)
    return f"{event.name} ({event.effect} {event.amount})"
