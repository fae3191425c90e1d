"""The sequence of play (3.0, PB1.0)."""

from typing import Any

from hexwar.engine import Phase, PhaseKind
from hexwar.rules import RuleList
from hexwar_june6.activation.activating import begin_maximum_efficiency
from hexwar_june6.activation.reduced_efficiency import begin_reduced_efficiency
from hexwar_june6.combat.bombardment import begin_bombardment
from hexwar_june6.logistics.end_phase import begin_end
from hexwar_june6.logistics.reinforcements import begin_allied_reinforcement, begin_german_entry
from hexwar_june6.logistics.resources import begin_logistics
from hexwar_june6.logistics.weather import begin_initiative
from hexwar_june6.model.units import ALLIED, GERMAN
from hexwar_june6.special.invasion import begin_airdrop, begin_landing
from hexwar_june6.special.scenarios import invading
from hexwar_june6.special.setup import begin_setup
from hexwar_june6.special.victory import check_victory

SEQUENCE: RuleList[Phase[Any]] = RuleList(
    Phase("set-up", "PB1.11", begin_setup, GERMAN, when=invading, kind=PhaseKind.SETUP),
    Phase("airdrop", "PB1.51", begin_airdrop, ALLIED, when=invading, kind=PhaseKind.INVASION),
    Phase("initiative", "3.1", begin_initiative, kind=PhaseKind.WEATHER),
    Phase("allied logistics", "3.21", begin_logistics, ALLIED, kind=PhaseKind.SUPPLY),
    Phase("german entry", "3.31", begin_german_entry, GERMAN, kind=PhaseKind.REINFORCEMENT),
    Phase("bombardment", "3.32", begin_bombardment, ALLIED, kind=PhaseKind.OTHER),
    Phase("german logistics", "3.41", begin_logistics, GERMAN, kind=PhaseKind.SUPPLY),
    Phase(
        "allied reinforcement",
        "3.5",
        begin_allied_reinforcement,
        ALLIED,
        kind=PhaseKind.REINFORCEMENT,
    ),
    Phase(
        "landing",
        "PB1.71",
        begin_landing,
        ALLIED,
        when=invading,
        checks_stacking=True,
        kind=PhaseKind.INVASION,
    ),
    Phase(
        "maximum efficiency",
        "3.61",
        begin_maximum_efficiency,
        checks_stacking=True,
        kind=PhaseKind.OTHER,
    ),
    Phase(
        "reduced efficiency",
        "3.7",
        begin_reduced_efficiency,
        checks_stacking=True,
        kind=PhaseKind.OTHER,
    ),
    Phase("end", "3.81", begin_end, kind=PhaseKind.SUPPLY),
    Phase("victory", "3.87", check_victory, kind=PhaseKind.VICTORY),
    kind="phase",
)
