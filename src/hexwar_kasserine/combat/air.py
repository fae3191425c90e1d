"""Air power (5.3, 11.0)."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from attrs import evolve, frozen

from hexwar.board import Board
from hexwar.combat import Odds
from hexwar.engine import Action, Decision, Offer, Role, Roll
from hexwar.engine.verbs import CHOOSE, DONE, PLACE, SELECT
from hexwar.grid import Hex
from hexwar.procedures import IfAny, Then
from hexwar.rules import Refusal
from hexwar.series.declared import CommitSupport, DeclaredAttack
from hexwar.values import FrozenMap
from hexwar_kasserine.combat.battle import in_hand
from hexwar_kasserine.model.charts import Weather
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import (
    ALLIED,
    ALOFT,
    AXIS,
    READY,
    USED,
    KasserineUnit,
    Kind,
    Nation,
)
from hexwar_kasserine.movement import zones

_MOST_IN_A_COMBAT = 2


def begin_air(state: KasserineFields) -> KasserineFields:
    """The joint air phase: all aircraft are ready again, and in dry weather may interdict."""
    state = _transfer(state, USED, READY, "5.3.2")
    if state.weather is not Weather.DRY:  # 11.2.3
        return state
    return state.push(IfAny(Interdict(ALLIED)), IfAny(Interdict(AXIS)), Then(_fly_missions))


def recall(state: KasserineFields) -> KasserineFields:
    """11.2.4: the interdicting aircraft go to the used box."""
    return _transfer(state, ALOFT, USED, "11.2.4")


def _transfer(state: KasserineFields, source: str, box: str, rule: str) -> KasserineFields:
    for unit in state.units.at(source):
        state = state.send(unit, box, rule, f"goes to the {box} box", mission="")
    return state


def _ready(state: KasserineFields, side: str) -> list[KasserineUnit]:
    return [u for u in state.units.at(READY) if u.side == side and u.counter.kind is Kind.AIR]


@frozen
class Interdict(Decision[KasserineFields]):
    """A side sends aircraft to their hexes. The map is large, so it chooses a column first."""

    rule = "11.2.2"
    prompt = "select an air unit, choose a column and place it there to interdict; or be done"
    role = Role.OTHER
    labels = FrozenMap(
        {
            "select": "Send {} to interdict",
            "choose": "Interdict a hex of column {}",
            "place": "Interdict {}",
            "done": "Send no more aircraft",
        }
    )

    side: str
    unit: str = ""
    column: str = ""

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        if not self.unit:
            yield SELECT.units(state, _ready(state, self.side), self._select, unless=_no_bomber)
            yield DONE.alone()
            return
        taken = {unit.mission for unit in state.units.at(ALOFT) if unit.side == self.side}
        columns = _columns(state.board)
        if not self.column:
            free = [name for name, hexes in columns.items() if not taken.issuperset(hexes)]
            yield CHOOSE.among(state, free, self._choose)
            return

        def why_not(_: KasserineFields, hex: str) -> Refusal | None:
            return Refusal("11.2.1", f"an air unit is over {hex}") if hex in taken else None

        column = [hex for hex in columns[self.column] if hex not in taken]
        yield PLACE.among(state, column, self._place, why_not=why_not)

    def _select(self, state: KasserineFields, unit: KasserineUnit) -> KasserineFields:
        return state.push(evolve(self, unit=unit.id))

    def _choose(self, state: KasserineFields, column: str) -> KasserineFields:
        return state.push(evolve(self, column=column))

    def _place(self, state: KasserineFields, hex: Hex) -> KasserineFields:
        state = state.send(self.unit, ALOFT, self.rule, f"flies to interdict {hex}", mission=hex)
        return state.push(Interdict(self.side))


@lru_cache(maxsize=16)
def _columns(board: Board) -> Mapping[str, list[Hex]]:
    columns: dict[str, list[Hex]] = {}
    for hex in board.grid.hexes:
        columns.setdefault(hex[:2], []).append(hex)
    return columns


def _no_bomber(state: KasserineFields, unit: KasserineUnit) -> Refusal | None:
    return None if unit.counter.interdicts else Refusal("11.2.1", f"{unit.id} cannot interdict")


def _fly_missions(state: KasserineFields) -> KasserineFields:
    flying = sorted(state.units.at(ALOFT), key=lambda unit: state.game.sides.index(unit.side))
    return state.push(*(Arrival(unit.id) for unit in flying))


def cannot_support(
    state: KasserineFields, side: str, attack: DeclaredAttack, count: int
) -> Refusal | None:
    """Why a side may not send so many air units to a combat."""
    if count > _MOST_IN_A_COMBAT:
        return Refusal("11.3.2", "a side sends no more than two air units to a combat")
    if not zones.commanding(state, side, attack.hexes):
        return Refusal("11.3.1", "the combat is out of every friendly headquarters' range")
    defenders = [unit for hex in attack.hexes for unit in zones.troops(state, hex, side)]
    own = defenders or state.survivors(attack.attackers)
    if all(unit.counter.nation is Nation.FRENCH for unit in own):
        return Refusal("11.3.6", "French troops alone get no close air support")
    return None


@frozen
class CloseSupport(CommitSupport[KasserineFields]):
    """A side sends up to two aircraft to the combat in hand."""

    rule = "11.3.2"
    prompt = "commit close air support, or be done"
    labels = FrozenMap({"support": "Send {} in close support", "done": "Send no more aircraft"})

    def sources(self, state: KasserineFields) -> Iterable[str]:
        return [unit.id for unit in _ready(state, self.side)]

    def cannot_commit(self, state: KasserineFields, source: str) -> Refusal | None:
        return cannot_support(state, self.side, state.combat.attack, len(self.committed) + 1)

    def proceed(self, state: KasserineFields) -> KasserineFields:
        return state.amend(sent=state.combat.sent + self.committed)

    def quote_odds(self, state: KasserineFields, action: Action) -> Odds | None:
        """The odds if every aircraft arrives, without any face-down marker."""
        return in_hand(state.amend(air=state.combat.sent + self.committing(action))).odds()


def fly_support(state: KasserineFields) -> KasserineFields:
    """Once both sides have sent their aircraft, each rolls to arrive (11.3.3)."""
    return state.push(*map(Arrival, state.combat.sent))


@frozen
class Arrival(Roll[KasserineFields]):
    """One air unit rolls on the arrival table."""

    rule = "11.1.6"
    prompt = "roll for an air unit's arrival"

    unit: str

    def roll_modifier(self, state: KasserineFields) -> int:
        unit = state.unit(self.unit)
        american = unit.counter.nation is Nation.US
        bases = (base for base in state.units.of(ALLIED) if base.counter.kind is Kind.AIR_BASE)
        allied = [other for other in state.units.each(state.combat.sent) if other.side == ALLIED]
        cases = {
            "us": american,
            "a20": unit.counter.trait == "a20",
            "several allied": unit.side == ALLIED and len(allied) > 1,
            "air base moved": american and any(not (b.hex and b.deployed) for b in bases),  # 16.7.2
        }
        chart = state.game.charts.air_modifiers
        return sum(int(chart[case, state.weather.value]) for case, holds in cases.items() if holds)

    def upshot(self, state: KasserineFields, outcome: str) -> str:
        roll = int(outcome) + self.roll_modifier(state)
        return state.game.charts.air_arrival.rolled(roll, state.weather.value)

    def rolled(self, state: KasserineFields, roll: int) -> KasserineFields:
        unit, result = state.unit(self.unit), self.upshot(state, str(roll))
        if result != "A":
            box = READY if result == "R" else USED
            deed = f"does not arrive, and goes to the {box} box"
            return state.send(unit, box, self.rule, deed, mission="")
        if unit.box == ALOFT:
            return state.log(self.rule, f"{unit.id} arrives")
        state = state.amend(air=(*state.combat.air, unit.id))
        return state.send(unit, USED, self.rule, "arrives")  # 11.3.5
