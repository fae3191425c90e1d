"""The balance rules that are no mere variation of the state (PB1.A, PB1.D)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.combat import column_shift
from hexwar.engine import Offer, verbs
from hexwar.values import FrozenMap
from hexwar_noretreat.base.combat.battle import Battle
from hexwar_noretreat.base.logistics.organization import APPOINT
from hexwar_noretreat.base.model.decisions import Order
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.special.leaders import appoint
from hexwar_noretreat.playbook.scenario import HITLER_DISMISSAL, OFFENSIVE_BONUS
from hexwar_noretreat.playbook.state import NoRetreatState


@column_shift("PB1.A", "Shock! counts twice as the offensive opens")
def double_shock(battle: Battle) -> int:
    state = battle.state
    assert isinstance(state, NoRetreatState)
    if not (battle.attack.shock and battle.side == ALLIED and state.week == 1):
        return 0
    bonus = state.operation and (state.rules.offensive_bonus or state.options[OFFENSIVE_BONUS])
    return int(state.surprised("double-shock") or bool(bonus and battle.hex in state.air_cover()))


def may_dismiss(state: NoRetreatState) -> bool:
    """PB1.D: the Germans have the advantage, yet the event marker shows its Allied side."""
    losing = state.advantage == GERMAN and state.event_points > 0
    return losing and bool(state.options[HITLER_DISMISSAL])


def begin_dismissal(state: NoRetreatState) -> NoRetreatState:
    return state.push(Dismissal(GERMAN))


@frozen
class Dismissal(Order[NoRetreatState]):
    rule, prompt = "PB1.D", "appoint a leader who has yet to serve, or pass"
    labels = FrozenMap({"pass": "Appoint nobody"})

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        served = {*state.former_leaders, *state.leaders.values()}
        leaders = state.game.charts.leaders.values()
        fresh = [x.id for x in leaders if x.nation == GERMAN and x.id not in served]
        yield APPOINT.among(state, fresh, lambda s, name: appoint(s, GERMAN, name, self.rule))
        yield verbs.PASS.alone()
