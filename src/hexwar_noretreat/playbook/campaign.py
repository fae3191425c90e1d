"""The opening invasion, Corsica and Sardinia, and the Rome garrison (PB2, PB3.A)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Offer, verbs
from hexwar.values import FrozenMap
from hexwar_noretreat.base.logistics.deployment import INVADE, cannot_invade, invade
from hexwar_noretreat.base.model import places
from hexwar_noretreat.base.model.decisions import Order
from hexwar_noretreat.base.model.key import CENTRAL
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.model.units import LANDING, PORT
from hexwar_noretreat.base.special.cards import SPEND
from hexwar_noretreat.playbook.scenario import CORSICA
from hexwar_noretreat.playbook.state import INVADED, NoRetreatState

CONCEDE = "concede"


def open_invasions(state: NoRetreatState) -> NoRetreatState:
    """The first turn's forced invasion, or in a later turn the chance to take the islands."""
    if state.opening and state.rules.opening_invasions:
        return state.push(OpeningInvasion(state.commands(ALLIED)[0]))
    return state.push(*map(Islands, state.commands(ALLIED)))


def _may_take_islands(state: NoRetreatState, command: str) -> bool:
    return (
        state.rules.campaign
        and state.corsica == GERMAN
        and state.week > 0
        and state.purse(command) >= state.figure("corsica replacements")
        and len(state.ready(LANDING, command)) >= state.figure("corsica landing markers")
    )


def _take_islands(state: NoRetreatState, command: str) -> NoRetreatState:
    for marker in state.ready(LANDING, command)[: state.figure("corsica landing markers")]:
        state = state.with_depot(marker, back=state.turn + state.figure("corsica marker delay"))
    state = state.spend(command, state.figure("corsica replacements")).replace(corsica=INVADED)
    return state.log("PB2.A", f"{command} invades Corsica and Sardinia")


@frozen
class OpeningInvasion(Order[NoRetreatState]):
    rule, prompt = "PB3.A", "choose the opening invasion"
    labels = FrozenMap({"pass": "Make no opening invasion"})

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        targets = [target for target in state.rules.opening_invasions if self._can(state, target)]
        yield INVADE.among(state, targets, self._invade) if targets else verbs.PASS.alone()

    def _can(self, state: NoRetreatState, target: str) -> list[str]:
        commands = state.commands(ALLIED)
        if target == CORSICA:
            return [command for command in commands if _may_take_islands(state, command)]
        return [command for command in commands if not cannot_invade(state, command, target)]

    def _invade(self, state: NoRetreatState, target: str) -> NoRetreatState:
        command = self._can(state, target)[0]
        if target == CORSICA:
            return _take_islands(state, command).replace(invaded=CORSICA)
        return invade(state, command, target)


@frozen
class Islands(Order[NoRetreatState]):
    rule, prompt = "PB2.A", "invade Corsica and Sardinia, or pass"
    labels = FrozenMap({"invade": "Invade Corsica and Sardinia"})

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        if _may_take_islands(state, self.command):
            yield INVADE.among(state, [CORSICA], lambda s, _: _take_islands(s, self.command))
        yield verbs.PASS.alone()


def settle_islands(state: NoRetreatState) -> NoRetreatState:
    """PB2.A: the box changes hands at the end of the turn of its invasion, or of the armistice."""
    if state.corsica == INVADED or (state.armistice and state.corsica == GERMAN):
        state = state.replace(corsica=ALLIED).log("PB2.A", "Corsica and Sardinia are Allied")
    return state.push(*map(IslandPorts, state.commands(ALLIED) if state.corsica == ALLIED else ()))


@frozen
class IslandPorts(Order[NoRetreatState]):
    rule, prompt = "PB2.A", "put a port marker in the Corsica and Sardinia box, or be done"
    labels = FrozenMap(
        {"place": "Put a port marker in {}", "done": "Put no more port markers there"}
    )

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        room = sum(depot.at == CORSICA for depot in state.depots) < state.figure("corsica ports")
        if room and (ready := state.ready(PORT, self.command)):
            yield verbs.PLACE.among(
                state, [CORSICA], lambda state, box: state.with_depot(ready[0], box).push(self)
            )
        yield verbs.DONE.alone()


def check_rome(state: NoRetreatState) -> NoRetreatState:
    """PB2.B: until the Allies reach the central map, Rome needs a garrison of square units."""
    rome = state.board.hexes("rome")
    if not (rome and state.rules.campaign) or CENTRAL in state.alerted:
        return state
    near = places.around(rome, state.figure("rome garrison range"))
    garrison = sum(u.strength for u in state.troops(GERMAN) if u.regular and u.hex in near)
    if garrison >= state.figure("rome garrison") or state.rome_fined == state.turn:
        return state
    state = state.log("PB2.B", f"Rome has a garrison of only {garrison}")
    return state.replace(rome_fined=state.turn).push(Fine(GERMAN))


@frozen
class Fine(Order[NoRetreatState]):
    rule, prompt = "PB2.B", "spend a replacement point, or concede an event point"
    labels = FrozenMap(
        {
            "spend": "Pay the fine in replacement points",
            "choose": "Concede the fine in event points",
        }
    )

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        fine = state.figure("rome fine")
        if state.purse(GERMAN) >= fine:
            yield SPEND.alone(lambda state: state.spend(GERMAN, fine))
        yield verbs.CHOOSE.among(
            state, [CONCEDE], lambda s, _: s.award(ALLIED, fine, self.rule, "Rome is unguarded")
        )
