"""Who may talk to the server: only a page of its own, opened by one of its links."""

import secrets
from collections.abc import Collection, Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src blob: data:; "
        "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "referrer-policy": "same-origin",  # The token is in the address.
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


def new_token() -> str:
    """Return a secret that nobody can guess."""
    return secrets.token_urlsafe(18)


class Guard:
    """Answers 403 unless a request's path begins with a token, and its host and origin are ours.

    `tokens` gives the seat of each token, or None for the host's. The app finds that in
    `request.state.seat`. `names` are the host names that may be used besides a bare address,
    which no stranger's name server can stand behind.
    """

    def __init__(
        self, app: ASGIApp, tokens: Mapping[str, str | None], names: Collection[str]
    ) -> None:
        self._app = app
        self._tokens = tokens
        self._names = names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        given = scope["path"].removeprefix("/").partition("/")[0].encode()
        known = [token for token in self._tokens if secrets.compare_digest(token.encode(), given)]
        if known and self._is_ours(Headers(scope=scope)):
            scope["state"] = {"seat": self._tokens[known[0]]}
            await self._app(scope, receive, send_guarded)
        else:
            refusal = PlainTextResponse("Forbidden: use a link that `hexwar serve` printed.", 403)
            await refusal(scope, receive, send_guarded)

    def _is_ours(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return False
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False
