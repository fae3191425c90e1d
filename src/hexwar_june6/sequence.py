"""The sequence of play (3.0, PB1.0)."""

from hexwar.engine import Phase
from hexwar.rules import RuleList
from hexwar_june6.activation import begin_maximum_efficiency
from hexwar_june6.bombardment import begin_bombardment
from hexwar_june6.end_phase import begin_end
from hexwar_june6.invasion import begin_airdrop, begin_landing
from hexwar_june6.logistics import begin_logistics
from hexwar_june6.reduced_efficiency import begin_reduced_efficiency
from hexwar_june6.reinforcements import begin_allied_reinforcement, begin_german_entry
from hexwar_june6.scenario import invading
from hexwar_june6.setup import begin_setup
from hexwar_june6.units import ALLIED, GERMAN
from hexwar_june6.victory import check_victory
from hexwar_june6.weather import begin_initiative

SEQUENCE = RuleList(
    Phase("set-up", "PB1.11", begin_setup, GERMAN, when=invading),
    Phase("airdrop", "PB1.51", begin_airdrop, ALLIED, when=invading),
    Phase("initiative", "3.1", begin_initiative),
    Phase("allied logistics", "3.21", begin_logistics, ALLIED),
    Phase("german entry", "3.31", begin_german_entry, GERMAN),
    Phase("bombardment", "3.32", begin_bombardment, ALLIED),
    Phase("german logistics", "3.41", begin_logistics, GERMAN),
    Phase("allied reinforcement", "3.5", begin_allied_reinforcement, ALLIED),
    Phase("landing", "PB1.71", begin_landing, ALLIED, when=invading, checks_stacking=True),
    Phase("maximum efficiency", "3.61", begin_maximum_efficiency, checks_stacking=True),
    Phase("reduced efficiency", "3.7", begin_reduced_efficiency, checks_stacking=True),
    Phase("end", "3.81", begin_end),
    Phase("victory", "3.87", check_victory),
    kind="phase",
)
