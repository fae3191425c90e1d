"""What the playbook says of each campaign and scenario, beyond its position (PB3, PB4)."""

from typing import Annotated, Literal

from attrs import frozen

from hexwar.engine import Option, Scenario
from hexwar.packs.declared import Count, HexName, Named, SideName, Signed, TownName, Turn, UnitName
from hexwar.values import FrozenMap
from hexwar_noretreat.base.model.charts import CardNumber
from hexwar_noretreat.base.model.key import KEY, SHEETS
from hexwar_noretreat.base.model.units import RESERVE

OFFENSIVE_BONUS = "offensive-bonus"
EARLY_CO_BELLIGERENTS = "early-co-belligerents"
GERMAN_IMPROVEMENT = "german-improvement"
HITLER_DISMISSAL = "hitler-dismissal"
THREE_PLAYER = "three-player"
ADVANCED = "advanced"
CORSICA = "corsica"

OPTIONS = (
    Option(OFFENSIVE_BONUS, "Shock! shifts twice under air cover as an operation opens (PB1.A)"),
    Option(EARLY_CO_BELLIGERENTS, "an early fall of Rome brings the Italians sooner (PB1.B)"),
    Option(GERMAN_IMPROVEMENT, "a German elite unit is improved for one card (PB1.C)"),
    Option(HITLER_DISMISSAL, "Hitler may change the German leader for nothing (PB1.D)"),
    Option(THREE_PLAYER, "the Americans and the British have a seat each (PB5)"),
    Option(ADVANCED, "Allied units need shipping points, in the campaigns (R27.1)"),
)

_Zone = Annotated[str, Named("zone", among=(*KEY.tags, RESERVE))]
_Invasion = Annotated[str, Named("invasion", among=(*SHEETS, CORSICA))]


@frozen(kw_only=True)
class NoRetreatScenario(Scenario):
    """A campaign or a scenario.

    `zones` names the maps or boxes in which each unit in the set-up box may be placed. `hands`
    lists each side's opening cards, with 0 for one from the deck. The first turn opens with the
    `operation`, which is an event of its own if it has no `operation_card`, and with one of the
    `opening_invasions`; its draw fills each hand to `opening_hand`, if that is given. `surprise`
    lists the first turn's special rules.
    """

    victory: Literal["campaign", "short", "husky", "north"]
    rule: str
    campaign: bool = False
    zones: FrozenMap[UnitName, tuple[_Zone, ...]] = FrozenMap()
    kampfgruppen: Count = 0
    fort_sites: tuple[HexName, ...] = ()
    free_ports: Count = 0
    hands: FrozenMap[SideName, tuple[CardNumber, ...]] = FrozenMap()
    withheld: tuple[CardNumber, ...] = ()
    opening_hand: Count = 0
    pay_for_leaders: bool = False
    operation: str = ""
    operation_card: CardNumber = 0
    opening_invasions: tuple[_Invasion, ...] = ()
    landings: bool = True
    clear_turns: tuple[Turn, ...] = ()
    surprise: tuple[
        Literal[
            "no-german-deployment",
            "no-allied-deployment",
            "no-german-roads",
            "no-german-reserve",
            "step-a-only",
            "double-shock",
        ],
        ...,
    ] = ()
    flip_flop: bool = False
    offensive_bonus: bool = False
    end_run: bool = False
    south_edge_supply: bool = False
    winning_total: Signed = 0
    winning_towns: Count = 0
    excepted_towns: tuple[TownName, ...] = ()
