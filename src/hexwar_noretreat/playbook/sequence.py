"""The playbook's changes to the sequence of play."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from hexwar.engine import Phase, PhaseKind
from hexwar.procedures import Then
from hexwar.rules import RuleList
from hexwar_noretreat.base.logistics import organization
from hexwar_noretreat.base.logistics.deployment import begin_deployment
from hexwar_noretreat.base.logistics.supply_phase import begin_ports
from hexwar_noretreat.base.logistics.weather import begin_weather
from hexwar_noretreat.base.model.card_events import event_of
from hexwar_noretreat.base.model.charts import CLEAR
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.movement.moving import begin_movement
from hexwar_noretreat.base.sequence import SEQUENCE as BASE_SEQUENCE
from hexwar_noretreat.base.special import events, strategic
from hexwar_noretreat.base.special.cards import trim_hands
from hexwar_noretreat.playbook import balance, campaign, three_player
from hexwar_noretreat.playbook.setup import begin_setup
from hexwar_noretreat.playbook.state import NoRetreatState
from hexwar_noretreat.playbook.three_player import Lend, Precedence, Trade, share
from hexwar_noretreat.playbook.victory import check_victory


def _opening(state: NoRetreatState) -> bool:
    return state.opening


def _campaign(state: NoRetreatState) -> bool:
    return state.rules.campaign


def _weather(state: NoRetreatState) -> BaseFields:
    clear = state.turn in state.rules.clear_turns
    return state.replace(weather=CLEAR) if clear else begin_weather(state)


def _operation(state: NoRetreatState) -> BaseFields:
    """The first turn's operation, which nobody can cancel."""
    card = state.rules.operation_card
    if not card:
        return events.launch(state, state.rules.operation, operation=True)
    holders = (command for command in state.commands(ALLIED) if card in state.hand(command))
    command = next(holders, state.chief(ALLIED))
    event = event_of(state, command, card)
    return events.take_effect(events.show_card(state, command, card), command, event)


def _has_operation(state: NoRetreatState) -> bool:
    return state.opening and bool(state.rules.operation or state.rules.operation_card)


def _allot(state: NoRetreatState, cards: int, fill: int = 0) -> NoRetreatState:
    """Each side draws `cards`, or up to a hand of `fill`, and takes its markers."""
    shares = []
    for side in (ALLIED, GERMAN):
        held = sum(len(state.hand(command)) for command in state.commands(side))
        lots = strategic.allotment(state, side, fill - held if fill else cards)
        shares += [Then(share, side, tuple(lot)) for lot in lots]
    trades = map(Trade, state.commands(ALLIED) if state.three_player else ())
    return state.push(*shares, *trades)


def _draw(state: NoRetreatState) -> BaseFields:
    state = state.push(Then(_allot, state.month.cards, state.rules.opening_hand * state.opening))
    return state.push(Precedence(state.chief(ALLIED))) if state.three_player else state


def _week(state: NoRetreatState) -> BaseFields:
    return strategic.next_week(state).push(Then(_allot, state.figure("weekly cards")))


def _port_supply(state: NoRetreatState) -> BaseFields:
    """PB5.3: in every week, the Allied player turn opens with each Ally's hand limit."""
    begun = begin_ports(state)
    return trim_hands(begun, ALLIED) if state.three_player else begun


def _organization(state: NoRetreatState) -> BaseFields:
    brief = state.surprised("step-a-only")
    return organization.receive(state) if brief else organization.begin_organization(state)


def _deployment(state: NoRetreatState) -> BaseFields:
    if state.surprised(f"no-{state.side}-deployment"):
        return state
    begun = begin_deployment(state)
    return campaign.open_invasions(begun) if state.side == ALLIED else begun


def _allied_movement(state: NoRetreatState) -> BaseFields:
    begun = begin_movement(state)
    return begun.push(Lend(state.commands(ALLIED)[1])) if state.three_player else begun


def _german_movement(state: NoRetreatState) -> BaseFields:
    return begin_movement(state.push(Then(campaign.check_rome)))


def _german_reserve(state: NoRetreatState) -> bool:
    return state.week > 0 and not state.surprised("no-german-reserve")


def _sequence() -> RuleList[Phase[Any]]:
    begins: dict[str, Callable[[Any], Any]] = {
        "weather": _weather,
        "card draw": _draw,
        "strategic": three_player.begin_strategic,
        "allied organization": _organization,
        "german organization": _organization,
        "allied deployment": _deployment,
        "german deployment": _deployment,
        "port supply": _port_supply,
        "allied movement": _allied_movement,
        "german movement": _german_movement,
        "weekly preparation": _week,
        "victory": check_victory,
    }
    phases = BASE_SEQUENCE
    for name, begin in begins.items():
        phases = phases.replacing(name, evolve(phases[name], begin=begin))
    reserve = evolve(phases["german reserve"], when=_german_reserve)
    setup = Phase("set-up", "PB3.A", begin_setup, when=_opening, kind=PhaseKind.SETUP)
    phases = phases.adding(setup, before="turn event")
    added: list[tuple[Phase[Any], str]] = [
        (Phase("appeal", "PB5.9", three_player.begin_appeal), "weather"),
        (Phase("operation", "PB3.A", _operation, when=_has_operation), "card draw"),
        (Phase("islands", "PB2.A", campaign.settle_islands, when=_campaign), "victory"),
        (Phase("dismissal", "PB1.D", balance.begin_dismissal, when=balance.may_dismiss), "victory"),
    ]
    for phase, before in added:
        phases = phases.adding(evolve(phase, kind=PhaseKind.OTHER), before=before)
    return phases.replacing(reserve.name, reserve)


SEQUENCE = _sequence()
