"""Which hex to attack next, and with what."""

from hexwar.analysis.combat_walk import end_of_phase, halted
from hexwar.bots.greedy.evaluation import Evaluation, odds_of
from hexwar.combat import Odds
from hexwar.engine import Action
from hexwar.engine.verbs import ADD, DONE
from hexwar.errors import HexwarError
from hexwar.values import cached_property


class Proposal:
    """An attack on a `hex` by every unit that can join it.

    Its `ratio` is the odds before support, as a number; even, if the game does not give them.
    Most proposals are only ranked, so the rest is worked out on demand.
    """

    def __init__(self, evaluation: Evaluation, attack: Action) -> None:
        self._evaluation, self._attack, self.hex = evaluation, attack, attack.target
        self._party, self._odds = self._gathered(self._able())
        self.ratio = float(self._odds.ratio.value) if self._odds else 1.0

    @property
    def wants_support(self) -> bool:
        """Whether the table has a better column."""
        _, odds = self._needed
        return not odds or self.ratio < odds.table.ladder.ratios[-1].value

    @property
    def script(self) -> list[Action]:
        """The actions that make the attack, without the units that are more use elsewhere."""
        party, odds = self._needed
        if odds:
            try:
                script = self._evaluation.state.attack_script(self.hex, party)
            except HexwarError:
                script = []  # The odds may yet be made up with support.
            if script[:1] == [self._attack]:
                return script
        return [self._attack, *map(ADD, party), *[DONE()] * bool(party)]

    def _able(self) -> list[str]:
        """The units that could be the first to join, strongest first."""
        state, might = self._evaluation.state, self._evaluation.might
        aimed = state.apply(self._attack, until=halted)
        actions = () if end_of_phase(aimed) else aimed.actions()
        able = [action.target for action in actions if action.verb == ADD]
        return sorted(able, key=lambda id: -might(state.unit(id)).attack)

    def _gathered(self, able: list[str]) -> tuple[list[str], Odds | None]:
        """As many of some units as may attack together, and their odds."""
        if able and (odds := self._odds_of(able)):
            return able, odds
        party: list[str] = []
        odds = None
        for id in able:
            if joined := self._odds_of([*party, id]):
                party, odds = [*party, id], joined
        return party or able, odds

    @cached_property
    def _needed(self) -> tuple[list[str], Odds | None]:
        """The party and its odds, less the units that add nothing and face another enemy."""
        evaluation, party, odds = self._evaluation, self._party, self._odds
        wanted_elsewhere = (evaluation.enemy_hexes - [self.hex]).adjacent()
        for id in party[:0:-1]:
            if odds and evaluation.state.unit(id).place in wanted_elsewhere:
                others = [other for other in party if other != id]
                fewer = self._odds_of(others)
                if fewer and (fewer.ratio, fewer.drm) == (odds.ratio, odds.drm):
                    party, odds = others, fewer
        return party, odds

    def _odds_of(self, party: list[str]) -> Odds | None:
        return odds_of(self._evaluation.state, self.hex, party)
