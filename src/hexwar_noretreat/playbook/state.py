"""A game in progress: the base system's state, as the playbook varies it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Self

from attrs import frozen

from hexwar.engine import PhaseKind, Result, facts
from hexwar.grid import Hex, HexSet
from hexwar.packs.declared import Named
from hexwar.pieces import DUE
from hexwar.values import FrozenMap
from hexwar_noretreat.base.model import places
from hexwar_noretreat.base.model.key import CENTRAL
from hexwar_noretreat.base.model.sides import ALLIED, BRITISH, GERMAN, ITALIAN, NATIONS, US
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.state import BaseState
from hexwar_noretreat.playbook import italians
from hexwar_noretreat.playbook.scenario import (
    ADVANCED,
    CORSICA,
    EARLY_CO_BELLIGERENTS,
    GERMAN_IMPROVEMENT,
    THREE_PLAYER,
    NoRetreatScenario,
)

PARTNER = {US: BRITISH, BRITISH: US}
INVADED = "invaded"
_Ally = Annotated[str, Named("Allied command", among=PARTNER)]
_ROME_WEIGHT = 3


@frozen(slots=False, kw_only=True, repr=False)
class NoRetreatState(BaseState):
    """One moment of a game of No Retreat!, with its markers as fields.

    `corsica` is `german`, `invaded` or `allied`. `rome_fell` is the turn in which the Allies first
    held Rome, and `rome_fined` the last in which its garrison was too weak. With three players,
    `first` is the Allied command that acts first, and `allied_scores` holds each one's points.
    """

    corsica: Annotated[str, Named("state of Corsica", among=(GERMAN, INVADED, ALLIED))] = GERMAN
    rome_fell: int = 0
    rome_fined: int = 0
    first: _Ally = US
    allied_scores: FrozenMap[_Ally, int] = FrozenMap()

    if TYPE_CHECKING:

        @property
        def rules(self) -> NoRetreatScenario: ...

    @property
    def opening(self) -> bool:
        """Whether this is the first turn."""
        return self.turn == self.rules.position.turn

    def surprised(self, rule: str) -> bool:
        """Whether one of the rules of first-turn surprise holds now."""
        return self.opening and self.week <= 1 and rule in self.rules.surprise

    # Three players (PB5)

    @property
    def three_player(self) -> bool:
        """Whether the Americans and the British have a seat each."""
        return bool(self.options[THREE_PLAYER])

    @property
    def seats(self) -> tuple[str, ...]:
        return (US, BRITISH, GERMAN) if self.three_player else (ALLIED, GERMAN)

    def commands(self, side: str) -> tuple[str, ...]:
        split = side == ALLIED and self.three_player
        return (self.first, PARTNER[self.first]) if split else (side,)

    def chief(self, side: str) -> str:
        """PB5.2: whoever holds the leader card. With none, the American counts as the elder."""
        if side == GERMAN or not self.three_player:
            return side
        return self.game.charts.leaders[self.leaders[side]].nation if side in self.leaders else US

    def command_of(self, unit: NoRetreatUnit) -> str:
        if unit.side == GERMAN or not self.three_player:
            return unit.side
        return PARTNER[unit.nation] if unit.lent else unit.nation

    def hand_limit(self, side: str) -> int:
        shared = side == ALLIED and self.three_player
        return self.figure("shared hand limit") if shared else BaseState.hand_limit(self, side)

    def score(self) -> Mapping[str, int]:
        own = NATIONS[ALLIED] if self.three_player else ()
        return {self.advantage: self.total, **{c: self.allied_scores.get(c, 0) for c in own}}

    def credit(self, nation: str, points: int) -> Self:
        """PB5.11: change an Allied player's own score; the leader's, if no nation is concerned."""
        if not self.three_player:
            return self
        return self.plus_score(nation if nation in PARTNER else self.chief(ALLIED), points)

    def plus_score(self, nation: str, points: int) -> Self:
        """Change one Allied score, which may fall below zero."""
        scores = self.allied_scores.set(nation, self.allied_scores.get(nation, 0) + points)
        return self.replace(allied_scores=scores).log(
            "PB5.10", f"{nation} scores {points:+}", facts.score(nation, points)
        )

    def award(self, side: str, points: int, rule: str, cause: str, nation: str = "") -> Self:
        state = BaseState.award(self, side, points, rule, cause, nation)
        return state.credit(nation, points if side == ALLIED else -points)

    def victor(self, side: str, level: str) -> Result:
        """PB5.12: the better Allied score wins, and the leader card breaks a tie."""
        chief = self.chief(side)
        best = max(self.commands(side), key=lambda c: (self.allied_scores.get(c, 0), c == chief))
        return Result(self.seat_for(best), level)

    def flip_flop_price(self) -> int | None:
        if not self.rules.flip_flop:
            return None
        return 0 if self.three_player else BaseState.flip_flop_price(self)  # PB5.13

    # Balance (PB1), the campaign rules (PB2) and the scenarios (PB3, PB4)

    def objectives(self, side: str) -> Mapping[Hex, int]:
        """The objectives, and what else decides the game.

        Rome weighs more than its points while the advantage hangs on it (R7.1). Husky is also won
        where the road crosses Malta's air line (PB4.A).
        """
        if self.rules.victory != "husky":
            rome = self.board.hexes("rome") - self.off_limits if self.advantage == GERMAN else ()
            return self.worths() | dict.fromkeys(rome, _ROME_WEIGHT)
        covered = self.board.hexes("malta_air")
        beyond = self.board.crossings("road").leading_from(covered) - covered - self.off_limits
        return self.worths() | dict.fromkeys(beyond, 1)

    def capture(self, hex: Hex, unit: NoRetreatUnit) -> Self:
        state = BaseState.capture(self, hex, unit)
        if worth := self.worths().get(hex):
            state = state.credit(unit.nation, worth if unit.side == ALLIED else -worth)
        if state.rome_fell or not state.holds_rome(ALLIED):
            return state
        state = state.replace(rome_fell=state.turn)
        if not state._rome_fell_early():
            return state
        groups = [u for u in state.units.at(DUE) if u.counter.co_belligerent == "group"]
        due = state.turn + state.figure("co-belligerent delay")
        return state.update(*groups, due=due).log("PB1.B", f"the Italians will come on turn {due}")

    def _rome_fell_early(self) -> bool:
        early = 0 < self.rome_fell < self.figure("rome turn")
        return early and bool(self.options[EARLY_CO_BELLIGERENTS])

    def withdraws(self, unit: NoRetreatUnit) -> bool:
        stays = unit.counter.co_belligerent == "corps" and self._rome_fell_early()
        return BaseState.withdraws(self, unit) and not stays

    def improvement_cost(self, unit: NoRetreatUnit) -> int:
        eased = unit.side == GERMAN and self.options[GERMAN_IMPROVEMENT]
        return 1 if eased else BaseState.improvement_cost(self, unit)

    def air_cover(self) -> HexSet:
        cover = BaseState.air_cover(self)
        if self.corsica != ALLIED:
            return cover
        return cover | places.around(self.board.hexes("rome"), self.figure("corsica air range"))

    def free_deployments(self, side: str) -> int:
        staging = sum(depot.at == CORSICA for depot in self.depots) if side == ALLIED else 0
        return BaseState.free_deployments(self, side) + staging

    def alert(self, sheet: str) -> Self:
        return italians.place_italians(BaseState.alert(self, sheet), sheet)

    def declare_armistice(self) -> Self:
        state = BaseState.declare_armistice(self)
        if self.rules.campaign and self.invaded == CENTRAL:
            field = [u for u in self.units.on_map() if u.nation == ITALIAN]
            state = italians.offer_corps(state, field)
        return state

    def uses_roads(self, unit: NoRetreatUnit) -> bool:
        if not self.surprised(f"no-{unit.side}-roads"):
            return True
        return not (self.phase_kind is PhaseKind.MOVEMENT and self.side == unit.side)

    def may_rebuild(self) -> bool:
        return not self.opening

    def invadable(self) -> list[str]:
        return BaseState.invadable(self) if self.rules.landings else []

    def allied_sources(self) -> HexSet:
        sources = BaseState.allied_sources(self)
        return sources | self.edge("south_edge") if self.rules.south_edge_supply else sources

    def counts_shipping(self) -> bool:
        return self.rules.campaign and bool(self.options[ADVANCED])

    def last_week(self) -> int:
        return BaseState.last_week(self) + self.rules.end_run

    def finish(self, rule: str, result: Result) -> Self:
        return BaseState.finish(self.log(rule, self.game.caveat), rule, result)
