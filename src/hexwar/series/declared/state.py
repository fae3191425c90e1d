"""The units and markers that the family's games have in common."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

from attrs import frozen
from typing_extensions import TypeVar

from hexwar.combat import Odds
from hexwar.engine import Game, Scenario, State
from hexwar.grid import Grid, Hex, HexSet
from hexwar.packs.declared import HexName, SideName, UnitName
from hexwar.procedures import BasicUnit
from hexwar.values import FrozenMap, map_cache


@frozen(slots=False, kw_only=True)
class SeriesUnit(BasicUnit):
    """A unit in a game of declared combat.

    Attributes:
        fired: Whether it has used its support fire.
        out_of_supply: Whether it is marked out of supply.
        identity: The counter that an untried unit turned out to be, once `Reveal` has drawn it.
        proved: That counter's values.
    """

    lasting: ClassVar[tuple[str, ...]] = ("identity", "proved")

    fired: bool = False
    out_of_supply: bool = False
    identity: str = ""
    proved: tuple[int, ...] = ()


@frozen
class DeclaredAttack:
    """An attack that is declared and not yet fought.

    Attributes:
        hexes: The defenders' hexes.
        attackers: The ids of the attacking units.
        table: The name of its combat table, or of its kind of attack.
    """

    hexes: tuple[HexName, ...]
    attackers: tuple[UnitName, ...] = ()
    table: str = ""

    def __str__(self) -> str:
        return f"the attack on {' and '.join(self.hexes)}"


G = TypeVar("G", bound=Game[Any])
U = TypeVar("U", bound=SeriesUnit)
C = TypeVar("C", bound=Scenario, default=Scenario, covariant=True)


@frozen(slots=False, kw_only=True, repr=False)
class SeriesState(State[G, U, C]):
    """The state of a game of declared combat.

    Attributes:
        attacks: The attacks that are declared and not yet fought.
        strongpoints: The side that owns each strongpoint, by hex.
    """

    attacks: tuple[DeclaredAttack, ...] = ()
    strongpoints: FrozenMap[HexName, SideName] = FrozenMap()

    def attack_on(self, hex: Hex) -> DeclaredAttack | None:
        """Return the attack that is declared on a hex, or None."""
        return next((attack for attack in self.attacks if hex in attack.hexes), None)

    def declared_odds(self, attack: DeclaredAttack) -> Odds:
        """Return the odds of a declared attack, before any support."""
        return self.odds(attack.hexes[0], self.survivors(attack.attackers))

    def without_attack(self, attack: DeclaredAttack) -> Self:
        """Remove an attack from the declared `attacks`."""
        return self.replace(attacks=tuple(other for other in self.attacks if other != attack))

    def fortified(self, side: str) -> HexSet:
        """Return the hexes of a side's strongpoints."""
        return _owned(self.board.grid, self.strongpoints, side)

    def fortify(self, hex: Hex, side: str, rule: str) -> Self:
        """Put a side's strongpoint in a hex."""
        state = self.replace(strongpoints=self.strongpoints.set(hex, side))
        return state.log(rule, f"the {side} strongpoint in {hex} is complete")

    def raze(self, hex: Hex, rule: str) -> Self:
        """Remove the strongpoint in a hex."""
        state = self.replace(strongpoints=self.strongpoints.without(hex))
        return state.log(rule, f"the strongpoint in {hex} is removed")

    def raze_captured(self, rule: str) -> Self:
        """Remove every strongpoint that the enemy occupies."""
        state = self
        for hex, owner in self.strongpoints.items():
            if hex in self.occupied(self.enemy(owner)):
                state = state.raze(hex, rule)
        return state

    def hex_markers(self) -> Mapping[Hex, tuple[str, ...]]:
        return self.by_hex(*self.series_markers())

    def series_markers(self) -> list[tuple[str, Iterable[Hex]]]:
        """Return the markers for strongpoints and declared attacks, as `by_hex` takes them."""
        targets = [hex for attack in self.attacks for hex in attack.hexes]
        return [("strongpoint", self.strongpoints), ("attack", targets)]

    def faults(self) -> Iterable[str]:
        yield from State.faults(self)
        for unit in self.units:
            if not 0 <= unit.losses < max(unit.full_steps, 1):
                yield f"{unit.id} cannot have lost {unit.losses} of {unit.full_steps} steps"


@map_cache(32)
def _owned(grid: Grid, strongpoints: FrozenMap[str, str], side: str) -> HexSet:
    return grid.set(hex for hex, owner in strongpoints.items() if owner == side)


S = TypeVar("S", bound=SeriesState[Any, Any])
