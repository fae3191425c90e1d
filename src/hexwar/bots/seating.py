"""How bots are named, made and seated."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from random import Random
from typing import Any, TypeAlias

from hexwar.engine import Bot
from hexwar.errors import (
    UnknownName,
    UsageError,
)
from hexwar.packs import cells

BotMaker: TypeAlias = Callable[..., Bot]
"""A bot's class, or a function that returns a bot. If it has a parameter `seed`, it gets one."""

Lineup: TypeAlias = str | BotMaker | Sequence[str | BotMaker] | Mapping[str, str | BotMaker]
"""One kind of bot for all seats, or one for each: in the seats' order, or by seat."""

BOTS = {
    "random": "hexwar.bots.random:RandomBot",
    "greedy": "hexwar.bots.greedy:GreedyBot",
    "planner": "hexwar.bots.planner:PlannerBot",
}
"""The bundled bots, each imported when it is first wanted."""

DEFAULT_BOT = "random"


def imported(path: str) -> Any:
    """Import and return the object at `module:name`, or raise `UsageError`."""
    try:
        return resolve_name(path)
    except (Exception, SystemExit) as cause:  # A user's module may do anything.
        raise UsageError(f"cannot import {path}: {type(cause).__name__}: {cause}") from cause


def bot_maker(bot: str | BotMaker) -> BotMaker:
    """Return the class or function that makes a bot, given its name or `module:Class`."""
    found: Any = bot
    if isinstance(bot, str):
        found = imported(bot if ":" in bot else BOTS[cells.one_of("bot", BOTS, bot)])
    if not callable(found):
        raise UsageError(f"{bot} is not a bot's class: each game needs a new bot")
    maker: BotMaker = found
    return maker


def by_seat(bots: Lineup, seats: Sequence[str]) -> dict[str, str | BotMaker]:
    """Return the bot for each seat. Raises `UsageError` if a seat has none."""
    wanted = f"one bot is needed for each seat ({', '.join(seats)})"
    if isinstance(bots, Mapping):
        for seat in bots:
            if seat not in seats:
                raise UnknownName("seat", seat, seats)
        if empty := [seat for seat in seats if seat not in bots]:
            raise UsageError(f"{wanted}, and {empty[0]} has none")
        return {seat: bots[seat] for seat in seats}
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        return dict.fromkeys(seats, bots)
    if len(bots) != len(seats):
        raise UsageError(f"{wanted}, not {len(bots)}")
    return dict(zip(seats, bots, strict=True))


def seated(bots: Mapping[str, str | BotMaker], seed: int) -> dict[str, Bot]:
    """Return new bots for one game, by seat, as `hexwar play` and `simulate` make them.

    Each is given as in `--bots`, or as its class, and has its own stream of numbers, apart from
    the dice. A name such as `module:Class` imports that module, so take none from a stranger.

    Examples:
        >>> sorted(seated({"allied": "random", "german": "greedy"}, seed=7))
        ['allied', 'german']
    """
    return {
        seat: _made(bot_maker(bot), Random(f"{seed}:bot:{seat}").getrandbits(32))
        for seat, bot in bots.items()
    }


def _made(maker: BotMaker, seed: int) -> Bot:
    name = getattr(maker, "__name__", maker)
    try:
        bot = maker(seed=seed) if "seed" in inspect.signature(maker).parameters else maker()
    except Exception as cause:
        raise UsageError(f"cannot make the bot {name}: {type(cause).__name__}: {cause}") from cause
    if not callable(getattr(bot, "choose", None)):
        raise UsageError(f"{name} is not a bot: it has no method choose(view)")
    return bot
