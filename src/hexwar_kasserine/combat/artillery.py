"""Fire support markers, which lie face down until their combat (10.1 to 10.3)."""

from collections.abc import Collection, Iterable
from functools import partial

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import DONE, PLACE, SUPPORT
from hexwar.grid import Hex
from hexwar.procedures import IfAny
from hexwar.rules import Refusal
from hexwar.series.declared import DeclaredAttack
from hexwar.values import FrozenMap
from hexwar_kasserine.model.charts import ANTITANK
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import AXIS, KasserineUnit, Nation
from hexwar_kasserine.movement import zones

ONE_GUN = Refusal("10.5.2", "only one US or French gun gives protective fire to a combat")


def batteries(state: KasserineFields, side: str) -> list[KasserineUnit]:
    """A side's artillery on the map."""
    return [unit for unit in state.units.on_map(side) if unit.counter.artillery]


def fires_alone(gun: KasserineUnit) -> bool:
    """Whether no second gun of this sort may join its protective fire (10.5.2)."""
    return gun.counter.nation in (Nation.US, Nation.FRENCH)


def silent(gun: KasserineUnit, next_turn: bool = False) -> Refusal | None:
    """Why a gun can give no fire support at all, in this turn or in the next."""
    if not gun.counter.artillery or not gun.hex:
        return Refusal("10.1.1", f"{gun.id} is no artillery on the map")
    if not gun.deployed:
        return Refusal("10.1.3", f"{gun.id} is not deployed")
    if gun.exhausted:
        return Refusal("10.4.1", f"{gun.id}'s marker is in the used box")
    if gun.fired and not next_turn:
        return Refusal("10.1.4", f"{gun.id} has supported a combat this turn")
    return None


def in_range(state: KasserineFields, gun: KasserineUnit, *hexes: Hex) -> bool:
    """Whether a gun reaches any of some hexes (10.1.6). Nothing in between matters (10.1.5)."""
    return not state.board.grid.within(gun.place, gun.counter.range).isdisjoint(hexes)


def cannot_barrage(
    state: KasserineFields, gun: KasserineUnit, attack: DeclaredAttack
) -> Refusal | None:
    """Why a gun may not support an attack."""
    if refusal := silent(gun):
        return refusal
    if attack.table == ANTITANK:
        return Refusal("16.1.5", "anti-tank fire takes no artillery support")
    if not in_range(state, gun, *attack.hexes):
        return Refusal("10.1.2", f"{attack} is out of {gun.id}'s range")
    engaged = gun.hex in state.zoc(state.enemy(gun.side))
    if engaged and not any(zones.threatens(state, hex, gun.place) for hex in attack.hexes):
        return Refusal("10.2.3", f"{gun.id} may fire only on an enemy whose zone it is in")
    return None


def pressed(state: KasserineFields, gun: KasserineUnit) -> bool:
    """Whether the enemy is next to a gun, which then covers only its own hex (10.3.6)."""
    return not state.occupied(state.enemy(gun.side)).isdisjoint(state.board.neighbours(gun.place))


def cannot_cover(state: KasserineFields, gun: KasserineUnit, hex: Hex) -> Refusal | None:
    """Why the enemy keeps a gun from giving protective fire to a hex in its range."""
    if hex != gun.hex and pressed(state, gun):
        return Refusal("10.3.6", f"{gun.id} is next to the enemy, and covers only its own hex")
    return None


def lift_all(state: KasserineFields, side: str) -> KasserineFields:
    """Take up all of a side's markers."""
    own = [gun.id for gun in state.units.each(state.fire) if gun.side == side]
    return state.replace(fire=state.fire.without(*own)) if own else state


def protective_fire(state: KasserineFields, side: str) -> KasserineFields:
    """Let a side lay out its markers for the enemy's next attacks (10.3.4)."""
    return lift_all(state, side).push(IfAny(PlaceFire(side, barrage=False)))


@frozen
class PlaceFire(Decision[KasserineFields]):
    """A side picks a gun and a hex for each marker. The enemy learns the hexes at the end."""

    rule = "10.1.3"
    prompt = "support a hex with a gun's marker, or be done"
    role = Role.OTHER
    secret = True
    labels = FrozenMap(
        {
            "support": "Place a marker for {}",
            "place": "Aim {units} at {}",
            "done": "Place no more markers",
        }
    )

    side: str
    barrage: bool
    placed: FrozenMap[str, str] = FrozenMap()
    gun: str = ""

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        if self.gun:
            unless = partial(self._refusal, state.unit(self.gun))
            yield PLACE.among(state, self._targets(state), self._place, unless=unless)
            return
        guns = [gun.id for gun in batteries(state, self.side) if gun.id not in self.placed]
        yield SUPPORT.among(state, guns, self._pick, unless=self._idle)
        yield DONE.alone(self._lay_out)

    def in_hand(self, state: KasserineFields) -> Iterable[str]:
        return (self.gun,)

    def _targets(self, state: KasserineFields) -> Collection[Hex]:
        if self.barrage:
            return [hex for attack in state.attacks for hex in attack.hexes]
        return state.occupied(self.side)

    def _idle(self, state: KasserineFields, id: str) -> Refusal | None:
        gun = state.unit(id)
        # Allied protective fire is laid out for the next turn, Axis fire for this one.
        if refusal := silent(gun, next_turn=not self.barrage and self.side != AXIS):
            return refusal
        if gun.spent and not self.barrage:
            return Refusal("8.2.7", f"{gun.id} has used this phase to move")
        refusal = Refusal("10.1.2", f"{gun.id} has no target in range")
        for hex in state.board.grid.within(gun.place, gun.counter.range) & self._targets(state):
            if (objection := self._refusal(gun, state, hex)) is None:
                return None
            refusal = objection
        return refusal

    def _refusal(self, gun: KasserineUnit, state: KasserineFields, hex: Hex) -> Refusal | None:
        if not in_range(state, gun, hex):
            return Refusal("10.1.2", f"{hex} is out of {gun.id}'s range")
        if self.barrage and (attack := state.attack_on(hex)):
            return cannot_barrage(state, gun, attack)
        if refusal := cannot_cover(state, gun, hex):
            return refusal
        others = [state.unit(id) for id, target in self.placed.items() if target == hex]
        if fires_alone(gun) and any(map(fires_alone, others)):
            return ONE_GUN
        return None

    def _pick(self, state: KasserineFields, gun: str) -> KasserineFields:
        return state.push(evolve(self, gun=gun))

    def _place(self, state: KasserineFields, hex: Hex) -> KasserineFields:
        return state.push(evolve(self, placed=self.placed.set(self.gun, hex), gun=""))

    def _lay_out(self, state: KasserineFields) -> KasserineFields:
        for hex in sorted(self.placed.values()):
            text = f"the {self.side} side puts a fire support marker on {hex}"
            state = state.log("10.2.1" if self.barrage else "10.3.4", text)
        return state.replace(fire=state.fire.merged(self.placed))
