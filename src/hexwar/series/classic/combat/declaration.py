"""The steps of a combat phase up to the roll: choosing hexes, and units to attack them."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from attrs import evolve, field, frozen

from hexwar.combat import Odds
from hexwar.engine import Action, Offer, PhaseKind
from hexwar.engine.verbs import ADD, ATTACK, DONE
from hexwar.grid import Hex
from hexwar.pieces import ids
from hexwar.procedures import Attack, ChooseTarget, Muster, Then, per_position
from hexwar.rules import Refusal
from hexwar.series.classic import control
from hexwar.series.classic.combat.battle import ClassicBattle
from hexwar.series.classic.combat.eligibility import Front, cannot_attack
from hexwar.series.classic.combat.results import Fight
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.units import ClassicUnit
from hexwar.values import FrozenMap


def begin_combat(state: Fields) -> Fields:
    """Begin a side's combat phase."""
    return control.settle(state).push(
        ChooseHex(rule=state.settings.combat.cite()), Then(_clear_fought)
    )


def _clear_fought(state: Fields) -> Fields:
    return state.unmark("fought")


@per_position
def front(state: Fields, side: str) -> Front:
    """Return a side's possible attacks, which stay the same while an attack is built."""
    return Front(state, side)


def targets(
    state: Fields, hex: Hex, units: Sequence[ClassicUnit], also: Sequence[Hex]
) -> list[Hex]:
    """Return the hexes that some units name, and any that compulsory combat adds to them.

    Raises `IllegalAction` if one of the units may not attack one of the hexes.
    """
    combat = state.settings.combat
    hexes = list(dict.fromkeys(map(state.board.resolve, (hex, *also))))
    if not units:
        raise Refusal(combat.cite(), "the attack has no attacker").error()
    if len(hexes) > 1 and not combat.several_hexes:
        raise Refusal(combat.cite("several_hexes"), "an attack is on one hex").error()
    if combat.compulsory and _may_declare(state, units[0].side):
        hexes += front(state, state.side).left_out_hexes(hexes, ids(units))
    for refusal in (cannot_attack(state, unit, each) for each in hexes for unit in units):
        if refusal:
            raise refusal.error()
    return hexes


def declaration(
    state: Fields, hex: Hex, units: Sequence[ClassicUnit], also: Sequence[Hex]
) -> list[Action]:
    """Return the actions that declare an attack. Raises `IllegalAction` if play would refuse it."""
    hexes, side = targets(state, hex, units, also), units[0].side
    if _may_declare(state, side) and (refusal := front(state, side).incomplete(hexes, ids(units))):
        raise refusal.error()
    return [*map(ATTACK, hexes), *map(ADD, ids(units)), DONE()]


def _may_declare(state: Fields, side: str) -> bool:
    return side == state.side and state.phase_kind is PhaseKind.COMBAT


@frozen(slots=False)
class ClassicAttack(Attack):
    """An attack, with the `others` of its hexes."""

    others: tuple[Hex, ...] = ()

    @property
    def hexes(self) -> tuple[Hex, ...]:
        """Every hex that is attacked."""
        return (self.hex, *self.others)


@frozen
class ChooseHex(ChooseTarget[Fields]):
    """Choose the next hex to attack."""

    rule: str = field(kw_only=True)  # type: ignore[misc]

    def targets(self, state: Fields) -> Iterable[Hex]:
        return front(state, state.side).able

    def closed(self, state: Fields, hex: Hex) -> Refusal | None:
        return front(state, state.side).hopeless([hex], ())

    def no_target(self, state: Fields, place: str) -> Refusal | None:
        near = (unit for hex in state.board.neighbours(place) for unit in state.units.at(hex))
        friend = next((unit for unit in near if unit.side == state.side), None)
        refusal = friend and cannot_attack(state, friend, place)
        return refusal or Refusal(self.rule, f"{place} holds no enemy that a unit can attack")

    def begin(self, state: Fields, hex: Hex) -> Fields:
        return state.push(BuildAttack(ClassicAttack(hex), rule=self.rule), self)

    def unfinished(self, state: Fields) -> Refusal | None:
        attacks = front(state, state.side)
        for hex in attacks.bound_hexes:
            if not attacks.hopeless([hex], ()):
                rule = state.settings.combat.cite("compulsory")
                return Refusal(rule, f"{hex} has yet to be attacked")
        return None


@frozen
class BuildAttack(Muster[Fields, ClassicAttack]):
    """`add UNIT`, and `attack HEX` for a further hex; then `done`."""

    rule: str = field(kw_only=True)  # type: ignore[misc]
    labels: ClassVar[FrozenMap[str, str]] = Muster.labels.set("attack", "Attack {} too")

    def candidates(self, state: Fields) -> Iterable[ClassicUnit]:
        return state.units.each(front(state, state.side).able_for(self.attack.hexes))

    def cannot_join(self, state: Fields, unit: ClassicUnit) -> Refusal | None:
        if not (state.settings.combat.compulsory or state.game.forbids_attacks):
            return None
        return front(state, state.side).hopeless(self.attack.hexes, self.joined(unit).attackers)

    def no_candidate(self, state: Fields, unit: ClassicUnit) -> Refusal | None:
        refusals = (cannot_attack(state, unit, hex) for hex in self.attack.hexes)
        return next(filter(None, refusals), None) or super().no_candidate(state, unit)

    def incomplete(self, state: Fields) -> Refusal | None:
        return front(state, state.side).incomplete(self.attack.hexes, self.attack.attackers)

    def may_give_up(self, state: Fields, *, can_add: bool) -> bool:
        return False  # No hex or unit is offered that would make the attack hopeless.

    def further_offers(self, state: Fields) -> Iterable[Offer]:
        hexes = self._further_hexes(state) if state.settings.combat.several_hexes else ()
        yield ATTACK.among(
            state, hexes, self._add_hex, unless=self._cannot_add_hex, why_not=self._no_further_hex
        )

    def _further_hexes(self, state: Fields) -> list[Hex]:
        able, attack = front(state, state.side).able, self.attack
        shared = set(attack.attackers or able[attack.hex])
        return [h for h in able if h not in attack.hexes and not shared.isdisjoint(able[h])]

    def _add_hex(self, state: Fields, hex: Hex) -> Fields:
        attack = self.attack.replace(others=(*self.attack.others, hex))
        return state.push(evolve(self, attack=attack))

    def _cannot_add_hex(self, state: Fields, hex: Hex) -> Refusal | None:
        attacks, party = front(state, state.side), self.attack.attackers
        if missing := [id for id in party if id not in attacks.able[hex]]:
            return cannot_attack(state, state.unit(missing[0]), hex)
        return attacks.hopeless((*self.attack.hexes, hex), party)

    def _no_further_hex(self, state: Fields, place: str) -> Refusal:
        combat = state.settings.combat
        reason = f"{place} is no further hex that all these units can attack"
        return Refusal(
            combat.cite("several_hexes"),
            reason if combat.several_hexes else "an attack is on one hex",
        )

    def proceed(self, state: Fields) -> Fields:
        return Fight(self.attack.hexes, self.attack.attackers, rule=self.rule).if_needed(state)

    def in_hand(self, state: Fields) -> Iterable[str]:
        return (*self.attack.attackers, *self.attack.hexes)

    def quote_odds(self, state: Fields, action: Action) -> Odds | None:
        if action.verb != ATTACK:
            return super().quote_odds(state, action)
        wider = self.attack.replace(others=(*self.attack.others, action.target))
        return self.odds_of(state, wider) if wider.attackers else None

    def odds_of(self, state: Fields, attack: ClassicAttack) -> Odds:
        return ClassicBattle(state, attack.hexes, state.party(attack.attackers)).odds()
