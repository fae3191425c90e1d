"""A classic game in progress, with the questions that its rules and its users ask."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Self

from attrs import frozen

from hexwar.combat import Odds
from hexwar.engine import Action
from hexwar.errors import unknown_names
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Bonds, Passage, Path, Supply
from hexwar.series.classic import control, victory
from hexwar.series.classic.combat.battle import ClassicBattle
from hexwar.series.classic.combat.declaration import declaration, targets
from hexwar.series.classic.logistics import supply
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.units import EXITED, ClassicUnit
from hexwar.series.classic.movement import routes, zones
from hexwar.values import several

_Party = ClassicUnit | str | Iterable[ClassicUnit | str]


@frozen(slots=False, kw_only=True)
class ClassicState(Fields):
    """One moment of a classic game. A subclass adds rules that the settings cannot express."""

    def passage(self, unit: ClassicUnit) -> Passage:
        return routes.passage(self, unit)

    def allowance(self, unit: ClassicUnit) -> int:
        return routes.allowance(self, unit)

    def reach(self, unit: ClassicUnit | str) -> Mapping[str, Fraction]:
        mover = self.unit(unit)
        return routes.ClassicRoute(self, mover, self.allowance(mover)) if mover.hex else {}

    def path(self, unit: ClassicUnit | str, place: str) -> Path | None:
        mover, target = self.unit(unit), self.board.resolve(place)
        route = routes.ClassicRoute(self, mover, self.allowance(mover))
        return route.path(target) if target in route else None

    def zoc(self, side: str) -> HexSet:
        return zones.zone(self, self.game.checked_side(side))

    def bonds(self, side: str) -> Bonds:
        return zones.bonds(self, self.game.checked_side(side))

    def supply(self, side: str) -> Supply:
        return supply.trace(self, side)

    def controlled(self, side: str) -> HexSet:
        self.game.checked_side(side)
        return self.board.grid.set(
            h for h in control.places(self) if control.holder(self, h) == side
        )

    def score(self) -> Mapping[str, int]:
        return victory.score(self)

    def objectives(self, side: str) -> Mapping[Hex, int]:
        self.game.checked_side(side)
        return victory.objectives(self)

    def hex_markers(self) -> Mapping[Hex, tuple[str, ...]]:
        return self.by_hex(*((side, self.controlled(side)) for side in self.game.sides))

    def odds(self, hex: Hex, attackers: _Party, also: Hex | Iterable[Hex] = ()) -> Odds:
        """Return the odds of an attack on a hex, and on the hexes in `also` at the same time.

        Hexes that compulsory combat forces into the attack are added. Raises `IllegalAction` if a
        unit may not attack one of them.
        """
        units = self.party(attackers)
        return ClassicBattle(self, targets(self, hex, units, several(also)), units).odds()

    def attack_script(
        self, hex: Hex, attackers: _Party, also: Hex | Iterable[Hex] = ()
    ) -> list[Action]:
        return declaration(self, hex, self.party(attackers), several(also))

    def relocate(self, units: Sequence[ClassicUnit], path: Path) -> Self:
        state = control.take(super().relocate(units, path), units[0].side, path)
        for unit in units if path[-1] == EXITED else ():
            state = victory.score_exit(state, unit, path[-2])
        return state

    def faults(self) -> Iterable[str]:
        yield from super().faults()
        yield from unknown_names(
            ("weather", filter(None, [self.weather]), self.settings.weather.kinds),
            ("unit class", {u.counter.unit_class for u in self.units}, self.settings.classes),
        )
        for unit in self.units:
            if not 0 <= unit.losses < unit.full_steps:
                yield f"{unit.id} has {unit.full_steps} steps, and cannot have lost {unit.losses}"
