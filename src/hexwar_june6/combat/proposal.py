"""An attack as a user asks about it, or wants it played."""

from collections.abc import Iterable, Iterator

from hexwar.combat import Odds
from hexwar.engine import Action, verbs
from hexwar.engine.verbs import RESOLVE
from hexwar.errors import IllegalAction
from hexwar.packs import cells
from hexwar.values import several
from hexwar_june6.combat.battle import Battle
from hexwar_june6.combat.declaration import Counterattack, FollowUp
from hexwar_june6.combat.eligibility import cannot_attack, needs_engineers
from hexwar_june6.combat.resolution import mode_refusal
from hexwar_june6.combat.support import Supporters
from hexwar_june6.model.markers import AIR, NAVAL, Attack, Occasion
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import June6Unit
from hexwar_june6.movement.engineering import CallEngineers, ferry_refusal
from hexwar_june6.movement.zones import defended


def propose(
    state: June6Fields, place: str, attackers: June6Unit | str | Iterable[June6Unit | str]
) -> Battle:
    """The battle that some units would fight now. Raises `IllegalAction` if they may not."""
    units = state.party(attackers)
    attack = Attack(hex=state.board.resolve(place))
    if not units or len({unit.side for unit in units}) > 1:
        raise IllegalAction("12.21", "an attack needs units, all of one side")
    if attack.hex not in defended(state, state.enemy(units[0].side)):
        raise IllegalAction("12.21", f"there is no enemy in {attack.hex}")
    step = state.stack[0] if state.stack else None
    if isinstance(step, FollowUp) and step.side == units[0].side:
        attack = attack.replace(occasion=step.occasion)
    elif isinstance(step, Counterattack) and step.hex == attack.hex:
        attack = attack.replace(occasion=Occasion.COUNTERATTACK)
    for unit in units:
        if refusal := cannot_attack(state, unit, attack):
            raise refusal.error()
        attack = attack.replace(attackers=(*attack.attackers, unit.id))
    battle = Battle(state, attack)
    _ferries(battle)
    return battle


def _joined(state: June6Fields, hex: str) -> set[str]:
    """The units that are in an attack on a hex already, and so have had their engineers."""
    under_way = (getattr(step, "attack", None) for step in state.stack)
    attacks = (*state.activation.declared, *filter(None, under_way))
    return {id for attack in attacks if attack.hex == hex for id in attack.attackers}


def _ferries(battle: Battle) -> dict[str, str]:
    """Whose engineers take each attacker over a river. Raises `IllegalAction` if they run out."""
    state, found = battle.state, {}
    joined = _joined(state, battle.hex)
    for unit in battle.attackers:
        if unit.id not in joined and needs_engineers(state, unit, battle.hex):
            if refusal := ferry_refusal(state, unit):
                raise refusal.error()
            call = CallEngineers.to_ferry(state, unit)
            hq = call.nearest(state)
            state, found[unit.id] = call.use(state, hq), hq.id
    return found


def _supported(battle: Battle, side: str, names: Iterable[str]) -> Battle:
    for name in several(names):
        help = Supporters(battle, side)
        if refusal := help.refusal(battle.state, name):
            raise refusal.error()
        points = 1 if name in (AIR, NAVAL) else help.points(battle.state.unit(name))
        _, battle = help.give(battle.state, name, points)
    return battle


def odds(
    battle: Battle, table: str, support: Iterable[str], defense_support: Iterable[str]
) -> Odds:
    """A proposed battle's odds on the table of a pair of modes, with each side's support."""
    name = cells.one_of("table", battle.state.game.tables.names, table)
    mode, _, defense_mode = name.partition("-")
    if refusal := mode_refusal(battle, mode) or mode_refusal(battle, defense_mode):
        raise refusal.error()
    battle = _supported(_supported(battle, battle.side, support), battle.enemy, defense_support)
    attack = battle.attack.replace(mode=mode, defense_mode=defense_mode)
    return Battle(battle.state, attack).odds()[0]


def script(battle: Battle, support: Iterable[str]) -> Iterator[Action]:
    """The actions that declare a proposed battle, begin it, and commit the attacker's support."""
    state, attack = battle.state, battle.attack
    step = state.stack[0] if state.stack else None
    bound = step.retreated if isinstance(step, Counterattack) else ()
    ferries = _ferries(battle)
    yield verbs.ATTACK(attack.hex)
    for unit in battle.attackers:
        if unit.id not in bound:
            yield verbs.ADD(unit.id)
        if unit.id in ferries:
            yield verbs.SELECT(ferries[unit.id])
    yield verbs.DONE()
    given = _supported(battle, battle.side, support).attack.support
    if attack.occasion is Occasion.REGULAR:
        yield RESOLVE(attack.hex)
        for name, points in given.items():
            if name in (AIR, NAVAL):
                yield from [verbs.SUPPORT(name)] * points
            else:
                yield from (verbs.SUPPORT(name), verbs.CHOOSE(points))
        yield verbs.DONE()
