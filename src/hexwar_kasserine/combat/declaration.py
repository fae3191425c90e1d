"""The combat declaration phase (9.1)."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import evolve, frozen

from hexwar.combat import Odds
from hexwar.engine import Action, Decision, Offer, Role
from hexwar.engine.verbs import ATTACK, CHOOSE
from hexwar.grid import Hex
from hexwar.pieces import ids
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.series.declared import DeclareAttacks, DeclaredAttack
from hexwar.values import FrozenMap
from hexwar_kasserine.combat import eligibility
from hexwar_kasserine.model.charts import ANTITANK
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import KasserineUnit, Nation
from hexwar_kasserine.movement import zones


def begin_declaration(state: KasserineFields) -> KasserineFields:
    """Begin a side's combat declaration phase."""
    return state.replace(attacks=()).push(Declaring(), Then(_close_declarations))


def _required(state: KasserineFields) -> Iterable[tuple[DeclaredAttack, Hex]]:
    """Each attack, with each hex that it obliges its side to attack and nobody does yet (9.1.7)."""
    for attack in state.attacks:
        obliging = () if attack.table == ANTITANK else attack.attackers  # 16.1.5
        for unit in state.units.each(obliging):
            enemies = state.occupied(state.enemy(unit.side))
            for hex in enemies & state.board.grid.neighbours(unit.place):
                threat = not state.attack_on(hex) and zones.threatens(state, hex, unit.place)
                if threat and not eligibility.out_of_reach(state, unit, hex):
                    yield attack, hex


def _lapse(
    state: KasserineFields, hopeless: Callable[[KasserineFields, Hex], bool]
) -> KasserineFields:
    """Take back each attack that requires a `hopeless` one. Its units are free again."""
    for attack, hex in _required(state):
        if hopeless(state, hex):
            text = f"{attack} lapses, since {hex} is not attacked"
            return _lapse(state.without_attack(attack).log("9.1.7", text), hopeless)
    return state


def _unattacked(hexes: Iterable[Hex]) -> Refusal | None:
    hex = next(iter(hexes), None)
    text = f"{hex} has its zone on an attacker, and must be attacked too"
    return Refusal("9.1.7", text) if hex else None


@frozen
class Declaring(DeclareAttacks[KasserineFields]):
    """A second `attack HEX` adds a defending hex to the attack in hand (9.1.8)."""

    rule = "9.1.1"

    def cannot_attack(self, state: KasserineFields, unit: Any, hex: Hex) -> Refusal | None:
        return eligibility.cannot_attack(state, unit, hex)

    def incomplete(self, state: KasserineFields, draft: DeclaredAttack) -> Refusal | None:
        refusals = (self.objection(state, evolve(draft, table=t)) for t in eligibility.KINDS)
        first = next(refusals)
        return first if first and all(refusals) else None

    def objection(self, state: KasserineFields, attack: DeclaredAttack) -> Refusal | None:
        """Why an attack may not be declared on its table, or leaves a required one impossible."""
        if refusal := eligibility.forbidden(state, attack, state.side):
            return refusal
        after = state.replace(attacks=(*state.attacks, attack))
        return _unattacked(hex for _, hex in _required(after) if self._impossible(after, hex))

    def unfinished(self, state: KasserineFields) -> Refusal | None:
        return _unattacked(hex for _, hex in _required(state) if not self._impossible(state, hex))

    def declare(self, state: KasserineFields, attack: DeclaredAttack) -> KasserineFields:
        return state.push(ChooseTable(attack, evolve(self, draft=None)))

    def give_up(self, state: KasserineFields) -> KasserineFields:
        return _lapse(state, self._impossible).push(self)

    def further_offers(self, state: KasserineFields) -> Iterable[Offer]:
        if (draft := self.draft) is None:
            return

        def widen(state: KasserineFields, hex: Hex) -> KasserineFields:
            return state.push(evolve(self, draft=evolve(draft, hexes=(*draft.hexes, hex))))

        near = state.board.grid.within(draft.hexes[0], 2) - draft.hexes
        hexes = near & state.occupied(state.enemy(state.side))
        yield ATTACK.among(state, hexes, widen, unless=self._apart)

    def _apart(self, state: KasserineFields, hex: Hex) -> Refusal | None:
        assert self.draft
        if refusal := self.closed(state, hex):
            return refusal
        able = set(ids(self.able(state, hex)))
        for other in self.draft.hexes:
            able &= set(ids(self.able(state, other)))
        if able and able.issuperset(self.draft.attackers):
            return None
        return Refusal("9.1.8", "every attacker must be able to attack every defending hex")

    def _impossible(self, state: KasserineFields, hex: Hex) -> bool:
        """Whether a hex was given up, or no party of the free units could attack it."""
        return hex in self.dropped or all(
            eligibility.forbidden(state, DeclaredAttack((hex,), party, table), state.side)
            for party in _parties(state, hex, self.able(state, hex))
            for table in eligibility.KINDS
        )


def _parties(
    state: KasserineFields, hex: Hex, free: Sequence[KasserineUnit]
) -> Iterable[tuple[str, ...]]:
    """The parties worth trying: for each table, the strongest that it admits."""
    for party in (
        free,
        [unit for unit in free if unit.counter.nation is not Nation.FRENCH],  # 16.5.2
        [unit for unit in free if unit.deployed and unit.counter.antitank],  # 16.1.5
    ):
        battle = eligibility.at_best(state, DeclaredAttack((hex,), ids(party)), state.side)
        if battle.attackers:
            yield ids(battle.attackers)  # 3.5.3


@frozen
class ChooseTable(Decision[KasserineFields]):
    """The attacker names the table as it declares."""

    rule = "12.4.3"
    prompt = "choose the attack's table"
    role = Role.COMBAT
    labels = FrozenMap(
        {
            "choose assault": "Make it an assault",
            "choose mobile": "Make it a mobile attack",
            "choose anti-tank": "Make it anti-tank fire",
        }
    )

    attack: DeclaredAttack
    declaring: Declaring

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        yield CHOOSE.among(state, eligibility.KINDS, self._choose, unless=self._objection)

    def in_hand(self, state: KasserineFields) -> Iterable[str]:
        return (*self.attack.attackers, *self.attack.hexes)

    def quote_odds(self, state: KasserineFields, action: Action) -> Odds | None:
        return state.declared_odds(evolve(self.attack, table=action.target))

    def _objection(self, state: KasserineFields, table: str) -> Refusal | None:
        return self.declaring.objection(state, evolve(self.attack, table=table))

    def _choose(self, state: KasserineFields, table: str) -> KasserineFields:
        return DeclareAttacks.declare(self.declaring, state, evolve(self.attack, table=table))


def _close_declarations(state: KasserineFields) -> KasserineFields:
    """The attacks that stand stop all building, and lay claim to any supply that they need."""
    state = _lapse(state, lambda state, hex: True)
    needy = [a for a in state.attacks if eligibility.needed_relief(state, a, state.side)]
    state = state.replace(pledged=tuple(id for attack in needy for id in attack.attackers))
    for hex, builder in state.works.items():
        if state.attack_on(hex):
            state = state.stop_work(builder)  # 14.4.2
    return state
