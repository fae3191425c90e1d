"""Print the planner's strength and cost: `python -m tests.benchmarks.strength FILE [GAME ...]`.

Each game's result is added to FILE as it ends, and a later run goes on from there.
docs/bots.md gives the method.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import hexwar
from hexwar.bots.seating import seated
from hexwar.simulation.estimates import Sample

FIRST_SEED = 2001
MOST_COST = 10


class Trial(NamedTuple):
    """Each of some `seeds` is played from both seats. The `goal` is a share of decided games."""

    game: str
    scenario: str
    seeds: int = 50
    goal: float = 0.7


TRIALS = [
    Trial("salerno", "avalanche"),
    Trial("kasserine", "faid-pass"),
    Trial("sicily", "gela"),
    Trial("june6", "caen"),
    Trial("noretreat", "gothic-line"),
    Trial("salerno", "campaign", 10, 0.6),
    Trial("kasserine", "campaign", 10, 0.6),
    Trial("sicily", "campaign", 10, 0.6),
    Trial("sicily", "husky", 10, 0.6),
    Trial("june6", "cherbourg", 10, 0.6),
    Trial("noretreat", "short", 10, 0.6),
]


class Timed:
    """A bot that adds up the processor time of its choices."""

    def __init__(self, bot):
        self.bot, self.seconds = bot, 0.0

    def choose(self, view):
        start = time.process_time()
        action = self.bot.choose(view)
        self.seconds += time.process_time() - start
        return action


def play(name, scenario, seed, attacking):
    game = hexwar.load(name)
    match = hexwar.Match(game.start(scenario), seed=seed)
    attacker = game.scenario(scenario).attacker or game.sides[0]
    sides = attacker, match.state.enemy(attacker)
    planner, greedy = sides if attacking else reversed(sides)
    makers = {planner: hexwar.PlannerBot, greedy: hexwar.GreedyBot}
    bots = {seat: Timed(bot) for seat, bot in seated(makers, seed).items()}
    winner = match.play(bots).winner
    result = {planner: "won", None: "drawn", greedy: "lost"}[winner]
    return {"result": result, "planner": bots[planner].seconds, "greedy": bots[greedy].seconds}


def fixtures(trials):
    """The games to play, in an order that keeps all the trials equally far along."""
    games = [
        (n / trial.seeds, trial.game, trial.scenario, FIRST_SEED + n, attacking)
        for trial in trials
        for n in range(trial.seeds)
        for attacking in (True, False)
    ]
    return [game[1:] for game in sorted(games)]


def row(trial, played):
    games = {key: game for key, game in played.items() if key[:2] == trial[:2]}
    tally = Counter((attacking, game["result"]) for (*_, attacking), game in games.items())
    seats = ["-".join(str(tally[a, r]) for r in ("won", "drawn", "lost")) for a in (True, False)]
    decided = Sample()
    for game in games.values():
        if game["result"] != "drawn":
            decided.add(game["result"] == "won")
    share = decided.rate()
    planner, greedy = (sum(game[bot] for game in games.values()) for bot in ("planner", "greedy"))
    won = f"{share.value:.0%} ({100 * share.low:.0f} to {100 * share.high:.0f})"
    return [
        f"`{trial.game} {trial.scenario}`",
        marked(str(len(games)), len(games) < 2 * trial.seeds),
        *seats,
        marked(won, share.value < trial.goal),
        f"{planner / len(games):.1f} s",
        marked(f"{planner / greedy:.1f}", planner > MOST_COST * greedy),
    ]


def marked(text, missed):
    return f"**{text}**" if missed else text


def main(file, *names):
    path = Path(file)
    lines = path.read_text().splitlines() if path.exists() else []
    played = {tuple(key): game for key, game in map(json.loads, lines)}
    trials = [trial for trial in TRIALS if trial.game in names or not names]
    for key in fixtures(trials):
        if key not in played:
            played[key] = play(*key)
            with path.open("a") as results:
                print(json.dumps([key, played[key]]), file=results)
    print(
        "| scenario | games | attacking | defending | decided games won | cost | times greedy's |"
    )
    print("|---" * 7 + "|")
    for trial in trials:
        print("|", " | ".join(row(trial, played)), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
