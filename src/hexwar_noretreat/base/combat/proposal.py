"""Building an attack: its units, a Shock! marker and the cards (R14.1, R14.5, R14.6.2)."""

from collections.abc import Iterable
from typing import Self

from attrs import evolve, frozen

from hexwar import procedures
from hexwar.combat import Odds
from hexwar.engine import Action, Offer, Role, verbs
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_noretreat.base.combat.battle import Battle
from hexwar_noretreat.base.combat.eligibility import cannot_join
from hexwar_noretreat.base.combat.results import engage
from hexwar_noretreat.base.model.attack import SHOCK, Attack
from hexwar_noretreat.base.model.card_events import event_of
from hexwar_noretreat.base.model.charts import Effect
from hexwar_noretreat.base.model.decisions import ByCommand, Order
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.special.events import play, playable


@frozen
class Muster(ByCommand[BaseFields], procedures.Muster[BaseFields, Attack]):
    """A command adds units to an attack. Against a counterblow, `others` may then add theirs.

    The first may also leave a counterblow to the next. If he passes too, it comes back to the one
    who is `obliged` to answer it (PB5.8).
    """

    rule, prompt = "R14.1", "add an attacker"
    labels = FrozenMap({"support": "Spend a Shock! marker", "pass": "Leave it to your partner"})
    command: str
    others: tuple[str, ...] = ()
    obliged: str = ""

    def cannot_join(self, state: BaseFields, unit: NoRetreatUnit) -> Refusal | None:
        return cannot_join(state, unit, self.command, self.attack.hex)

    def join(self, state: BaseFields, unit: NoRetreatUnit) -> BaseFields:
        return super().join(state.update(unit, fought=True, moved=True), unit)

    def further_offers(self, state: BaseFields) -> Iterable[Offer]:
        if state.shocks.get(self.command) and not (self.attack.shock or self.attack.counterblow):
            yield verbs.SUPPORT.among(state, [SHOCK], self._shock)

    def may_give_up(self, state: BaseFields, *, can_add: bool) -> bool:
        return bool(self.others or self.obliged)

    def give_up(self, state: BaseFields) -> BaseFields:
        if self.others:
            return state.push(Muster(self.attack, self.others[0], obliged=self.command))
        return state.push(Muster(self.attack, self.obliged))

    def proceed(self, state: BaseFields) -> BaseFields:
        if self.others:
            return state.push(Muster(self.attack, self.others[0], self.others[1:]))
        state = engage(state, self.attack).replace(attacked=state.attacked | {self.attack.hex})
        sides = (state.side, state.enemy(state.side))
        return state.push(*(Then(_offer_card, state.engaged(side)) for side in sides))

    def odds_of(self, state: BaseFields, attack: Attack) -> Odds:
        return Battle(state, attack).odds()

    def quote_odds(self, state: BaseFields, action: Action) -> Odds | None:
        muster = self._shocked() if action.verb == verbs.SUPPORT else self
        return procedures.Muster.quote_odds(muster, state, action)

    def _shock(self, state: BaseFields, _: str) -> BaseFields:
        return state.plus("shocks", self.command, -1).push(self._shocked())

    def _shocked(self) -> Self:
        return evolve(self, attack=self.attack.replace(shock=True))


def _offer_card(state: BaseFields, commands: tuple[str, ...]) -> BaseFields:
    """R14.5: a side's commands are asked in turn, until one plays the side's one card."""
    able = tuple(filter(state.hand, commands))
    return state.push(CombatCard(able[0], able[1:])) if able else state


@frozen
class CombatCard(Order[BaseFields]):
    rule, prompt, secret = "R14.5", "play a card for a shift, or pass", True
    role = Role.COMBAT
    labels = FrozenMap({"pass": "Play no card"})
    others: tuple[str, ...] = ()

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        yield playable(state, self.command, {Effect.SHIFT}, lambda s, c: play(s, self.command, c))
        yield verbs.PASS.alone(lambda state: _offer_card(state, self.others))

    def quote_odds(self, state: BaseFields, action: Action) -> Odds | None:
        """The odds if the card is not cancelled."""
        assert state.attack
        amount = event_of(state, self.command, action.target).amount if action.target else 0
        return Battle(state, state.attack.shifted(self.command, amount)).odds()
