"""Listening, and the links that lead in."""

import asyncio
import gc
import socket
from collections.abc import Iterable, Sequence
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import uvicorn
from starlette.routing import BaseRoute

from hexwar.engine import MapFiles, Position
from hexwar.errors import UsageError
from hexwar.web.app import application
from hexwar.web.drawing_maps import DrawingMaps
from hexwar.web.guard import Guard, new_token
from hexwar.web.playing import Playing
from hexwar.web.setting_up import SettingUp
from hexwar.web.table import Table

_TICKS_A_MINUTE = 600


class Server(uvicorn.Server):
    """Listens from the moment it is made. `url` is the host's link, and `links` has each seat's."""

    def __init__(self, host: str, port: int, seats: Iterable[str] = ()) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self.socket = socket.create_server((host, port), family=family)
        except OSError as error:
            raise UsageError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
        # Without this, each answer on a kept connection waits 40 ms for an acknowledgement.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address, port = self.socket.getsockname()[:2]
        name = socket.gethostname() if ip_address(address).is_unspecified else host
        tokens = {new_token(): seat for seat in (None, *seats)}
        origin = f"http://{f'[{name}]' if ':' in name else name}:{port}"
        self.url, *links = (f"{origin}/{token}/" for token in tokens)
        self.links = dict(zip(filter(None, tokens.values()), links, strict=True))
        self.table: Table | None = None
        self._tokens, self._names = tokens, ("localhost", name.casefold())

    def offer(self, routes: Sequence[BaseRoute]) -> None:
        """Say what is served."""
        app = Guard(application(routes), self._tokens, self._names)
        # An access log would print the tokens.
        quiet: dict[str, Any] = {"log_level": "warning", "access_log": False}
        plain: dict[str, Any] = {"lifespan": "off", "ws": "none", "proxy_headers": False}
        super().__init__(uvicorn.Config(app, timeout_graceful_shutdown=2, **quiet, **plain))

    def offer_table(
        self, table: Table, first: Position | None = None, file: Path | None = None
    ) -> None:
        """Serve a game to play and set up. A set-up begins as `first`, and is saved to `file`."""
        self.table = table
        self.offer([*Playing(table, self.links).routes(), *SettingUp(table, first, file).routes()])

    def offer_map(self, files: MapFiles) -> None:
        """Serve a map to draw."""
        self.offer(DrawingMaps(files).routes())

    def serve_forever(self) -> None:
        """Serve until Ctrl-C, or until `should_exit` is set."""
        self.run([self.socket])

    async def on_tick(self, counter: int) -> bool:
        # A long game's history is never garbage, and a click must not wait while it is searched.
        if self.table and counter % _TICKS_A_MINUTE == 0:
            gc.collect(1)
            gc.freeze()
        return await super().on_tick(counter)

    async def main_loop(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            if self.table:
                tasks.create_task(self.table.run_bots())
            await super().main_loop()
            gc.unfreeze()
            if self.table:
                self.table.close()
