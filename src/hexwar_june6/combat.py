"""Fighting an attack: support, the secret modes, and the roll (12.4, 12.5)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from attrs import evolve, frozen

from hexwar.combat import D10_FROM_ZERO
from hexwar.engine import Automatic, Chance, Decision, Offer, Roll, verbs
from hexwar.rules import Refusal
from hexwar_june6.battle import Battle
from hexwar_june6.eligibility import cannot_attack
from hexwar_june6.markers import AIR, NAVAL, Attack, Occasion
from hexwar_june6.results import apply_result
from hexwar_june6.support import Supporters, fires_once
from hexwar_june6.tables import ATTACK_MODES, DEFENSE_MODES, Mode
from hexwar_june6.units import ALLIED, ENEMY
from hexwar_june6.zones import defended

if TYPE_CHECKING:
    from hexwar_june6.state import June6State

_ROUNDS_UP_FROM = 5


@frozen
class Engage(Automatic["June6State"]):
    """Begin a combat with those of its attackers that are still able, if the enemy is there."""

    attack: Attack

    def run(self, state: June6State) -> June6State:
        attack = self.attack
        able = [
            u for u in state.units.each(attack.attackers) if not cannot_attack(state, u, attack)
        ]
        if not able or attack.hex not in defended(state, ENEMY[able[0].side]):
            return state.log("12.21", f"the attack on {attack.hex} lapses")
        state = state.update(*state.units.at(attack.hex), acted=True)  # 6.13
        if attack.occasion is Occasion.REGULAR:
            state = state.replace(attacked=state.attacked | {able[0].command})
        return state.push(
            Support(attack.replace(attackers=tuple(u.id for u in able)), able[0].side)
        )


@frozen
class Support(Decision["June6State"]):
    """A side commits artillery and markers; the attacker first."""

    rule: ClassVar[str] = "16.31"
    prompt: ClassVar[str] = "commit support"

    attack: Attack
    side: str

    def offers(self, state: June6State) -> Iterable[Offer]:
        help = Supporters(Battle(state, self.attack), self.side)

        def refusal(state: June6State, name: str) -> Refusal | None:
            return help.refusal(name)

        def commit(state: June6State, name: str) -> June6State:
            if name not in (AIR, NAVAL):
                return state.push(Allot(self.attack, self.side, name))
            state, battle = help.give(state, name, 1)
            return state.push(evolve(self, attack=battle.attack))

        yield verbs.SUPPORT.among(state, help.candidates(), commit, unless=refusal, why_not=refusal)
        after = evolve(self, side=ENEMY[self.side]) if help.attacking else AttackMode(self.attack)
        yield verbs.DONE.alone(lambda state: state.push(after))


@frozen
class Allot(Decision["June6State"]):
    """A unit's artillery points can be divided among the combats of an activation."""

    rule: ClassVar[str] = "16.21"
    prompt: ClassVar[str] = "choose how many artillery points to give"

    attack: Attack
    side: str
    unit: str

    def offers(self, state: June6State) -> Iterable[Offer]:
        help, unit = Supporters(Battle(state, self.attack), self.side), state.unit(self.unit)
        most = help.points(unit)
        least = most if fires_once(unit) and not help.attacking else 1

        def give(state: June6State, points: str) -> June6State:
            state, battle = help.give(state, self.unit, int(points))
            return state.push(Support(battle.attack, self.side))

        yield verbs.CHOOSE.among(state, map(str, range(least, most + 1)), give)


def mode_refusal(battle: Battle, mode: str) -> Refusal | None:
    """Why a scenario forbids a mode (PB6.101, PB6.102)."""
    state = battle.state
    if mode == Mode.PROBE and battle.attack.occasion is Occasion.REGULAR:
        activation = state.activation
        if activation.drawn and activation.formation in state.rules.must_attack:
            return Refusal("PB6.101", "the SS panzer divisions always assault")
    if mode == Mode.RETREAT and state.rules.must_stand:
        formations = state.game.formations
        ss = any(formations[unit.counter.formation].ss for unit in battle.defenders)
        if ss or battle.enemy == ALLIED:
            return Refusal("PB6.101", "the British and the SS always stand")
    return None


@frozen
class AttackMode(Decision["June6State"]):
    """The attacker picks a mode, face down."""

    rule: ClassVar[str] = "12.41"
    prompt: ClassVar[str] = "choose assault or probe"
    secret: ClassVar[bool] = True

    attack: Attack

    def player(self, state: June6State) -> str:
        return state.unit(self.attack.attackers[0]).side

    def offers(self, state: June6State) -> Iterable[Offer]:
        battle = Battle(state, self.attack)
        yield verbs.CHOOSE.among(
            state,
            map(str, ATTACK_MODES),
            lambda state, mode: state.replace(mode=(battle.side, mode)).push(
                DefenseMode(self.attack)
            ),
            unless=lambda _, mode: mode_refusal(battle, mode),
        )


@frozen
class DefenseMode(Decision["June6State"]):
    """The defender picks a mode, and both are shown."""

    rule: ClassVar[str] = "12.41"
    prompt: ClassVar[str] = "choose stand or retreat"

    attack: Attack

    def player(self, state: June6State) -> str:
        return ENEMY[state.unit(self.attack.attackers[0]).side]

    def offers(self, state: June6State) -> Iterable[Offer]:
        battle = Battle(state, self.attack)
        yield verbs.CHOOSE.among(
            state, map(str, DEFENSE_MODES), self._show, unless=lambda _, m: mode_refusal(battle, m)
        )

    def _show(self, state: June6State, mode: str) -> June6State:
        attack = self.attack.replace(mode=state.mode[1], defense_mode=mode)
        state = state.replace(mode=()).log(self.rule, f"{attack.mode} against {mode}", reveals=True)
        return state.push(DrawMode(attack)) if state.options["solitaire"] else _roll(state, attack)


@frozen
class DrawMode(Chance["June6State"]):
    """In solitaire play each chosen mode is only the likelier, by two markers to one."""

    rule: ClassVar[str] = "12.43"
    prompt: ClassVar[str] = "draw a combat mode"

    attack: Attack
    defense: bool = False

    def outcomes(self, state: June6State) -> Mapping[str, Fraction]:
        battle = Battle(state, self.attack)
        chosen = self.attack.defense_mode if self.defense else self.attack.mode
        modes = DEFENSE_MODES if self.defense else ATTACK_MODES
        cup = [chosen, *(str(mode) for mode in modes if not mode_refusal(battle, mode))]
        return self.evenly(cup)

    def resolve(self, state: June6State, outcome: str) -> June6State:
        if self.defense:
            return _roll(state, self.attack.replace(defense_mode=outcome))
        return state.push(DrawMode(self.attack.replace(mode=outcome), defense=True))


def _roll(state: June6State, attack: Attack) -> June6State:
    tied = len({odds.ratio for odds in Battle(state, attack).odds()}) > 1
    return state.push(Rounding(attack) if tied else CombatRoll(attack))


@frozen
class Rounding(Roll["June6State"]):
    """Odds midway between two ratios are settled by a die."""

    rule: ClassVar[str] = "12.51"
    prompt: ClassVar[str] = "roll to round the odds"
    die = D10_FROM_ZERO

    attack: Attack

    def rolled(self, state: June6State, roll: int) -> June6State:
        return state.push(CombatRoll(self.attack, rounded_up=roll >= _ROUNDS_UP_FROM))


@frozen
class CombatRoll(Roll["June6State"]):
    """The one roll of a combat."""

    rule: ClassVar[str] = "12.42"
    prompt: ClassVar[str] = "roll for the combat"
    die = D10_FROM_ZERO

    attack: Attack
    rounded_up: bool = False

    def rolled(self, state: June6State, roll: int) -> June6State:
        odds = Battle(state, self.attack).odds()[-self.rounded_up]
        cell = odds.cell(roll)
        text = f"{self.attack.occasion} on {self.attack.hex}, {odds}: {cell}"
        state = state.log(self.rule, text, trace=odds.trace)
        return apply_result(state, self.attack, cell, roll + odds.drm)
