"""Subtracting each game's luck from its figures, as a control variate."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_RIDGE_GAMES = 20
"""The weights are drawn toward zero as if this many more games had shown luck to be of no use."""


class LuckAdjuster:
    """Learns how far luck moves each figure, and takes that off.

    A game is corrected with what the earlier games taught, and never with its own result. Since
    its luck has a mean of zero, no correction can then bias a mean.
    """

    def __init__(self, kinds_of_luck: int, figures: int) -> None:
        self._games = 0
        self._luck = np.zeros(kinds_of_luck)
        self._figures = np.zeros(figures)
        self._luck_by_luck = np.zeros((kinds_of_luck, kinds_of_luck))
        self._luck_by_figure = np.zeros((kinds_of_luck, figures))

    def adjusted(self, luck: Sequence[float], figures: Sequence[float]) -> list[float]:
        """Return the next game's figures, less what its luck explains."""
        x, y = np.array(luck, float), np.array(figures, float)
        adjusted: list[float] = (y - x @ self._weights() if self._games else y).tolist()
        self._games += 1
        self._luck += x
        self._figures += y
        self._luck_by_luck += np.outer(x, x)
        self._luck_by_figure += np.outer(x, y)
        return adjusted

    def _weights(self) -> NDArray[Any]:
        """Ridge regression of the figures on the luck."""
        ridge = np.diag(self._luck_by_luck.diagonal() * _RIDGE_GAMES / self._games + 1)
        together = self._luck_by_figure - np.outer(self._luck, self._figures / self._games)
        return np.linalg.solve(self._luck_by_luck + ridge, together)
