"""One seat against bots, behind Gymnasium's interface."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from hexwar.bots.seating import Lineup, bot_maker, by_seat, seated
from hexwar.errors import IllegalAction, UnknownName
from hexwar.rl.environment import Environment

Packed = NDArray[np.int16]


class SoloEnvironment(gymnasium.Env[Packed, SupportsIndex]):
    """What `solo_env` returns. `table` is the compact `Environment` at which all seats play."""

    metadata = Environment.metadata

    def __init__(self, table: Environment, seat: str, bots: Lineup) -> None:
        if seat not in table.possible_agents:
            raise UnknownName("seat", seat, table.possible_agents)
        self.table, self.seat, self.render_mode = table, seat, table.render_mode
        others = [other for other in table.possible_agents if other != seat]
        self._makers = {other: bot_maker(bot) for other, bot in by_seat(bots, others).items()}
        self.action_space, self.observation_space = table.action_space(seat), table.state_space
        self.reset()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Packed, dict[str, Any]]:
        """Begin again, and let the bots play until the seat is to act. `options` is unused."""
        super().reset(seed=seed)
        seed = int(self.np_random.integers(2**48)) if seed is None else seed
        self.table.reset(seed)
        self._bots = seated(self._makers, seed)
        self._unpaid = self.table.rewards[self.seat] + self._let_bots_play()
        return self._observed({})

    def step(self, action: SupportsIndex) -> tuple[Packed, float, bool, bool, dict[str, Any]]:
        """Play an index, and let the bots answer.

        A masked action changes nothing, and `info["refused"]` says why.
        """
        reward, self._unpaid, info = self._unpaid, 0.0, {}
        try:
            if not self.table.match.state.result:
                self.table.step(action)
                reward += self.table.rewards[self.seat]
        except IllegalAction as refusal:
            info["refused"] = str(refusal)
        reward += self._let_bots_play()
        observation, info = self._observed(info)
        return observation, reward, self.table.match.state.result is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return, for each index, whether its action is legal now."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        """Return the referee's picture of the game, in the form that the render mode asks for."""
        return self.table.render()

    def _let_bots_play(self) -> float:
        """Return the seat's rewards for what the bots do."""
        table, reward = self.table, 0.0
        while (player := table.match.state.player) in self._bots:
            table.play(self._bots[player].choose(table.match.state.view(player)))
            reward += table.rewards[self.seat]
        return reward

    def _observed(self, info: dict[str, Any]) -> tuple[Packed, dict[str, Any]]:
        seen = self.table.observe(self.seat)
        self._mask = seen["action_mask"]
        return seen["observation"], info | {"action_mask": self._mask}
