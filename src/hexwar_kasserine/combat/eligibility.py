"""Who may attack what, on which table, and with which bonuses (12.1 to 12.4, 16.1.5)."""

from collections.abc import Iterable, Sequence

from hexwar.grid import Hex
from hexwar.pieces import ids
from hexwar.rules import Refusal
from hexwar.series.declared import DeclaredAttack
from hexwar_kasserine.combat.battle import MOUNTAIN, ROMMEL, TIGER, Battle, attack_strength
from hexwar_kasserine.logistics import supply
from hexwar_kasserine.model.charts import ANTITANK, ASSAULT, MOBILE
from hexwar_kasserine.model.state import Combat, KasserineFields
from hexwar_kasserine.model.units import AXIS, KasserineUnit, Kind, Nation
from hexwar_kasserine.movement import terrain, zones

KINDS = (ASSAULT, MOBILE, ANTITANK)
_ROMMELS_BONUSES = 2
_OWN_STRENGTH = ("12.5.2", "16.1.2")  # The rules that a defender's terms cite, and no gun's do.


def out_of_reach(state: KasserineFields, unit: KasserineUnit, hex: Hex) -> Refusal | None:
    """Why terrain keeps a unit from attacking an adjacent hex. Only armor needs a way in."""
    barrier = terrain.costs(state, unit.counter.gait).refusal(unit.place, hex)
    if barrier is None or (barrier.rule in ("7.3.3", "7.3.5") and not unit.counter.armor):
        return None
    return Refusal("12.2.6" if barrier.rule == "7.3.5" else "12.2.4", barrier.reason)


def cannot_attack(state: KasserineFields, unit: KasserineUnit, hex: Hex) -> Refusal | None:
    """Why a unit may not attack an adjacent hex."""
    if unit.release:
        return Refusal("18.2.3", f"{unit.id} is a garrison until turn {unit.release}")
    if unit.id in state.works.values():
        return Refusal("14.3.5", f"{unit.id} is building a strongpoint")
    if not attack_strength(unit, zones.troops(state, hex, state.enemy(unit.side))):
        return Refusal("12.1.5", f"{unit.id} has no attack strength")
    return out_of_reach(state, unit, hex)


def forbidden(state: KasserineFields, attack: DeclaredAttack, side: str) -> Refusal | None:
    """Why some units that could each attack may not do so together, on the attack's table."""
    bare = Battle(state, Combat(attack), side)
    return _wrong_table(bare) or (_too_weak(bare) and _too_weak(at_best(state, attack, side)))


def at_best(state: KasserineFields, attack: DeclaredAttack, side: str) -> Battle:
    """An attack with all the emergency supply that its units could be given (15.4.1)."""
    stocked = [hq for hq in zones.headquarters(state, side) if not cannot_deplete(hq)]
    relieved = ids(
        unit
        for unit in state.survivors(attack.attackers)
        if any(unit.hex in supply.emergency(state, hq) for hq in stocked)
    )
    return Battle(state, Combat(attack, relieved), side)


def needed_relief(state: KasserineFields, attack: DeclaredAttack, side: str) -> tuple[str, ...]:
    """The attackers that count on emergency supply, if the attack is allowed only with that."""
    if side != AXIS or not objection(Battle(state, Combat(attack), side)):
        return ()
    best = at_best(state, attack, side)
    return () if objection(best) else best.combat.relieved


def cannot_deplete(hq: KasserineUnit) -> Refusal | None:
    """Why a headquarters has no emergency supply to give."""
    if hq.counter.trait != "depot":
        return Refusal("15.4.2", f"{hq.id} carries no emergency supply")
    return Refusal("15.4.3", f"{hq.id} is depleted") if hq.depleted else None


def objection(battle: Battle) -> Refusal | None:
    """Why an attack could not be declared with the supply that it has."""
    return _wrong_table(battle) or _too_weak(battle)


def _too_weak(battle: Battle) -> Refusal | None:
    if all(unit.counter.artillery for unit in battle.declared):
        return Refusal("12.3.4", "artillery never attacks alone")
    if len(battle.attackers) < len(battle.declared):
        return Refusal("12.1.5", "halving leaves some of the attackers with no strength")
    strength = sum(term.value for term in battle.attack_terms())
    defense = sum(term.value for term in battle.defense_terms() if term.rule in _OWN_STRENGTH)
    least = battle.table.ladder.ratio(0)
    if strength * least.defense < defense * least.attack:
        return Refusal("12.3.1", f"an attack needs odds of {least} before any fire support")
    return None


def _wrong_table(battle: Battle) -> Refusal | None:
    if (table := battle.combat.attack.table) not in (MOBILE, ANTITANK):
        return None
    units, climbing = battle.declared, any(battle.crosses(u, "escarpment") for u in battle.declared)
    if table == ANTITANK:
        guns = all(unit.deployed and unit.counter.antitank for unit in units)
        tanks = {unit.hex for unit in battle.defenders} == set(battle.hexes)
        text = "anti-tank fire is by deployed anti-tank units on armor, and over no escarpment"
        return None if guns and tanks and not climbing else Refusal("16.1.5", text)
    if battle.fortified:
        return Refusal("14.2.1", "a strongpoint is attacked on the assault table")
    if climbing or battle.against("hill", "mountain", "city"):
        return Refusal("12.4.1", "that ground is attacked on the assault table")
    if battle.state.raining:
        return Refusal("12.4.2", "in rain every attack is on the assault table")
    if any(unit.counter.nation is Nation.FRENCH for unit in units):
        return Refusal("16.5.2", "French units attack on the assault table")
    if not has_armor(units):
        return Refusal("12.4.3", "the mobile table needs attacking armor")
    return None


def has_armor(units: Iterable[KasserineUnit]) -> bool:
    """Whether any of some attackers is armor that earns the mobile table (12.4.3)."""
    return any(u.counter.armor and u.counter.kind is not Kind.ARMORED_ARTILLERY for u in units)


def fought_by(
    state: KasserineFields, attack: DeclaredAttack, units: Sequence[KasserineUnit]
) -> DeclaredAttack:
    """An attack with only some of its units left. The mobile table goes with its armor (12.4.3)."""
    unarmored = has_armor(state.survivors(attack.attackers)) and not has_armor(units)
    table = ASSAULT if unarmored and attack.table == MOBILE else attack.table
    return DeclaredAttack(attack.hexes, ids(units), table)


def cannot_claim(battle: Battle, bonus: str) -> Refusal | None:
    """Why the attacker may not claim a bonus."""
    state = battle.state
    if bonus == ROMMEL:
        rommel = zones.rommel(state)
        if not rommel or all(unit.hex != rommel.hex for unit in battle.attackers):
            return Refusal("15.5.2", "Rommel is not with the attackers")
        if len(state.rommel_turns) >= _ROMMELS_BONUSES or state.turn in state.rommel_turns:
            return Refusal("15.5.2", "Rommel gives two bonuses in a game, and one in a turn")
        return None
    if spearhead(battle, bonus):
        return None
    if bonus == TIGER:
        return Refusal("16.3.1", "no Tiger attacks a strongpoint")
    return Refusal("16.6.3", "no mountain unit attacks a mountain or over an escarpment")


def spearhead(battle: Battle, bonus: str) -> list[KasserineUnit]:
    """The units that earn the Tiger or the mountain bonus, and so take the first loss."""
    if bonus == TIGER:
        return [u for u in battle.attackers if u.counter.trait == "tiger" and battle.fortified]
    if bonus != MOUNTAIN:
        return []
    climbers = [unit for unit in battle.attackers if unit.counter.kind is Kind.MOUNTAIN]
    return [u for u in climbers if battle.against("mountain") or battle.crosses(u, "escarpment")]
