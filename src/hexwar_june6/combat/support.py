"""Artillery, air and naval support of a combat (16.1, 16.2, 17.3, 18.3)."""

from collections.abc import Iterable, Mapping

from hexwar.rules import Refusal
from hexwar_june6.activation.command import COMMAND_RANGE, formation_of, headquarters, near, serves
from hexwar_june6.combat.battle import Battle
from hexwar_june6.model.formations import Type
from hexwar_june6.model.markers import AIR, NAVAL, Occasion
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, June6Unit, Kind
from hexwar_june6.special.chits import spend_air
from hexwar_june6.special.scenarios import dormant

MOST_MARKERS = 2
OFFENSIVE_RANGE = 10
_CORPS_RANGE, _DIVISION_RANGE = 8, 4


def fire_range(unit: June6Unit) -> int:
    """How far a unit shoots (16.12)."""
    return _CORPS_RANGE if unit.kind is Kind.CORPS_HQ else _DIVISION_RANGE


def fires_once(unit: June6Unit) -> bool:
    """Whether a unit's points are a corps', good for once a turn (16.22, 16.25)."""
    return unit.kind is not Kind.HQ and not unit.attached


def leads_offensive(state: June6Fields, unit: June6Unit) -> bool:
    """Whether this is the headquarters of a corps activation in progress."""
    return unit.kind is Kind.CORPS_HQ and state.offensive[:1] == (unit.formation,)


def cannot_fire(unit: June6Unit) -> Refusal | None:
    """Why a unit cannot shoot at all."""
    if unit.disorder or unit.pinned or unit.isolated:
        return Refusal("16.13", f"{unit.id} is disordered, pinned or isolated")
    return Refusal("16.22", f"{unit.id} has fired this turn") if unit.fired else None


def _batteries(units: list[June6Unit]) -> list[June6Unit]:
    return [unit for unit in units if unit.hex and unit.counter.artillery]


class Supporters:
    """What one side can still bring to a battle."""

    def __init__(self, battle: Battle, side: str) -> None:
        self.battle, self.side, self.state = battle, side, battle.state
        self.attacking = side == battle.side
        attack = battle.attack
        self.given: Mapping[str, int] = attack.support if self.attacking else attack.defense_support
        force = battle.attackers if self.attacking else battle.defenders
        self._commands = dict.fromkeys(unit.command for unit in force)

    def candidates(self) -> Iterable[str]:
        """The names worth asking about."""
        if self.side == ALLIED:
            yield from (AIR, NAVAL)
        close = self.state.board.grid.within(self.battle.hex, _CORPS_RANGE)
        yield from (u.id for u in self.state.units.derived(self.side, _batteries) if u.hex in close)

    def points(self, unit: June6Unit) -> int:
        """The artillery points that a unit has left for this battle."""
        state, points = self.state, unit.values.artillery
        if self.attacking and leads_offensive(state, unit):
            points *= 2
        marked = unit.re or formation_of(state, unit).type is Type.GARRISON
        if marked or (self.attacking and not state.activation.efficient):
            points //= 2
        return points - unit.spent

    def refusal(self, state: June6Fields, name: str) -> Refusal | None:
        """Why a unit, `air` or `naval` cannot be added."""
        if self.battle.attack.occasion is not Occasion.REGULAR:
            return Refusal("16.21", f"no support is given in this {self.battle.attack.occasion}")
        if name in (AIR, NAVAL):
            return self._marker_refusal(name)
        unit = state.unit(name) if name in state.units.ids else None
        if not (unit and unit.hex and unit.side == self.side and unit.values.artillery):
            return Refusal("16.11", f"{name} is no friendly unit on the map with artillery points")
        if dormant(state, unit):
            return Refusal("PB6.103", f"the battle for Caen has yet to begin for {name}")
        if refusal := cannot_fire(unit):
            return refusal
        if state.board.grid.distance(unit.hex, self.battle.hex) > fire_range(unit):
            return Refusal("16.12", f"{self.battle.hex} is out of the range of {name}")
        if name in self.given or self.points(unit) < 1:
            return Refusal("16.14", f"{name} has no points to give")
        if unit.command in self._commands:
            return None
        if not fires_once(unit):
            return Refusal("16.21", f"{name} supports its own division only")
        if not any(self._lends_to(unit, formation) for formation in self._commands):
            rule = "16.23" if self.attacking else "16.24"
            return Refusal(rule, f"{name} cannot lend its artillery to that formation")
        return None

    def _lends_to(self, unit: June6Unit, formation: str) -> bool:
        state = self.state
        if not serves(state, unit.formation, formation):
            return False
        if not self.attacking:
            return True
        hq = headquarters(state, formation)
        reach = OFFENSIVE_RANGE if leads_offensive(state, unit) else COMMAND_RANGE
        return bool(hq and formation_of(state, hq).division and near(state, hq, unit, reach))

    def _marker_refusal(self, name: str) -> Refusal | None:
        state, chapter = self.state, "17" if name == AIR else "18"
        if self.side != ALLIED or not (state.air if name == AIR else state.naval):
            return Refusal(f"{chapter}.12", f"no {name} marker is available")
        if (NAVAL if name == AIR else AIR) in self.given:
            return Refusal(f"{chapter}.32", "air and naval support never combine")
        if self.given.get(name, 0) >= MOST_MARKERS:
            return Refusal(f"{chapter}.31", "two markers at most support one combat")
        if name == NAVAL and self.battle.hex not in state.board.naval_range:
            return Refusal("18.13", f"{self.battle.hex} is beyond the ships' range")
        return None

    def give(self, state: June6Fields, name: str, points: int) -> tuple[June6Fields, Battle]:
        """Commit a marker or some artillery points."""
        given = {name: self.given.get(name, 0) + points}
        attack = self.battle.attack
        if self.attacking:
            attack = attack.replace(support=attack.support.merged(given))
        else:
            attack = attack.replace(defense_support=attack.defense_support.merged(given))
        if name in (AIR, NAVAL):
            state = spend_markers(state, name, points)
        elif self.attacking:
            state = state.update(name, spent=state.unit(name).spent + points, acted=True)
        else:  # The answers on 16.21: a division's guns fire in every defense.
            state = state.update(name, fired=fires_once(state.unit(name)), acted=True)
        return state, Battle(state, attack)


def spend_markers(state: June6Fields, kind: str, count: int) -> June6Fields:
    """Use up air or naval markers for the turn."""
    return spend_air(state, count) if kind == AIR else state.replace(naval=state.naval - count)


def reload(state: June6Fields) -> June6Fields:
    """As an activation ends, a division's guns are ready again, and a corps' have fired."""
    for unit in state.units:
        if unit.spent and not leads_offensive(state, unit):
            state = state.update(unit, spent=0, fired=fires_once(unit))
    return state
