"""The plugin: the playbook laid over the base system."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hexwar.pieces import ELIMINATED
from hexwar_noretreat.advice import NoRetreatAdvice
from hexwar_noretreat.base.combat.declaration import COUNTERBLOW
from hexwar_noretreat.base.combat.modifiers import MODIFIERS
from hexwar_noretreat.base.logistics.deployment import INVADE
from hexwar_noretreat.base.logistics.organization import APPOINT, IMPROVE, REORGANIZE
from hexwar_noretreat.base.logistics.supply_phase import LIFT
from hexwar_noretreat.base.model.charts import WEATHERS
from hexwar_noretreat.base.model.components import Components
from hexwar_noretreat.base.model.glossary import GLOSSARY
from hexwar_noretreat.base.model.key import SHEETS
from hexwar_noretreat.base.model.sides import ALLIED, BRITISH, GERMAN, NATIONS, US
from hexwar_noretreat.base.model.units import (
    BOXES,
    RESERVE,
    SETUP,
    Kind,
    NoRetreatCounter,
    NoRetreatUnit,
)
from hexwar_noretreat.base.movement.terrain import COST_RULES
from hexwar_noretreat.base.special.cards import DISCARD, SPEND
from hexwar_noretreat.base.special.events import PLAY
from hexwar_noretreat.base.special.strategic import OFFENSIVE
from hexwar_noretreat.base.special.turn import FLIP_FLOP
from hexwar_noretreat.playbook.balance import double_shock
from hexwar_noretreat.playbook.campaign import CONCEDE
from hexwar_noretreat.playbook.scenario import CORSICA, OPTIONS, NoRetreatScenario
from hexwar_noretreat.playbook.sequence import SEQUENCE
from hexwar_noretreat.playbook.state import NoRetreatState
from hexwar_noretreat.playbook.three_player import APPEAL, GIVE, LEND, MARKERS, loan_shift

_PLAYBOOK_CARDS = (10, 12, 26)  # PB3, PB4: the operations that it names by number.
_CARD_VERBS = (COUNTERBLOW, DISCARD, GIVE, PLAY, SPEND)
_VERBS = (*_CARD_VERBS, APPOINT, IMPROVE, INVADE, LEND, LIFT, REORGANIZE)


class NoRetreat(Components[NoRetreatState]):
    """No Retreat! Italian Front: the playbook as printed, over reconstructed base rules."""

    name = "noretreat"
    title = "No Retreat! Italian Front"
    revision = 2
    caveat = "The base rules of this game are reconstructed; only its playbook is as published."
    boxes = (*BOXES, CORSICA)
    options = OPTIONS
    verbs = _VERBS
    figure_files = (*Components.figure_files, "playbook.csv")

    advice = NoRetreatAdvice()
    state_type = NoRetreatState
    scenario_type = NoRetreatScenario

    sequence = SEQUENCE
    cost_rules = COST_RULES
    modifiers = MODIFIERS.adding(double_shock).adding(loan_shift)

    def read_components(self) -> None:
        super().read_components()
        self.pack.needs.require("card", *_PLAYBOOK_CARDS)

    def has_way_in(self, state: NoRetreatState, unit: NoRetreatUnit) -> bool:
        if unit.box != SETUP:
            return super().has_way_in(state, unit)
        rules = state.rules
        return bool(rules.fort_sites if unit.kind is Kind.FORT else rules.zones.get(unit.id))

    def words(self) -> Iterable[str]:
        choices = (OFFENSIVE, FLIP_FLOP, CONCEDE, APPEAL, US, BRITISH)
        return (*choices, *MARKERS, *SHEETS, *self.charts.leaders)

    def name_of(self, word: str) -> str:
        return word.upper() if word == US else word.title()

    def glossary(self) -> Mapping[str, Mapping[str, str]]:
        return {**GLOSSARY, "results": self.charts.results.meanings}

    def unit_variety(self, counter: NoRetreatCounter) -> Mapping[str, Sequence[Any]]:
        if counter.kind is Kind.FORT or counter.post:
            return {"rolled": [1, 2]}
        return {
            "at": [RESERVE, ELIMINATED],
            "losses": [int(counter.reduced_strength > 0)],
            "out_of_supply": [True],
        }

    def marker_variety(self, scenario: NoRetreatScenario, turn: int) -> Mapping[str, Sequence[Any]]:
        cards = list(self.charts.cards)
        hands = [
            {command: cards[start + 4 * n :][:4] for n, command in enumerate(NATIONS)}
            for start in range(0, len(cards), 6)
        ]
        return {
            "sheets": [list(SHEETS)],
            "allied_control": [[], [], [], list(self.board.hexes("rome"))],
            "week": [0, 1, 1, 2, 4],
            "operation": [False, True],
            "weather": WEATHERS,
            "hands": [{}, *hands],
            "targets": [dict.fromkeys(NATIONS, 3)],
            "shocks": [{}, dict.fromkeys(NATIONS, 1)],
            "replacements": [{}, dict.fromkeys((US, BRITISH, GERMAN), 3)],
            "event_points": [0, 2, -2],
            "allied_scores": [{}, {US: 2}, {BRITISH: 2}],
            "leaders": [
                {ALLIED: allied, GERMAN: german}
                for allied, german in zip(
                    self._leaders(ALLIED), self._leaders(GERMAN), strict=False
                )
            ],
        }

    def _leaders(self, side: str) -> list[str]:
        return [
            leader.id for leader in self.charts.leaders.values() if leader.nation in NATIONS[side]
        ]
