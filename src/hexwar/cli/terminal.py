"""People at the terminal. It speaks on standard error, to leave standard output to the answer."""

import sys
from collections.abc import Mapping, Sequence
from copy import copy
from random import Random
from typing import Any

import typer

from hexwar.cli import prompts
from hexwar.cli.output import printable
from hexwar.cli.prompts import Plain
from hexwar.engine import CHANCE, Bot, Match, OrdersReport, State
from hexwar.errors import IllegalAction, UndoError


class PlayerLeft(Exception):
    """The person has stopped playing."""


class Terminal:
    """Plays a match on, and asks for each decision of a seat that has no bot."""

    def __init__(self, match: Match[Any], bots: Mapping[str, Bot]) -> None:
        self._match, self._bots = match, bots
        self._people = [seat for seat in match.state.seats if seat not in bots]
        history = match.history
        this_turn = (n for n, moment in enumerate(history) if moment.state.turn == match.state.turn)
        self._told = dict.fromkeys(
            self._people, next(this_turn, 0) + bool(match._opened and history)
        )
        self._heading = ""
        self._lines: list[int] = []  # The length of the history before each line that was played.

    def play(self) -> None:
        """Play until the game ends, or until `quit`, Ctrl-C or the end of input."""
        match = self._match
        try:
            while player := match.state.player:
                if player in self._bots:
                    match.apply(self._bots[player].choose(match.state.view(player)))
                elif player == CHANCE:
                    self._enter_die()
                else:
                    self._decide(player)
        except PlayerLeft:
            return
        for seat in self._people:
            self._tell_news(seat)

    def _decide(self, seat: str) -> None:
        """Show a seat its decision, and take lines until one changes the game."""
        self._tell_news(seat)
        state = self._match.state
        view = state.view(seat).to_plain()
        self._tell_phase(state)
        _tell(*prompts.decision(view))
        while self._match.state is state:
            line = _ask(f"{seat}> ")
            word, _, rest = line.casefold().partition(" ")
            match word, rest:
                case "quit", "":
                    raise PlayerLeft
                case "" | "?" | "help", _:
                    _tell(*prompts.decision(view), prompts.HELP)
                case "list", "":
                    _tell(*prompts.decision(view, whole=True))
                case "units", "":
                    _tell(*prompts.unit_lines(view))
                case "score", "":
                    _tell(prompts.score_line(view))
                case "undo", "":
                    self._undo(seat)
                case "odds", _:
                    self._tell_odds(view, rest.strip())
                case _:
                    self._order(view, line)

    def _order(self, view: Plain, line: str) -> None:
        match, actions = self._match, view["actions"]
        numbered = {str(number): each["action"] for number, each in enumerate(actions, start=1)}
        places = {e["target"]: e["action"] for e in reversed(actions) if e["takes"] == "place"}
        line = (places | numbered).get(line, line)
        if line.isdigit():
            _tell(f"No: the actions are numbered 1 to {len(actions)}, and none names hex {line}.")
            return
        odds, _ = self._tried(view["seat"], line)
        if odds and odds[-1]["commits"]:
            _tell(*prompts.odds_lines(odds[-1]))
            # Lines from a pipe were written beforehand, and hold no answer to this.
            if sys.stdin.isatty() and _ask("Go ahead? [Y/n] ").casefold() not in ("", "y", "yes"):
                return
        length = len(match.history)
        report = match.orders(line, seat=view["seat"])
        if len(match.history) > length:
            self._lines.append(length)
        _tell(*_trouble(report))

    def _tried(self, seat: str, line: str) -> tuple[Sequence[Plain], OrdersReport]:
        """Play a line on a sample, up to the first die, and return the odds met on the way."""
        state = self._match.state
        sample = state.view(seat).sample(Random(0)).replace(forced=state.forced)
        trial = Match(sample, 0, auto_roll=False)
        report, found = trial.orders(line, seat=seat), []
        for moment in trial.history:
            offered = sample.view(seat).to_plain()["actions"]
            found += [
                e["odds"] for e in offered if e["action"] == str(moment.action) and "odds" in e
            ]
            if found and found[-1]["commits"]:
                break
            sample = moment.state
        return found, report

    def _tell_odds(self, view: Plain, attack: str) -> None:
        if not attack:
            rated = [
                f"  {e['action']}: {e['odds']['ratio']}" for e in view["actions"] if "odds" in e
            ]
            lines = [*prompts.odds_lines(view["odds"])] if view["odds"] else []
            _tell(*([*lines, *rated] or ["No attack is in hand: try `odds HEX with UNIT, UNIT`."]))
            return
        order = attack if "attack" in attack else f"attack {attack}"
        odds, report = self._tried(view["seat"], order)
        if odds and not report.mistake:
            _tell(*prompts.odds_lines(odds[-1]))
        else:
            _tell(*(_trouble(report) or ["Name the attackers: `odds HEX with UNIT, UNIT`."]))

    def _undo(self, seat: str) -> None:
        match = self._match
        length = self._lines[-1] if self._lines else max(len(match.history) - 1, 0)
        players = {moment.player for moment in match.history[length:]}
        try:
            if players - {seat, CHANCE}:
                raise UndoError
            for each in (copy(match), match):  # The copy first, so that it is all or nothing.
                while len(each.history) > length:
                    each.undo()
        except UndoError:
            _tell("No: a roll, a reveal or another seat's action cannot be taken back.")
            return
        _tell("Taken back." if players else "No: there is nothing to undo.")
        del self._lines[-1:]
        self._told = {each: min(told, length + 1) for each, told in self._told.items()}

    def _enter_die(self) -> None:
        match = self._match
        step = match.state.step
        if step.seen_by(match.state) is not None:  # Nobody at the table may see a secret draw.
            match.roll()
            return
        for seat in self._people:
            self._tell_news(seat)
        line = _ask(f"{step.prompt}: the result, or nothing to have it rolled> ")
        if line.casefold() == "quit":
            raise PlayerLeft
        try:
            match.apply(step.verb(line.removeprefix(step.verb).strip())) if line else match.roll()
        except IllegalAction as refusal:
            _tell(f"No: {refusal}")

    def _tell_news(self, seat: str) -> None:
        """Print what a seat has seen happen since it was last told."""
        states = [self._match._start, *(moment.state for moment in self._match.history)]
        for n in range(self._told[seat], len(states)):
            if events := [event for event in states[n].events if event.known_to(seat)]:
                self._tell_phase(states[max(n - 1, 0)])
                _tell(*map(prompts.news, events))
        self._told[seat] = len(states)

    def _tell_phase(self, state: State[Any, Any]) -> None:
        heading = f"== Turn {state.turn}, {state.phase} =="
        if heading != self._heading:
            _tell("", heading)
            self._heading = heading


def _trouble(report: OrdersReport) -> list[str]:
    if mistake := report.mistake:
        lines = [f"No: {IllegalAction(mistake.rule, mistake.reason)}"]
        return lines if report.left == mistake.order else [*lines, _left(report)]
    return [_left(report)] if report.left else []


def _left(report: OrdersReport) -> str:
    return "Not carried out: " + report.left.replace("\n", "; ")


def _tell(*lines: str) -> None:
    for line in lines:
        typer.echo(printable(line), err=True)


def _ask(prompt: str) -> str:
    try:
        typer.echo(printable(prompt), err=True, nl=False)
        return input().strip()
    except (EOFError, KeyboardInterrupt):
        _tell("")
        raise PlayerLeft from None
