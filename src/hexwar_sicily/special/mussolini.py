"""The fall of Mussolini (14.3)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import CHOOSE, PASS
from hexwar.pieces import ELIMINATED, WITHDRAWN
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, Kind, Nation, SicilyUnit
from hexwar_sicily.special import victory
from hexwar_sicily.special.efficiency import TenSided

ATTEMPT, BOMB_ROME = "mussolini", "bomb-rome"
_ATTEMPTS = 2
_FIRST_RAID_BONUS = 2


@frozen
class AttemptFall(Decision[SicilyFields]):
    """14.3.1: twice in a game, on the turns that the track allows, the Allies may roll."""

    rule = "14.3.1"
    prompt = "roll for the fall of Mussolini, with a raid on Rome or without, or pass"
    role = Role.OTHER
    labels = FrozenMap(
        {
            "choose mussolini": "Roll for Mussolini's fall",
            "choose bomb-rome": "Bomb Rome, and roll for Mussolini's fall",
            "pass": "Make no attempt this turn",
        }
    )
    side = ALLIED

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        allowed = state.game.charts.turn(state.turn).mussolini
        if allowed and not state.fall_turn and state.mussolini_attempts < _ATTEMPTS:
            yield CHOOSE.among(state, (ATTEMPT, BOMB_ROME), self._attempt)
        yield PASS.alone()

    def _attempt(self, state: SicilyFields, choice: str) -> SicilyFields:
        state = state.replace(mussolini_attempts=state.mussolini_attempts + 1)
        if choice == BOMB_ROME:
            return state.replace(bombing_rome=True)
        return state.push(MussoliniRoll())


def raid_on_rome(state: SicilyFields) -> SicilyFields:
    """14.3.2: a roll with a raid waits for the weather, since a storm grounds the bombers."""
    if not state.bombing_rome:
        return state
    if state.storm:
        state = state.replace(bombing_rome=False).log("14.3.2", "the storm spares Rome")
        return state.push(MussoliniRoll())
    roll = MussoliniRoll(_FIRST_RAID_BONUS - state.rome_raids)
    return state.replace(rome_raids=state.rome_raids + 1).push(roll)


@frozen
class MussoliniRoll(TenSided):
    """The column is the highest whose victory points the Allies have."""

    rule = "14.3.1"
    prompt = "roll for the fall of Mussolini"

    bonus: int = 0

    def roll_modifier(self, state: SicilyFields) -> int:
        return self.bonus

    def rolled(self, state: SicilyFields, roll: int) -> SicilyFields:
        chart, points = state.game.charts.mussolini, victory.total(state)
        reached = [column for column in chart.columns if points >= int(column.split()[0])]
        result = chart.rolled(roll + self.bonus, reached[-1] if reached else chart.columns[0])
        state = state.log(self.rule, f"the Mussolini table gives {result}")
        if result == "fall":
            return _fall(state)
        if result == "revival":
            state = state.replace(fascist_revival=True, volunteers=True)
            return victory.award(state, "PB4.5.1", "fascist revival")
        return state


def _fall(state: SicilyFields) -> SicilyFields:
    state = victory.award(state.replace(fall_turn=state.turn), "PB4.5.1", "fall of Mussolini")
    for unit in state.units:
        if unit.kind is Kind.BLACKSHIRT and unit.box not in (ELIMINATED, WITHDRAWN):
            state = state.withdraw(unit, "14.3.3", "disbands")
    return state


def italian_ban(state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
    """14.3.3: after the fall, no Italian is sent to Sicily."""
    sicily = state.board.sicily
    if state.fall_turn and unit.nation is Nation.ITALIAN and place in sicily:
        return None if unit.hex in sicily else Refusal("14.3.3", "no Italian will go to Sicily")
    return None
