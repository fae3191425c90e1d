"""A click on the board, against the library's own work for it, late in June 6's campaign."""

import statistics
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import hexwar
from hexwar.web.server import Server
from hexwar.web.table import Table
from tests.web.asking import answer, board

EARLIER_ACTIONS = 5000
CLICKS = 100
GRACE = 0.1


def played_on(match, bot, count):
    """The actions of random play, each with the time of its `apply` and the next plain view."""
    for _ in range(count):
        seat = match.state.player
        action, start = str(bot.choose(match.state.view(seat))), time.process_time()
        match.apply(action)
        match.state.view(match.state.player or seat).to_plain()
        yield action, time.process_time() - start


def clicked(match, actions, record):
    """The processor time of each action as a request to a server that saves the record."""
    server = Server("127.0.0.1", 0, match.state.seats)
    server.offer_table(Table(match, {}, record))
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    try:
        table = [board(link) for link in (*server.links.values(), server.url)][-1]
        for action in actions:
            log = table["log"]
            seen = {"edition": log["edition"], "entries": log["first"] + len(log["entries"])}
            click = {"version": table["version"], "actions": [action], **seen}
            start = time.process_time()
            table = answer(f"{server.url}play", click)
            yield time.process_time() - start
    finally:
        server.should_exit = True
        thread.join()


def figure():
    match, bot = hexwar.Match(hexwar.load("june6").start("campaign"), seed=1), hexwar.RandomBot(1)
    for _ in range(EARLIER_ACTIONS):
        match.apply(bot.choose(match.state.view(match.state.player)))
    served = hexwar.Match.open(match.record())
    actions, own = zip(*played_on(match, bot, CLICKS), strict=True)
    with TemporaryDirectory() as folder:
        whole = list(clicked(served, actions, Path(folder) / "game.jsonl"))
    shares = [click / (2 * work + GRACE) for click, work in zip(whole, own, strict=True)]
    measured = f"{statistics.median(shares):.2f} of the limit, {max(shares):.2f} at worst"
    medians = (f"{1000 * statistics.median(times):.0f} ms" for times in (whole, own))
    detail = f"{' against '.join(medians)}, on turn {match.state.turn}"
    return "june6: a click on the board", measured, "at most 1", detail
