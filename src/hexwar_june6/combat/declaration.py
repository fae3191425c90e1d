"""Declaring an attack: in an activation, or straight after another (12.2, 13.53, 13.63, 14.2)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar import procedures
from hexwar.engine import Decision, Offer, Role, verbs
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.combat.eligibility import cannot_attack, needs_engineers
from hexwar_june6.model.markers import LANDING, Attack, Occasion
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import GERMAN, June6Unit
from hexwar_june6.movement import routes
from hexwar_june6.movement.engineering import CallEngineers, ferry_refusal
from hexwar_june6.movement.zones import defended

_REGULAR = Attack(hex="")


def _activation_refusal(state: June6Fields, unit: June6Unit, hex: Hex) -> Refusal | None:
    """What a unit has done in its activation that keeps it out of an attack."""
    activation, board, enemy = state.activation, state.board, state.enemy(unit.side)
    began = activation.origins.get(unit.id, unit.place)
    if unit.id in activation.finished or unit.id in activation.strategic:
        return Refusal("7.3", f"{unit.id} has attacked, recovered or moved strategically")
    if not activation.efficient:
        if unit.id in activation.origins:
            return Refusal("12.22", "at reduced efficiency, a unit that has moved cannot attack")
        if not unit.isolated and unit.hex not in state.zoc(enemy):  # 22.24
            return Refusal("7.4", "at reduced efficiency, a unit attacks only from an enemy zone")
    if unit.disorder and began not in defended(state, enemy).adjacent():
        return Refusal("13.12", "a disordered unit attacks only if it began beside the enemy")
    if activation.formation == LANDING:
        shore = routes.gates(state, unit.replace(box=began)) if began in board.boxes else ()
        if unit.hex not in shore:
            return Refusal("PB1.92", "in the landing, attacks are made from the beach")
    crosses = (unit.place, hex) in state.rivers.unbridged
    if crosses and began not in board.major_banks:
        return Refusal("20.32", f"{unit.id} did not begin its activation beside the river")
    return ferry_refusal(state, unit) if needs_engineers(state, unit, hex) else None


def joining_refusal(state: June6Fields, unit: June6Unit, attack: Attack) -> Refusal | None:
    """Why a unit may not join an attack that is being declared."""
    refusal = cannot_attack(state, unit, attack)
    if refusal or attack.occasion is not Occasion.REGULAR:
        return refusal
    return _activation_refusal(state, unit, attack.hex)


@frozen
class FollowUp(Decision[June6Fields]):
    """Units that have broken through, or have routed their attackers, may each attack once."""

    rule = "13.53"
    prompt = "attack again, or pass"
    role = Role.COMBAT

    side: str
    units: tuple[str, ...]
    occasion: Occasion
    depth: int

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        yield attack_offer(state, self.side, self.units, then=self)
        yield verbs.PASS.alone()


def attack_offer(
    state: June6Fields, side: str, units: tuple[str, ...], then: FollowUp | None = None
) -> Offer:
    """Offer every hex that one of some units could attack, but for those already named."""
    force, grid = state.units.each(units), state.board.grid
    hexes = grid.set([unit.hex for unit in force]).adjacent() & defended(state, state.enemy(side))
    template = Attack(hex="", occasion=then.occasion, depth=then.depth) if then else _REGULAR

    def refusal(state: June6Fields, hex: Hex) -> Refusal | None:
        if then is None and any(attack.hex == hex for attack in state.activation.declared):
            return Refusal("12.23", f"{hex} is being attacked already")
        attack, beside = template.replace(hex=hex), grid.neighbours(hex)
        reasons = (joining_refusal(state, unit, attack) for unit in force if unit.hex in beside)
        first = next(reasons)
        return first if first and all(reasons) else None

    return verbs.ATTACK.among(
        state,
        hexes,
        lambda state, hex: state.push(Muster(template.replace(hex=hex), side, units, then)),
        unless=refusal,
        why_not=lambda _, hex: Refusal("12.21", f"no active unit is beside an enemy in {hex}"),
    )


@frozen
class Muster(procedures.Muster[June6Fields, Attack]):
    """Build an attack from a `pool` of units. One that is not regular is fought at once."""

    rule = "12.23"
    prompt = "add a unit to the attack"

    side: str
    pool: tuple[str, ...]
    then: FollowUp | None = None

    def candidates(self, state: June6Fields) -> list[June6Unit]:
        return state.units.each(self.pool)

    def cannot_join(self, state: June6Fields, unit: June6Unit) -> Refusal | None:
        return joining_refusal(state, unit, self.attack)

    def no_candidate(self, state: June6Fields, unit: June6Unit) -> Refusal:
        return Refusal("12.21", f"{unit.id} has no part in this attack")

    def join(self, state: June6Fields, unit: June6Unit) -> June6Fields:
        state = super().join(state.update(unit, acted=True), unit)
        if needs_engineers(state, unit, self.attack.hex):
            return state.push(CallEngineers.to_ferry(state, unit))
        return state

    def proceed(self, state: June6Fields) -> June6Fields:
        # A combat's results lead back to this module.
        from hexwar_june6.combat.resolution import engage

        attack, activation = self.attack, state.activation
        state = state.log(self.rule, f"{', '.join(attack.attackers)} attack {attack.hex}")
        if attack.occasion is Occasion.REGULAR:
            finished = activation.finished.union(attack.attackers)
            return state.note(declared=(*activation.declared, attack), finished=finished)
        if self.then and (rest := tuple(id for id in self.pool if id not in attack.attackers)):
            state = state.push(evolve(self.then, units=rest))
        return engage(state, attack)


@frozen
class Counterattack(Decision[June6Fields]):
    """The Germans may strike the first unit to advance. Those who `retreated` must then join."""

    rule = "14.12"
    prompt = "counterattack at once, or pass"
    role = Role.COMBAT
    labels = FrozenMap({"attack": "Counterattack {}", "pass": "Do not counterattack"})
    side = GERMAN

    hex: Hex
    retreated: tuple[str, ...]
    depth: int

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        attack = Attack(hex=self.hex, occasion=Occasion.COUNTERATTACK, depth=self.depth)
        threatened = [declared.hex for declared in state.activation.declared]
        able = tuple(
            unit.id
            for hex in state.board.grid.neighbours(self.hex)
            for unit in state.units.at(hex)
            if unit.side == GERMAN and not cannot_attack(state, unit, attack)
            if unit.id in self.retreated or hex not in threatened  # 14.23
        )
        bound = attack.replace(attackers=tuple(id for id in able if id in self.retreated))

        def declare(state: June6Fields, hex: Hex) -> June6Fields:
            return state.update(*bound.attackers, acted=True).push(Muster(bound, GERMAN, able))

        yield verbs.ATTACK.among(state, [self.hex] if able else [], declare)
        yield verbs.PASS.alone()
