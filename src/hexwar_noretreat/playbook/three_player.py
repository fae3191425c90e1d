"""The decisions of the three-player game (PB5)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar.combat import column_shift
from hexwar.engine import Offer, Roll, Verb, verbs
from hexwar.values import FrozenMap
from hexwar_noretreat.base.combat.battle import Battle
from hexwar_noretreat.base.model.decisions import Order
from hexwar_noretreat.base.model.sides import ALLIED
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.special.cards import Deal, Grant, move_card
from hexwar_noretreat.base.special.leaders import appoint
from hexwar_noretreat.base.special.strategic import open_strategy
from hexwar_noretreat.playbook.state import PARTNER, NoRetreatState

GIVE = Verb("give", "word", label="Give card {}")
LEND = Verb("lend", "unit", label="Lend {} for this turn")
APPEAL = "appeal"
MARKERS = {"shock": "shocks", "target": "targets"}


def share(state: NoRetreatState, side: str, lot: tuple[Deal | Grant, ...]) -> NoRetreatState:
    """PB5.3: a side's lot of cards or markers, split evenly if two players share the side."""
    if side != ALLIED or not state.three_player:
        return state.push(*lot)
    if len(lot) % 2 or len(set(lot)) > 1:
        return state.push(Allot(state.chief(ALLIED), lot))
    return _dealt(state, lot, state.chief(ALLIED))


def _dealt(state: NoRetreatState, lot: tuple[Deal | Grant, ...], first: str) -> NoRetreatState:
    takers = (first, PARTNER[first])
    return state.push(*(evolve(item, command=takers[n % 2]) for n, item in enumerate(lot)))


@frozen
class Allot(Order[NoRetreatState]):
    rule, prompt = "PB5.3", "choose who gets the first, and so any odd, card or marker"
    labels = FrozenMap({"choose": "Deal to the {} player first"})
    lot: tuple[Deal | Grant, ...]

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        yield verbs.CHOOSE.among(state, PARTNER, lambda state, who: _dealt(state, self.lot, who))


@frozen
class Trade(Order[NoRetreatState]):
    """PB5.4: hand cards and markers over. All see it done (PB5.14), but not a card's face."""

    rule, prompt, secret = "PB5.4", "give your partner a card or a marker, or be done", True
    labels = FrozenMap(
        {
            "give shock": "Give a Shock! marker",
            "give target": "Give a target marker",
            "done": "Give nothing more",
        }
    )

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        held = [word for word, track in MARKERS.items() if getattr(state, track).get(self.command)]
        yield GIVE.among(state, [*map(str, state.hand(self.command)), *held], self._give)
        yield verbs.DONE.alone()

    def _give(self, state: NoRetreatState, what: str) -> NoRetreatState:
        giver, taker = self.command, PARTNER[self.command]
        if track := MARKERS.get(what):
            state = state.plus(track, giver, -1).plus(track, taker, 1)
            text = f"{giver} gives {taker} a {what} marker"
            return state.log("PB5.14", text, reveals=True).push(self)
        # Whoever knew one of the giver's cards can no longer tell in which hand it is.
        state = state.replace(shown=state.shown.difference(state.hand(giver)))
        state = move_card(state, int(what), taker).log("PB5.14", f"{giver} gives {taker} a card")
        seats = (state.seat_for(giver), state.seat_for(taker))
        return state.log(self.rule, f"it is card {what}", seen_by=seats, reveals=True).push(self)


@frozen
class Precedence(Order[NoRetreatState]):
    rule, prompt = "PB5.7", "choose who goes first in every phase of this turn"
    labels = FrozenMap({"choose": "The {} player goes first"})

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        yield verbs.CHOOSE.among(state, PARTNER, self._choose)

    def _choose(self, state: NoRetreatState, first: str) -> NoRetreatState:
        return state.replace(first=first).log(self.rule, f"{first} goes first")


def begin_strategic(state: NoRetreatState) -> BaseFields:
    """PB5.4: the leader's holder may play his events first, even in a turn when he goes second."""
    allies, holder = state.commands(ALLIED), state.chief(ALLIED)
    if holder != allies[0] and all(map(state.hand, allies)):
        return state.push(CardPrecedence(holder))
    return open_strategy(state, allies)


@frozen
class CardPrecedence(Order[BaseFields]):
    rule, prompt = "PB5.4", "choose who plays events first"
    labels = FrozenMap({"choose": "The {} player plays events first"})

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        yield verbs.CHOOSE.among(
            state, state.commands(ALLIED), lambda s, who: open_strategy(s, (who, PARTNER[who]))
        )


@frozen
class Lend(Order[NoRetreatState]):
    rule, prompt = "PB5.8", "lend your partner a unit for this turn, or be done"
    labels = FrozenMap({"done": "Lend no more units"})

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        if sum(unit.lent for unit in state.units) < state.figure("lent units"):
            own = [unit for unit in state.troops(self.command) if not unit.lent]
            yield LEND.units(state, own, self._lend)
        yield verbs.DONE.alone()

    def _lend(self, state: NoRetreatState, unit: NoRetreatUnit) -> NoRetreatState:
        text = f"{self.command} lends {unit.id}"
        return state.update(unit, lent=True).log(self.rule, text).push(self)


@column_shift("PB5.8", "lent units attack")
def loan_shift(battle: Battle) -> int:
    """Beside the other nation's units they have the coalition shift already."""
    attackers = battle.attackers
    return -(any(unit.lent for unit in attackers) and len({u.nation for u in attackers}) == 1)


def begin_appeal(state: NoRetreatState) -> NoRetreatState:
    """PB5.9: in a sudden-death turn, the player without the leader may appeal if he trails."""
    if not (state.three_player and state.month.german_win and ALLIED in state.leaders):
        return state
    holder, scores = state.chief(ALLIED), state.allied_scores
    trailing = scores.get(PARTNER[holder], 0) < scores.get(holder, 0)
    return state.push(Appeal(PARTNER[holder])) if trailing else state


@frozen
class Appeal(Order[NoRetreatState]):
    rule, prompt = "PB5.9", "appeal to SHAEF, or pass"
    labels = FrozenMap({"choose": "Appeal to SHAEF"})

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        yield verbs.CHOOSE.among(state, [APPEAL], lambda s, _: s.push(Ruling(self.command)))
        yield verbs.PASS.alone()


@frozen
class Ruling(Roll[NoRetreatState]):
    rule, prompt = "PB5.9", "roll for the appeal"
    appellant: str

    def rolled(self, state: NoRetreatState, roll: int) -> NoRetreatState:
        leader = state.game.charts.leaders[state.leaders[ALLIED]]
        if roll > leader.replacements:
            return appoint(state, ALLIED, state.game.charts.heirs.get(leader.id, ""), self.rule)
        if roll == leader.replacements:
            state = state.replace(absent=state.absent | {ALLIED})
            return state.log(self.rule, f"{leader.id} leaves the front")
        return state.plus_score(self.appellant, -state.figure("failed appeal"))
