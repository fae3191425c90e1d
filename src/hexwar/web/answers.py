"""The questions that can be asked of a position that is being set up."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hexwar import analysis
from hexwar.engine import State
from hexwar.render import overlays

AnyState = State[Any, Any]


class Answer(NamedTuple):
    """Some lines of text, and what to lay over the map."""

    lines: list[str]
    overlay: overlays.Overlay


def _reach(state: AnyState, unit: str) -> Answer:
    places = len(state.reach(unit))
    return Answer([f"Places that {unit} can reach: {places}."], overlays.reach(state, unit))


def _cut(state: AnyState, unit: str) -> Answer:
    hexes = analysis.supply_cut(state, unit).hexes
    if hexes:
        line = f"To cut {unit} off from supply, bar {', '.join(hexes)}."
    else:
        line = f"No hexes cut {unit} off." if hexes is None else f"{unit} has no line to cut."
    return Answer([line], overlays.highlight(hexes or (), "Cut", "hex to bar"))


def _attacks_on(state: AnyState, unit: str) -> Answer:
    hex = state.unit(unit).place
    found = analysis.attacks(state, hex, any_phase=True)
    lines = [f"{', '.join(attack.attackers)}: {attack.odds}" for attack in found.legal]
    lines += dict.fromkeys(f"Refused: {why.error()}" for why in found.refused.values())
    target = overlays.highlight([hex], "Attacks", "target")
    return Answer(lines or [f"No enemy stands beside {hex}."], target)


def _best_attacks(state: AnyState, unit: str) -> Answer:
    plan = analysis.best_attacks(state.settled())
    lines = [f"{each.hex} with {', '.join(each.attackers)}: {each.odds}" for each in plan]
    targets = overlays.highlight([each.hex for each in plan], "The best attacks", "target")
    return Answer(lines or ["No attack can be made in this phase, or none pays."], targets)


ABOUT_A_UNIT: dict[str, Callable[[AnyState, str], Answer]] = {
    "Where can it go?": _reach,
    "Who can attack it?": _attacks_on,
    "What cuts its supply?": _cut,
}
ABOUT_THE_PHASE: dict[str, Callable[[AnyState, str], Answer]] = {
    "Which attacks are best?": _best_attacks,
}
QUESTIONS = ABOUT_A_UNIT | ABOUT_THE_PHASE
