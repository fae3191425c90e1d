"""The plugin."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hexwar.engine import Option, Position
from hexwar.pieces import ELIMINATED
from hexwar_june6.activation.activating import ACTIVATE
from hexwar_june6.activation.reduced_efficiency import ORDERS
from hexwar_june6.advice import June6Advice
from hexwar_june6.combat.bombardment import BOMBARD, FIRE, INTERDICT, MISSIONS
from hexwar_june6.combat.modifiers import MODIFIERS
from hexwar_june6.combat.retreat import SHELTER
from hexwar_june6.logistics.recovery import RECOVER
from hexwar_june6.logistics.reinforcements import COMMIT
from hexwar_june6.logistics.release import BY_DAY
from hexwar_june6.logistics.resources import BUY, OFFENSIVE
from hexwar_june6.model.charts import WEATHERS, Mode
from hexwar_june6.model.components import June6Components
from hexwar_june6.model.formations import MARKER_NAMES
from hexwar_june6.model.glossary import GLOSSARY
from hexwar_june6.model.markers import AIR, NAVAL
from hexwar_june6.model.places import INTERDICTION, WEST_BEACHES
from hexwar_june6.model.scenario import June6Scenario
from hexwar_june6.model.units import ALLIED, GERMAN, REFORMING, June6Counter, Kind
from hexwar_june6.movement.engineering import ACROSS, BLOW, BUILD
from hexwar_june6.movement.moving import CROSS, STRATEGIC
from hexwar_june6.movement.routes import EXIT
from hexwar_june6.movement.terrain import COST_RULES
from hexwar_june6.sequence import SEQUENCE
from hexwar_june6.special.chits import CHITS
from hexwar_june6.special.detachments import DISSOLVE
from hexwar_june6.special.scenarios import WEST_COAST
from hexwar_june6.special.setup import SHIFT
from hexwar_june6.state import June6State


class June6(June6Components[June6State]):
    """June 6: D-Day, 1944, with its playbook, and the errata of May 1999."""

    name = "june6"
    title = "June 6"
    revision = 2
    sides = (ALLIED, GERMAN)
    options = (
        Option("solitaire", "each combat mode is drawn, the chosen one twice as often (12.43)"),
        Option("random-events", "each side draws a secret chit in the campaign (PB2.84)"),
        Option(WEST_COAST, "V Corps lands on the Cotentin's west coast, not at Omaha (PB2.85)"),
        Option("historical-weather", "the weather follows history, not the die (PB7.1)"),
        Option("storm-handicap", "the campaign's levels fall by a point a storm past one (PB2.64)"),
        Option(
            "level-shift",
            "the points by which the players agree to raise the campaign's levels (PB2.65)",
            ("0", "1", "2", "3", "4", "5", "-1", "-2", "-3", "-4", "-5"),
        ),
        Option("reinforced-cherbourg", "parachutists join the garrison by sea (PB4.10.2)"),
    )
    verbs = (
        *(ACROSS, ACTIVATE, BLOW, BOMBARD, BUILD, BUY, COMMIT, CROSS, DISSOLVE, EXIT, FIRE),
        *(INTERDICT, OFFENSIVE, RECOVER, SHELTER, SHIFT, STRATEGIC),
    )
    caveat = "The map, most counter values and most chart cells are model-made reconstructions."

    advice = June6Advice()
    state_type = June6State

    sequence = SEQUENCE
    modifiers = MODIFIERS
    cost_rules = COST_RULES

    def position(self, position: Position | None = None, /, **fields: Any) -> June6State:
        """The state that a position leads to. One that names no scenario is of the campaign."""
        if not (fields.get("scenario") or (position and position.scenario)):
            fields["scenario"] = "campaign"
        return super().position(position, **fields)

    def words(self) -> Iterable[str]:
        groups = (row.group for row in self.arrivals if row.group)
        choices = (*map(str, Mode), *ORDERS, BY_DAY, *WEST_BEACHES, *INTERDICTION, *MISSIONS)
        return dict.fromkeys((*self.formations, *self.marker_sides, *groups, *choices, AIR, NAVAL))

    def name_of(self, word: str) -> str:
        if word in self.formations:
            return self.formations[word].name or word
        return MARKER_NAMES.get(word) or word.replace("-", " ")

    def glossary(self) -> Mapping[str, Mapping[str, str]]:
        return GLOSSARY

    def unit_variety(self, counter: June6Counter) -> Mapping[str, Sequence[Any]]:
        returns = counter.kind is Kind.HQ and counter.reduced_strength
        waits = ["utah", "sword"] if counter.side == ALLIED else ["B", "E"]
        return {
            "at": [ELIMINATED, *waits, *([REFORMING] if returns else [])],
            "losses": [int(counter.reduced_strength > 0)],
            "disorder": [1, 1, 2],
            "pinned": [False, False, True],
            "isolated": [False, True],
            "scattered": [counter.kind is Kind.AIRBORNE],
            "arrived": [True],
        }

    def marker_variety(self, scenario: June6Scenario, turn: int) -> Mapping[str, Sequence[Any]]:
        drawn = [{ALLIED: chit, GERMAN: chit} for chit in CHITS]
        return {
            "pool": [list(self.marker_sides)],
            "weather": WEATHERS,
            "initiative": self.sides,
            "air": [0, 2, 8],
            "naval": [0, 2],
            "held_operations": [0, 0, 0, 2],
            "replacements": [0, 2],
            "chits": [{}, *([] if scenario.chart else drawn)],
        }
