"""Hints for bots, which hold for any settings."""

from hexwar.engine import Action, Advice, Might
from hexwar.engine.verbs import MOVE, REPLACE
from hexwar.series.classic.model.scenario import ClassicScenario, Win
from hexwar.series.classic.model.settings import scaled
from hexwar.series.classic.model.units import EXITED, ClassicUnit
from hexwar.series.classic.state import ClassicState


def _way_to_win(win: Win) -> str:
    needs = [
        win.holds and f"{win.at_least or 'all'} of the hexes {', '.join(win.holds)}",
        win.enemy_losses and f"enemy losses of {win.enemy_losses}",
        win.exited and f"exits of {win.exited}",
        win.points and f"{win.points} points",
    ]
    when = "at the end of any turn" if win.sudden else "at the end of the game"
    needed = " and ".join(str(need) for need in needs if need)
    return f"{win.side.capitalize()} wins with {needed} {when}."


class ClassicAdvice(Advice):
    """Strengths are those on the counters. Exits and replacements are always worth taking."""

    def goal(self, scenario: ClassicScenario) -> str:
        victory = scenario.victory
        ways = [_way_to_win(win) for win in victory.wins]
        if victory.places or victory.losses or victory.exits:
            lead = min(victory.levels.values(), default=1)
            ways.append(f"A lead of {lead} in points after turn {scenario.last_turn} wins.")
        ways.append(
            f"Otherwise {f'{victory.otherwise} wins' if victory.otherwise else 'it is a draw'}."
        )
        return " ".join(ways)

    def might(self, state: ClassicState, unit: ClassicUnit) -> Might:
        if unit.supplied:
            return Might(unit.attack, unit.defense)
        supply = state.settings.supply
        return Might(
            scaled(unit.attack, supply.attack, "up"), scaled(unit.defense, supply.defense, "up")
        )

    def merit(self, state: ClassicState, action: Action) -> float | None:
        if action.verb == REPLACE:
            unit = state.unit(action.target)
            return 1 + unit.counter.attack / unit.full_steps
        return 1 if action == MOVE(EXITED) else None
