"""A game of June 6 in progress."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Self, cast

from attrs import frozen

from hexwar.combat import Odds
from hexwar.engine import Action
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Passage, Path, Supply
from hexwar_june6.combat import proposal
from hexwar_june6.logistics import supply
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, June6Unit
from hexwar_june6.movement import control, moving, routes, zones
from hexwar_june6.movement.control import CONTROL
from hexwar_june6.special import secrecy, victory
from hexwar_june6.special.scenarios import in_play


@frozen(slots=False, kw_only=True, repr=False)
class June6State(June6Fields):
    """One moment of a game of June 6. While a formation is active, `side` is its side."""

    def in_supply(self, unit: June6Unit | str) -> bool:
        """Whether a unit has a line of communication to a source of its own (5.31)."""
        found = self.unit(unit)
        return found.hex is None or found.hex in supply.lines_of(self, found)

    def controlled(self, side: str) -> HexSet:
        """The objective, beach and strongpoint hexes in play that a side took last (PB2.82)."""
        return CONTROL.held(self, side)

    def relocate(self, units: Sequence[June6Unit], path: Path) -> Self:
        return cast(Self, control.traverse(self.put(path[-1], *units), units, path[1:]))

    def score(self) -> Mapping[str, int]:
        return {} if self.rules.chart else {ALLIED: victory.victory_points(self)}

    def objectives(self, side: str) -> Mapping[Hex, int]:
        return victory.objectives(self)

    def hex_markers(self) -> Mapping[Hex, tuple[str, ...]]:
        """A bridge's marker lies in the first of its two hexes, and names the other."""
        spans = [
            (f"{kind} {far}", [near])
            for kind, sides in (("blown", self.blown), ("pontoon", self.pontoons))
            for near, _, far in (side.partition("/") for side in sorted(sides))
        ]
        return self.by_hex(
            ("Allied", self.allied_control - self.beachheads),
            ("beachhead", self.beachheads),
            ("razed", self.razed),
            ("delay", self.delay_points),
            *spans,
            ("attack", [attack.hex for attack in self.activation.declared]),
        )

    def playing_area(self) -> HexSet:
        return in_play(self)

    def zoc(self, side: str) -> HexSet:
        return self.units.derived(self.game.checked_side(side), zones.zone_of, self.board)

    def supply(self, side: str) -> Supply:
        """The lines to any of a side's sources; `in_supply` minds which serve a unit."""
        return supply.trace(self, self.game.checked_side(side), supply.sources(self, side))

    def passage(self, unit: June6Unit) -> Passage:
        return routes.passage(self, unit)

    def allowance(self, unit: June6Unit) -> int:
        return routes.allowance(self, unit)

    def reach(self, unit: June6Unit | str, *, strategic: bool = False) -> Mapping[str, Fraction]:
        """Where a unit could end a move without engineers, and the points that it would spend."""
        return moving.reach(self, self.unit(unit), strategic)

    def path(self, unit: June6Unit | str, place: str, *, strategic: bool = False) -> Path | None:
        ways, hex = moving.whole_move(self, self.unit(unit), strategic), self.board.resolve(place)
        return ways.path(hex) if ways and hex in ways else None

    def odds(
        self,
        hex: Hex,
        attackers: June6Unit | str | Iterable[June6Unit | str],
        *,
        table: str = "assault-stand",
        support: Iterable[str] = (),
        defense_support: Iterable[str] = (),
    ) -> Odds:
        """Return the odds on a `table`; the lower odds, if a die would settle the ratio.

        Support names artillery units, which give all their points, and `air` or `naval` once for
        each marker.
        """
        battle = proposal.propose(self, hex, attackers)
        return proposal.odds(battle, table, support, defense_support)

    def attack_script(
        self,
        hex: Hex,
        attackers: June6Unit | str | Iterable[June6Unit | str],
        *,
        support: Iterable[str] = (),
    ) -> list[Action]:
        """Return the actions that declare an activation's last attack, with its support.

        Units that attack over a river take their division's engineers first, and then a corps'.
        """
        return list(proposal.script(proposal.propose(self, hex, attackers), support))

    def redacted(self, seat: str) -> Self:
        return cast(Self, secrecy.redacted(self, seat))

    def resampled(self, seat: str, rng: Random) -> Self:
        return cast(Self, secrecy.resampled(self, seat, rng))
