"""Step losses (13.2)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.series import TakeLosses

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState  # noqa: F401


@frozen
class Losses(TakeLosses["KasserineState"]):
    """The owner takes a combat's losses from the whole group."""

    rule = "13.2.1"
