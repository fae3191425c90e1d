"""Fighting an attack: support, the secret modes, and the roll (12.4, 12.5)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from attrs import evolve, frozen

from hexwar import procedures
from hexwar.combat import D10_FROM_ZERO, Odds
from hexwar.engine import Action, Chance, Decision, Offer, Role, verbs
from hexwar.pieces import ids
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.combat.battle import Battle
from hexwar_june6.combat.eligibility import cannot_attack
from hexwar_june6.combat.results import apply_result
from hexwar_june6.combat.support import Supporters, fires_once
from hexwar_june6.model.charts import ATTACK_MODES, DEFENSE_MODES, Mode
from hexwar_june6.model.markers import AIR, NAVAL, Attack, Occasion
from hexwar_june6.model.state import D10Roll, June6Fields
from hexwar_june6.model.units import ALLIED
from hexwar_june6.movement.zones import defended

_ROUNDS_UP_FROM = 5


def engage(state: June6Fields, attack: Attack) -> June6Fields:
    """Begin a combat with those of its attackers that are still able, if the enemy is there."""
    able = [u for u in state.units.each(attack.attackers) if not cannot_attack(state, u, attack)]
    if not able or attack.hex not in defended(state, state.enemy(able[0].side)):
        return state.log("12.21", f"the attack on {attack.hex} lapses")
    state = state.update(*state.units.at(attack.hex), acted=True)  # 6.13
    if attack.occasion is Occasion.REGULAR:
        state = state.replace(attacked=state.attacked | {able[0].command})
    return state.push(Support(attack.replace(attackers=ids(able)), able[0].side))


@frozen
class _Preparing(Decision[June6Fields]):
    """A side's decision about an attack whose modes are not shown yet."""

    role = Role.COMBAT

    attack: Attack
    side: str

    def in_hand(self, state: June6Fields) -> Iterable[str]:
        return (*self.attack.attackers, self.attack.hex)

    def quote_odds(self, state: June6Fields, action: Action) -> Odds | None:
        """The odds of an assault against a stand, but for a mode that the action names."""
        if action.verb == verbs.SUPPORT:
            return None
        mode = action.target if action.target in ATTACK_MODES else Mode.ASSAULT
        defense = action.target if action.target in DEFENSE_MODES else Mode.STAND
        return Battle(state, self.attack.replace(mode=mode, defense_mode=defense)).odds()[0]


@frozen
class Support(_Preparing):
    """A side commits artillery and markers; the attacker first."""

    rule = "16.31"
    prompt = "commit support"
    labels = FrozenMap(
        {
            "support air": "Commit an air marker",
            "support naval": "Commit a naval marker",
            "done": "Commit no more support",
        }
    )

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        help = Supporters(Battle(state, self.attack), self.side)

        def commit(state: June6Fields, name: str) -> June6Fields:
            if name not in (AIR, NAVAL):
                return state.push(Allot(self.attack, self.side, name))
            state, battle = help.give(state, name, 1)
            return state.push(evolve(self, attack=battle.attack))

        names, refusal = help.candidates(), help.refusal
        yield verbs.SUPPORT.among(state, names, commit, unless=refusal, why_not=refusal)
        attack, enemy = self.attack, state.enemy(self.side)
        after = Support(attack, enemy) if help.attacking else AttackMode(attack, enemy)
        yield verbs.DONE.alone(lambda state: state.push(after))


@frozen
class Allot(Decision[June6Fields]):
    """A unit's artillery points can be divided among the combats of an activation."""

    rule = "16.21"
    prompt = "choose how many artillery points to give"
    role = Role.COMBAT
    labels = FrozenMap({"choose 1": "Give 1 artillery point", "choose": "Give {} artillery points"})

    attack: Attack
    side: str
    unit: str

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        help, unit = Supporters(Battle(state, self.attack), self.side), state.unit(self.unit)
        most = help.points(unit)
        least = most if fires_once(unit) and not help.attacking else 1

        def give(state: June6Fields, points: str) -> June6Fields:
            state, battle = help.give(state, self.unit, int(points))
            return state.push(Support(battle.attack, self.side))

        yield verbs.CHOOSE.among(state, map(str, range(least, most + 1)), give)

    def in_hand(self, state: June6Fields) -> Iterable[str]:
        return (self.unit, self.attack.hex)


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
class AttackMode(_Preparing):
    """The attacker picks a mode, face down."""

    rule = "12.41"
    prompt = "choose assault or probe"
    secret = True
    labels = FrozenMap({"choose": "{} {hexes}"})

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        battle = Battle(state, self.attack)
        yield verbs.CHOOSE.among(
            state, map(str, ATTACK_MODES), self._lay, unless=lambda _, m: mode_refusal(battle, m)
        )

    def _lay(self, state: June6Fields, mode: str) -> June6Fields:
        state = state.replace(mode=(self.side, mode))
        return state.push(DefenseMode(self.attack, state.enemy(self.side)))


@frozen
class DefenseMode(_Preparing):
    """The defender picks a mode, and both are shown."""

    rule = "12.41"
    prompt = "choose stand or retreat"
    labels = FrozenMap(
        {"choose stand": "Stand in {hexes}", "choose retreat": "Defend {hexes} in retreat mode"}
    )

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        battle = Battle(state, self.attack)
        yield verbs.CHOOSE.among(
            state, map(str, DEFENSE_MODES), self._show, unless=lambda _, m: mode_refusal(battle, m)
        )

    def _show(self, state: June6Fields, mode: str) -> June6Fields:
        attack = self.attack.replace(mode=state.mode[1], defense_mode=mode)
        state = state.replace(mode=()).log(self.rule, f"{attack.mode} against {mode}", reveals=True)
        return state.push(DrawMode(attack)) if state.options["solitaire"] else _roll(state, attack)


@frozen
class DrawMode(Chance[June6Fields]):
    """In solitaire play each chosen mode is only the likelier, by two markers to one."""

    rule = "12.43"
    prompt = "draw a combat mode"

    attack: Attack
    defense: bool = False

    def outcomes(self, state: June6Fields) -> Mapping[str, Fraction]:
        battle = Battle(state, self.attack)
        chosen = self.attack.defense_mode if self.defense else self.attack.mode
        modes = DEFENSE_MODES if self.defense else ATTACK_MODES
        cup = [chosen, *(str(mode) for mode in modes if not mode_refusal(battle, mode))]
        return self.evenly(cup)

    def resolve(self, state: June6Fields, outcome: str) -> June6Fields:
        if self.defense:
            return _roll(state, self.attack.replace(defense_mode=outcome))
        return state.push(DrawMode(self.attack.replace(mode=outcome), defense=True))


def _roll(state: June6Fields, attack: Attack) -> June6Fields:
    tied = len({odds.ratio for odds in Battle(state, attack).odds()}) > 1
    return state.push(Rounding(attack) if tied else CombatRoll(attack))


@frozen
class Rounding(D10Roll):
    """Odds midway between two ratios are settled by a die."""

    rule = "12.51"
    prompt = "roll to round the odds"

    attack: Attack

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        return state.push(CombatRoll(self.attack, rounded_up=roll >= _ROUNDS_UP_FROM))


@frozen
class CombatRoll(procedures.CombatRoll[June6Fields]):
    """The one roll of a combat."""

    rule = "12.42"
    die = D10_FROM_ZERO

    attack: Attack
    rounded_up: bool = False

    def battle(self, state: June6Fields) -> Battle:
        return Battle(state, self.attack)

    def odds(self, state: June6Fields) -> Odds:
        return self.battle(state).odds()[-self.rounded_up]

    def report(self, state: June6Fields, odds: Odds, roll: int) -> June6Fields:
        text = f"{self.attack.occasion} on {self.attack.hex}, {odds}: {odds.cell(roll)}"
        return state.log(self.rule, text, self.battle(state).fact(odds, roll), trace=odds.trace)

    def apply(self, state: June6Fields, odds: Odds, roll: int) -> June6Fields:
        return apply_result(state, self.attack, odds.cell(roll), roll + odds.drm)
