"""Which hex to attack next, and with what."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwar.analysis.combat_walk import end_of_phase, halted
from hexwar.bots.greedy.evaluation import Evaluation, odds_of
from hexwar.combat import Odds
from hexwar.engine import Action
from hexwar.engine.verbs import ADD, DONE
from hexwar.errors import HexwarError
from hexwar.grid import Hex


class Proposal(NamedTuple):
    """An attack's script and, if the game gives them, its odds before support."""

    script: Sequence[Action]
    odds: Odds | None

    @property
    def hex(self) -> Hex:
        """The hex attacked."""
        return self.script[0].target

    @property
    def ratio(self) -> float:
        """The odds as a number; even, if they are not known."""
        return float(self.odds.ratio.value) if self.odds else 1.0

    @property
    def wants_support(self) -> bool:
        """Whether the table has a better column."""
        return not self.odds or self.ratio < self.odds.table.ladder.ratios[-1].value


def propose(evaluation: Evaluation, attack: Action) -> Proposal:
    """The attack with every unit that can join it, but for those who are more use elsewhere."""
    state, hex = evaluation.state, attack.target
    aimed = state.apply(attack, until=halted)
    if aimed.result or end_of_phase(aimed):
        return Proposal([attack], None)
    able = [action.target for action in aimed.actions() if action.verb == ADD]
    party, odds = _party(evaluation, hex, able)
    if odds:
        try:
            script = state.attack_script(hex, party)
        except HexwarError:
            script = []  # The odds may yet be made up with support.
        if script[:1] == [attack]:
            return Proposal(script, odds)
    return Proposal([attack, *map(ADD, party), *[DONE()] * bool(party)], odds)


def _party(evaluation: Evaluation, hex: Hex, able: list[str]) -> tuple[list[str], Odds | None]:
    state = evaluation.state
    able.sort(key=lambda id: -evaluation.might(state.unit(id)).attack)
    party, odds = able, odds_of(state, hex, able) if able else None
    if not odds:
        party = []
        for id in able:
            if joined := odds_of(state, hex, [*party, id]):
                party, odds = [*party, id], joined
    if not odds:
        return able, None
    wanted_elsewhere = (evaluation.enemy_hexes - [hex]).adjacent()
    for id in party[:0:-1]:
        if state.unit(id).place in wanted_elsewhere:
            others = [other for other in party if other != id]
            fewer = odds_of(state, hex, others)
            if fewer and (fewer.ratio, fewer.drm) == (odds.ratio, odds.drm):
                party, odds = others, fewer
    return party, odds
