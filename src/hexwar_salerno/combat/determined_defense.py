"""Determined and desperate defense (11.0)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar.combat import Stage, Term
from hexwar.engine import Decision, Offer, Role, Roll
from hexwar.engine.verbs import CHOOSE, DONE, LEAD, PASS, SUPPORT
from hexwar.pieces import ELIMINATED, ids
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_salerno.combat import support
from hexwar_salerno.combat.battle import Attack, Occasion, aftermath, defending
from hexwar_salerno.combat.losses import attacker_loss, disrupt, lose_step
from hexwar_salerno.combat.retreat import Withdrawal
from hexwar_salerno.logistics import supply
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.tables import LIMITED_ADVANCE, Effect, Stand
from hexwar_salerno.model.units import ALLIED, Kind, SalernoUnit

_DELAY_HEXES = (1, 2, 3)
_LIMITED = Effect(advance=LIMITED_ADVANCE)


@frozen
class Defense:
    """A defender who has been told to retreat, and what it has committed against that."""

    attack: Attack
    effect: Effect
    orange: bool = False
    desperate: bool = False
    lead: str = ""
    support: tuple[str, ...] = ()
    delay_wasted: bool = False

    def leaders(self, state: SalernoFields) -> list[SalernoUnit]:
        """11.2.3: the units that could lead."""
        return [u for u in defending(state, self.attack) if u.good_order and not u.counter.asu]

    def withdrawal(self, state: SalernoFields, lengths: tuple[int, ...] = ()) -> Withdrawal:
        """The retreat of all who may still retreat from the hex."""
        once_only = self.attack.occasion is Occasion.REGULAR  # 12.5
        party = (u.id for u in state.units.at(self.attack.hex) if not (once_only and u.retreated))
        return Withdrawal(tuple(party), lengths or (self.effect.retreat,), routs=self.effect.rout)


def eliminate_the_retreated(state: SalernoFields, attack: Attack) -> SalernoFields:
    """12.5: units that have retreated into a hex are lost if a regular attack drives them on."""
    for unit in state.units.at(attack.hex):
        if unit.retreated and attack.occasion is Occasion.REGULAR:
            state = state.eliminate(unit, "12.5", "it has retreated once already")
    return state


def give_way(state: SalernoFields, defense: Defense, delaying: bool = False) -> SalernoFields:
    """Retreat, and let the attacker follow."""
    terms = defense.withdrawal(state, _DELAY_HEXES if delaying else ())
    state = eliminate_the_retreated(state, defense.attack)
    advance = _LIMITED if delaying else defense.effect
    return terms.start(state.push(Then(aftermath, defense.attack, advance)))


def _last_supply_source(state: SalernoFields, defense: Defense) -> bool:
    """11.5.2: whether the hex is a port or a beachhead whose loss would cut its defenders off."""
    hex, stack = defense.attack.hex, state.units.at(defense.attack.hex)
    beach = any(unit.kind is Kind.BEACHHEAD for unit in stack)
    if stack[0].side != ALLIED or not (beach or hex in state.board.ports):
        return False
    terms = defense.withdrawal(state)
    ends = [path[-1] for unit in state.units.each(terms.party) for path in terms.paths(state, unit)]
    lost = state.put(ELIMINATED, *stack).replace(allied_control=state.allied_control - {hex})
    return not any(end in state.board.boxes or end in supply.trace(lost, ALLIED) for end in ends)


def stand_or_retreat(state: SalernoFields, defense: Defense) -> SalernoFields:
    """Let the defender choose, if a unit can lead a determined defense."""
    able = defense.leaders(state)
    return state.push(StandOrRetreat(defense)) if able else give_way(state, defense)


@frozen
class _Defending(Decision[SalernoFields]):
    role = Role.COMBAT

    defense: Defense

    def player(self, state: SalernoFields) -> str:
        return state.enemy(state.side)

    def in_hand(self, state: SalernoFields) -> Iterable[str]:
        return (*ids(defending(state, self.defense.attack)), self.defense.attack.hex)


@frozen
class StandOrRetreat(_Defending):
    """The defender names a lead unit, or retreats. With no way out at all, it is desperate."""

    rule = "11.1"
    prompt = "name a unit to lead a determined defense, or pass and retreat"
    labels = FrozenMap(
        {
            "lead": "Make a determined defense, led by {}",
            "choose": "Declare a desperate defense",
            "pass": "Give up the hex",
        }
    )

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        defense = self.defense
        leaders = defense.leaders(state)
        if not defense.desperate:
            terms = defense.withdrawal(state)
            trapped = terms.trapped(state)
            if len(trapped) == len(terms.party):
                defense = evolve(defense, desperate=True)
            else:
                yield self._desperation(state, terms, trapped)
        yield LEAD.units(
            state,
            leaders,
            lambda state, unit: _call_support(state, evolve(defense, lead=unit.id)),
            why_not=lambda _, unit: Refusal("11.2.3", f"{unit.id} cannot lead this defense"),
        )
        yield PASS.alone(lambda state: give_way(state, defense))

    def _desperation(self, state: SalernoFields, terms: Withdrawal, trapped: list[str]) -> Offer:
        last_source = _last_supply_source(state, self.defense)
        cornered = any(unit.id in trapped for unit in self.defense.leaders(state))
        refusal = Refusal("11.5.2", "the defenders have a safe way out")

        def declare(state: SalernoFields, _: str) -> SalernoFields:
            state = state.log("11.5.3", "the defense is desperate")
            state = state.push(StandOrRetreat(evolve(self.defense, desperate=True)))
            able = tuple(id for id in terms.party if id not in trapped)  # 11.5.4
            return state if last_source else evolve(terms, party=able).start(state)

        allowed = ["desperate"] if last_source or cornered else []
        return CHOOSE.among(state, allowed, declare, why_not=lambda *_: refusal)


def _no_support(state: SalernoFields, defense: Defense, name: str) -> Refusal | None:
    """11.3: one marker or artillery unit of the lead unit's nation, and perhaps the battleships."""
    if defense.support and name != support.WARSPITE:
        return Refusal("11.3", "a determined defense has one support at most")
    if defense.attack.defensive_air and support.fire_of(state, name) is support.Fire.AIR:
        return Refusal("9.4", "a side has one air marker at most in a combat")
    nation, hex = state.units[defense.lead].counter.nation, defense.attack.hex
    # 10.2.2, 13.3.2: units that take no part in the defense call on no guns for it.
    troops = [
        unit
        for unit in defending(state, defense.attack)
        if unit.counter.nation is nation and not unit.routed
    ]
    return support.unavailable(state, name, hex, troops, defense.support)


def _call_support(state: SalernoFields, defense: Defense) -> SalernoFields:
    names = support.on_call(state, state.enemy(state.side))
    wanted = not all(_no_support(state, defense, name) for name in names)
    return state.push(CallDefensiveSupport(defense) if wanted else DefenseRoll(defense))


@frozen
class CallDefensiveSupport(_Defending):
    """The defender may commit support, which lasts through a desperate defense (11.5.3)."""

    rule = "11.3"
    prompt = "commit support to the determined defense, or be done"
    labels = FrozenMap({"done": "Defend with no more support"})

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield SUPPORT.among(
            state,
            support.on_call(state, state.enemy(state.side)),
            self._add,
            unless=lambda state, name: _no_support(state, self.defense, name),
        )
        yield DONE.alone(lambda state: state.push(DefenseRoll(self.defense)))

    def _add(self, state: SalernoFields, name: str) -> SalernoFields:
        defense = evolve(self.defense, support=(*self.defense.support, name))
        return support.spend(state, name).push(CallDefensiveSupport(defense))


@frozen
class DefenseRoll(Roll[SalernoFields]):
    """The roll on the determined defense table."""

    rule = "11.2.1"
    prompt = "roll for the determined defense"

    defense: Defense

    def roll_modifier(self, state: SalernoFields) -> int:
        return sum(term.value for term in self._terms(state))

    def _terms(self, state: SalernoFields) -> tuple[Term, ...]:
        defense = self.defense
        return (
            Term(Stage.DRM, "11.2.4", "troop quality", state.units[defense.lead].quality),
            Term(Stage.DRM, "11.2.2", "an orange result", -defense.orange),
            *(
                Term(Stage.DRM, "19.4" if name == support.WARSPITE else "11.3", name, 1)
                for name in defense.support
            ),
        )

    def rolled(self, state: SalernoFields, roll: int) -> SalernoFields:
        defense, hex = self.defense, self.defense.attack.hex
        ground = state.board[hex]
        open_field = ground.terrain == "clear" and "town" not in ground.tags
        column = "city" if "city" in ground.tags else "clear" if open_field else "other"
        modified = roll + self.roll_modifier(state)
        cell = state.game.charts.determined_defense.rolled(modified, column)
        trace = tuple(term for term in self._terms(state) if term.value)
        state = state.log(self.rule, f"determined defense at {modified}: {cell}", trace=trace)
        if hex in state.city_battles:  # 11.6.2
            cell = cell.replace(Stand.PARTIAL, Stand.DELAY)
        return state.push(TakeStand(defense, tuple(map(Stand, cell.split(" or ")))))


@frozen
class TakeStand(_Defending):
    """Carry out a result, which the defender picks if the cell has two (11.4.3)."""

    rule = "11.4.3"
    prompt = "choose the result of the determined defense"
    labels = FrozenMap({"choose": "Take the result: {}"})

    results: tuple[Stand, ...]

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield CHOOSE.among(state, map(str, self.results), self._take)

    def _take(self, state: SalernoFields, result: str) -> SalernoFields:
        defense, attack = self.defense, self.defense.attack
        lead = state.units[defense.lead]
        if result == Stand.DELAY:
            terms = defense.withdrawal(state, _DELAY_HEXES)
            if len(terms.trapped(state)) < len(terms.party):
                return give_way(state, defense, delaying=True)
            result = Stand.COSTLY_HOLD if defense.delay_wasted else Stand.FAILURE  # 11.6.1
            defense = evolve(defense, delay_wasted=True)
        if result in (Stand.FAILURE, Stand.COSTLY_FAILURE):
            # 11.4.4: after a failure the defenders retreat, unless they are desperate.
            state = state.push(Then(stand_or_retreat if defense.desperate else give_way, defense))
            costly = defense.desperate or result == Stand.COSTLY_FAILURE
            rule = "11.5.3" if defense.desperate else "11.4.1"
            return lose_step(state, lead, rule) if costly else state
        if result == Stand.PARTIAL:
            state = state.replace(city_battles=state.city_battles | {attack.hex})
            return state.log("11.6.2", f"a city battle begins in {attack.hex}")
        state = state.log("11.1", "the defenders hold")
        state = state.push(Then(aftermath, attack, _LIMITED))  # 11.4.2
        if result != Stand.COSTLY_HOLD:
            picker = lead.side if result == Stand.EXCHANGE_HOLD else state.side
            state = state.push(Then(attacker_loss, attack, picker))
        if result == Stand.DISRUPTED_HOLD:
            return disrupt(state, [lead])
        return lose_step(state, lead, "11.4.1")
