"""What the terminal shows a person: the news, the decision, and the odds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from shutil import get_terminal_size
from textwrap import fill
from typing import Any, TypeAlias

from hexwar.engine import Event, EventKind

Plain: TypeAlias = Mapping[str, Any]
"""A plain view, or a part of one."""

HELP = """\
Type an action, its number, or an order such as `UNIT to HEX` or `attack HEX with UNIT, UNIT`.
  list         every action, with none left out
  odds         the odds of the attack in hand; or `odds HEX with UNIT, UNIT`
  undo         take back your last line, as far as the last roll
  units        the units on the map
  score        the victory points
  quit         stop here"""

_MOST_LABELLED = 6
_MOST_LISTED = 18
_GLUE = "\N{NO-BREAK SPACE}"


def news(event: Event) -> str:
    """Return an event as a line, with any die that it tells of."""
    rolled = event.kind in (EventKind.ROLL, EventKind.COMBAT) and event.data["roll"] is not None
    return f"  [die {event.data['roll']}] {event}" if rolled else f"  {event}"


def _sorted(actions: Sequence[Plain]) -> list[tuple[int, Plain]]:
    """Number the actions, and sort them by verb, cost and hex. Units keep their order of battle."""
    verbs = list(dict.fromkeys(action["verb"] for action in actions))

    def order(entry: tuple[int, Plain]) -> tuple[int, float, str]:
        _, action = entry
        place = action["target"] if action["takes"] == "place" else ""
        return verbs.index(action["verb"]), action.get("cost", 0), place

    return sorted(enumerate(actions, start=1), key=order)


def decision(view: Plain, *, whole: bool = False) -> Iterator[str]:
    """Yield the prompt, what is in hand, and the numbered actions: a short list unless `whole`."""
    yield f"{view['seat']}: {view['prompt']}"
    units = {unit["id"]: unit for unit in view["units"]}
    held = [*(_unit(units[id]) for id in view["in_hand"]["units"]), *view["in_hand"]["hexes"]]
    if held:
        yield f"In hand: {'; '.join(held)}"
    for verb, run in groupby(_sorted(view["actions"]), lambda entry: entry[1]["verb"]):
        entries = list(run)
        if len(entries) > _MOST_LABELLED or "cost" in entries[0][1]:
            yield _run_on(verb, entries, len(entries) if whole else _MOST_LISTED)
            continue
        for number, action in entries:
            same = action["label"].casefold() == action["action"].casefold()
            label = "" if same else f": {action['label']}"
            yield f"[{number}] {action['action']}{label}{_note(action)}"


def odds_lines(odds: Plain) -> Iterator[str]:
    """Yield an attack's odds, their trace, and each result's chance."""
    modifier = f", {odds['modifier']:+} to the die" if odds["modifier"] else ""
    so_far = "" if odds["settled"] else ", as it stands"
    yield f"Odds: {odds['attack']} against {odds['defense']}, {odds['ratio']}{modifier}{so_far}"
    for term in odds["trace"]:
        yield f"  {term['stage']} {term['value']:+}: {term['text']} ({term['rule']})"
    yield "  " + ", ".join(f"{code} {chance:.0%}" for code, chance in odds["outcomes"].items())


def unit_lines(view: Plain) -> Iterator[str]:
    """Yield a line for each unit on the map, by side and hex."""
    on_map = (unit for unit in view["units"] if unit["hex"])
    for unit in sorted(on_map, key=lambda unit: (unit["side"], unit["hex"])):
        face = unit["face"]
        words = [unit["hex"], unit["side"], unit["id"], face["values"], *face["marks"]]
        yield "  " + " ".join(filter(None, words))


def score_line(view: Plain) -> str:
    """Return the score, and how far the game has gone."""
    points = ", ".join(f"{side} {points}" for side, points in view["score"].items())
    return f"Score on turn {view['turn']} of {view['last_turn']}: {points or 'no points are kept'}"


def _unit(unit: Plain) -> str:
    place = f"in {unit['hex']}" if unit["hex"] else f"off the map ({unit['box']})"
    return " ".join(filter(None, [unit["id"], unit["face"]["values"], place]))


def _note(action: Plain) -> str:
    if "cost" in action:
        return f" ({action['cost']:.3g} MP)"
    return f" ({action['odds']['ratio']})" if "odds" in action else ""


def _run_on(verb: str, entries: Sequence[tuple[int, Plain]], most: int) -> str:
    words = [f"[{number}] {action['target']}{_note(action)}" for number, action in entries[:most]]
    if len(entries) > most:
        words.append(f"and {len(entries) - most} more: type `list`")
    text = "  ".join(word.replace(" ", _GLUE) for word in words)
    indents: dict[str, Any] = {"initial_indent": f"{verb}: ", "subsequent_indent": "  "}
    return fill(text, get_terminal_size().columns, break_on_hyphens=False, **indents).replace(
        _GLUE, " "
    )
