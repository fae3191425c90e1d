"""The strengths, the terrain and the table of one combat."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod

from hexwar.combat import CombatTable, Modifier, Odds, Stage, Term
from hexwar.engine import facts
from hexwar.grid import Hex
from hexwar.pieces import ids
from hexwar.procedures import Battle
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.settings import ONE, Settings, scaled
from hexwar.series.classic.model.terrain import Terrain
from hexwar.series.classic.model.units import ClassicUnit


def in_contact(
    state: Fields, hexes: Sequence[Hex], units: Iterable[ClassicUnit]
) -> list[ClassicUnit]:
    """Return those of some attackers that are next to any of the hexes."""
    beside = {place for hex in hexes for place in state.board.neighbours(hex)}
    return [unit for unit in units if unit.hex in beside]


class ClassicBattle(Battle[Fields, ClassicUnit]):
    """One combat of a classic game, as its modifiers read it.

    In a counterattack the `defenders` are given, and the terrain does not count.

    Attributes:
        hexes: The hexes that are attacked.
        in_contact: The attackers that are next to one of them. The others bombard.
    """

    def __init__(
        self,
        state: Fields,
        hexes: Sequence[Hex],
        attackers: Sequence[ClassicUnit],
        defenders: Sequence[ClassicUnit] | None = None,
    ) -> None:
        self.hexes, self.is_counterattack = tuple(hexes), defenders is not None
        everyone = [unit for hex in hexes for unit in state.units.at(hex)]
        super().__init__(state, hexes[0], attackers, everyone if defenders is None else defenders)
        self.in_contact = in_contact(state, hexes, attackers)
        self.cover = {hex: [] if self.is_counterattack else self._cover(hex) for hex in hexes}

    def _cover(self, hex: Hex) -> list[Terrain]:
        """Return a hex's terrain and tags, and the hexsides that all its attackers cross."""
        board = self.state.board
        near = [unit for unit in self.in_contact if unit.hex in board.neighbours(hex)]
        crossed = [board.features(unit.place, hex) for unit in near]
        shared = frozenset.intersection(*crossed) if crossed else ()
        names = (board[hex].terrain, *sorted(board[hex].tags), *sorted(shared))
        return [self.state.game.terrain[name] for name in names]

    @property
    def table(self) -> CombatTable:
        if len(self.state.game.tables) == 1:
            return self.state.game.tables[0]
        rows = {terrain.table_row for cover in self.cover.values() for terrain in cover}
        return self.state.game.table_for(self.side, rows)

    def strengths(self) -> Iterable[Term]:
        for unit in self.attackers:
            yield from self._attack(unit)
        for hex in self.hexes:
            yield from self._defense(hex)

    def _attack(self, unit: ClassicUnit) -> Iterable[Term]:
        settings, board = self.state.game.settings, self.state.board
        close = unit.id in ids(self.in_contact)
        section = settings.combat if close else settings.artillery
        yield Term(Stage.ATTACK, section.cite(), unit.id, unit.attack)
        factors = []
        if not unit.supplied:
            factors.append(
                (settings.supply.attack, settings.supply.cite("attack"), "out of supply")
            )
        if close and not self.is_counterattack:
            crossed = sorted({f for hex in self.hexes for f in board.features(unit.place, hex)})
            rows = [row for cover in self.cover.values() for row in cover]
            rows += map(self.state.game.terrain.__getitem__, crossed)
            if hindering := {row.name: row for row in rows if row.attack != 1}:
                counted = self._counted(hindering.values(), "attack", sign=-1)
                factors += [(row.attack, self._rule(row), row.name) for row in counted]
        if factors:
            yield from self._scaled(Stage.ATTACK, unit.id, unit.attack, factors)

    def _defense(self, hex: Hex) -> Iterable[Term]:
        settings, total = self.state.game.settings, 0
        for unit in self.defenders:
            # A unit that has retreated here adds nothing, but shares the result.
            if unit.hex == hex and (self.is_counterattack or not unit.fought):
                terms = [Term(Stage.DEFENSE, settings.combat.cite(), unit.id, unit.defense)]
                if not unit.supplied:
                    lack = (
                        settings.supply.defense,
                        settings.supply.cite("defense"),
                        "out of supply",
                    )
                    terms += self._scaled(Stage.DEFENSE, unit.id, unit.defense, [lack])
                total += sum(term.value for term in terms)
                yield from terms
        if helping := [row for row in self.cover[hex] if row.defense != 1]:
            rows = self._counted(helping, "defense", 1)
            factors = [(row.defense, self._rule(row), row.name) for row in rows]
            yield from self._scaled(Stage.DEFENSE, hex, total, factors)

    def _scaled(
        self, stage: Stage, whose: str, strength: int, factors: list[tuple[Fraction, str, str]]
    ) -> Iterable[Term]:
        """Yield what each factor adds. The strength is rounded once, after them all."""
        rounding, before = self.state.game.settings.combat.fractions, strength
        for count, (factor, rule, cause) in enumerate(factors, start=1):
            product = prod((each for each, _, _ in factors[:count]), start=ONE)
            if (after := scaled(strength, product, rounding)) != before:
                yield Term(stage, rule, f"{whose} times {factor}: {cause}", after - before)
            before = after

    def terms(self) -> list[Term]:
        high = self.state.game.settings.combat.best_roll == "high"
        shifts = self._terrain_terms(Stage.SHIFT, "shift", -1)
        rolls = self._terrain_terms(Stage.DRM, "die", -1 if high else 1)
        return [*super().terms(), *self._choice_of_table(), *shifts, *rolls]

    def _choice_of_table(self) -> list[Term]:
        """Return the line that names the table or its terrain row, if there are several."""
        if len(self.state.game.tables) == 1:
            return []
        table = self.table
        return [Term(Stage.RATIO, table.rule, f"the table is {table.name}")]

    def _terrain_terms(self, stage: Stage, column: str, sign: int) -> list[Term]:
        """Return the shifts or die modifiers of the hex that has the best for the defender."""
        if not any(getattr(row, column) for cover in self.cover.values() for row in cover):
            return []
        each = (
            self._counted([row for row in cover if getattr(row, column)], column, sign)
            for cover in self.cover.values()
        )
        best = max(each, key=lambda rows: sign * sum(getattr(row, column) for row in rows))
        return [Term(stage, self._rule(row), row.name, getattr(row, column)) for row in best]

    def _counted(self, rows: Iterable[Terrain], column: str, sign: int) -> list[Terrain]:
        """Return all the rows, or only the defender's best. `sign` is 1 if higher is better."""
        if self.state.game.settings.combat.terrain == "cumulative":
            return list(rows)
        return sorted(rows, key=lambda row: -sign * getattr(row, column))[:1]

    def _rule(self, row: Terrain) -> str:
        return row.rule or self.state.game.settings.combat.cite("terrain")

    def fact(self, odds: Odds, roll: int) -> facts.Fact:
        return facts.combat(self.hexes, self.attackers, self.defenders, odds, roll)


def weather_modifiers(settings: Settings) -> list[Modifier[ClassicBattle]]:
    """Return the modifiers by which the weather bears on combat, in a game that has weather."""
    rule = settings.weather.cite("kinds")
    modifiers = [
        Modifier("weather_shift", rule, "the weather", Stage.SHIFT, _weather_shift),
        Modifier("weather_die", rule, "the weather", Stage.DRM, _weather_die),
    ]
    return modifiers if settings.weather.kinds else []


def _weather_shift(battle: ClassicBattle) -> int:
    return battle.state.conditions.shift


def _weather_die(battle: ClassicBattle) -> int:
    return battle.state.conditions.die
