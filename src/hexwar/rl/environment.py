"""A match behind PettingZoo's agent-environment cycle."""

from collections.abc import Iterable
from copy import deepcopy
from math import prod
from operator import index as as_integer
from random import Random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from hexwar.engine import Action, Match, State, Verb
from hexwar.errors import UnknownName, UsageError
from hexwar.rl.actions import every_action
from hexwar.rl.observations import Observer
from hexwar.rl.pictures import RENDER_MODES, picture

_SMALL = np.iinfo(np.int16)


class Environment(AECEnv):  # type: ignore[misc]
    """The PettingZoo environment that `env` returns.

    The agents are the seats. Dice are rolled between their actions.

    Attributes:
        actions: The action that each index means.
        planes: The name of each plane of the board's array.
        cells: Each hex's row and column in that array.
        unit_ids: The unit of each row of the units' array.
        unit_columns: The name of each column of that array.
        status_names: The name of each entry of the status array.
        terrain: The planes that never change, which `terrain_planes` names.
        match: The game with all its secrets. Use it to save or draw, and keep it from the agents.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "hexwar_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        start: State[Any, Any],
        verbs: Iterable[Verb] = (),
        render_mode: str | None = None,
        *,
        compact: bool = False,
        score_reward: float = 0,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise UnknownName("render mode", render_mode, self.metadata["render_modes"])
        self.render_mode = render_mode
        self.possible_agents = list(start.seats)
        self.actions = every_action(start, verbs, compact=compact)
        self._compact, self._score_reward = compact, score_reward
        self._indexes = {action: index for index, action in enumerate(self.actions)}
        self._start = start
        self._seeds = Random()
        self._observer = observer = Observer(start, compact=compact)
        self.cells, self.planes, self.unit_ids = observer.cells, observer.planes, observer.unit_ids
        self.unit_columns, self.status_names = observer.unit_columns, observer.status_names
        self._outside_area = start.board.grid.index.keys() - self.cells
        self.terrain, self.terrain_planes = observer.terrain, observer.terrain_planes
        self._shapes = {name: array.shape for name, array in observer.read_all(start).items()}
        size = sum(map(prod, self._shapes.values()))
        self.state_space = spaces.Box(_SMALL.min, _SMALL.max, (size,), np.int16)
        self.action_spaces = {seat: spaces.Discrete(len(self.actions)) for seat in start.seats}
        self.observation_spaces = {seat: self._observation_space() for seat in start.seats}
        self.reset()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of indexes into `actions`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the arrays that `observe` gives."""
        return self.observation_spaces[agent]

    def index(self, action: Action | str) -> int:
        """Return the index of an action or its notation."""
        wanted = Action.parse(action) if isinstance(action, str) else action
        if wanted not in self._indexes:
            raise UsageError(
                f"'{wanted}' is not in the action space: its verb must stand in `Game.verbs` "
                "or in `verbs`, and its target be a counter, a place or in `Game.words`"
            )
        return self._indexes[wanted]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin again. With no `seed`, the dice follow from the last one. `options` is unused."""
        if seed is not None:
            self._seeds.seed(seed := as_integer(seed))
        self.match = Match(self._start, self._seeds.getrandbits(48) if seed is None else seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {seat: {} for seat in self.agents}
        self._leads = _leads(self.match.state)
        self._update()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return what a seat may know, and the mask of its legal actions."""
        view = self.match.state.view(agent)
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self.index(action) for action in self._within_area(view.actions())]] = 1
        arrays = self._observer.read(view)
        seen = {"observation": _packed(arrays)} if self._compact else arrays
        return {**seen, "action_mask": mask}

    def state(self) -> NDArray[np.int16]:
        """Return the whole state with its secrets, for a central critic, as one flat array."""
        return _packed(self._observer.read_all(self.match.state))

    def unpack(self, packed: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """Split a flat array, or a batch of them, into `observation`, `units` and `status`."""
        ends = np.cumsum([prod(shape) for shape in self._shapes.values()])
        parts = zip(self._shapes.items(), np.split(packed, ends[:-1], axis=-1), strict=True)
        return {name: part.reshape(*packed.shape[:-1], *shape) for (name, shape), part in parts}

    def step(self, action: SupportsIndex | None) -> None:
        """Play an index. One that is masked raises `IllegalAction`, and changes nothing."""
        if not self.agents:
            raise UsageError("the game is over and every agent has left: call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.play(self._action_at(action))

    def play(self, action: Action | str) -> None:
        """Play an action that is given as itself. It need not have an index."""
        self.match.apply(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._update()

    def render(self) -> str | NDArray[np.uint8] | None:
        """Return the referee's picture of the game, in the form that the render mode asks for."""
        return picture(self.match.state, self.render_mode) if self.render_mode else None

    def close(self) -> None:
        """Do nothing, since there is nothing to release."""

    def _within_area(self, actions: Iterable[Action]) -> list[Action]:
        """Leave out those that are aimed beyond the area, as an air mission may be."""
        return [action for action in actions if action.target not in self._outside_area]

    def _action_at(self, action: Any) -> Action:
        try:
            if (index := as_integer(action)) >= 0:
                return self.actions[index]
        except (TypeError, IndexError):
            pass
        raise UsageError(f"an action is an index from 0 to {len(self.actions) - 1}, not {action!r}")

    def _update(self) -> None:
        """Update the next agent, the rewards and the terminations after an action."""
        while (actions := self.match.state.actions()) and not self._within_area(actions):
            self.match.apply(actions[0])
        state = self.match.state
        winner = state.result and state.result.winner
        self.agent_selection = state.player or self.agents[0]
        self.terminations = dict.fromkeys(self.agents, state.result is not None)
        self.rewards = {
            seat: 0.0 if not winner else 1.0 if seat == winner else -1.0 for seat in self.agents
        }
        if self._score_reward:
            before, self._leads = self._leads, _leads(state)
            for seat in self.agents:
                self.rewards[seat] += self._score_reward * (self._leads[seat] - before[seat])
        self._accumulate_rewards()

    def _observation_space(self) -> spaces.Dict:
        parts: dict[str, spaces.Space[Any]] = {
            name: spaces.Box(-np.inf, np.inf, shape, np.float32)
            for name, shape in self._shapes.items()
        }
        if self._compact:
            parts = {"observation": deepcopy(self.state_space)}
        return spaces.Dict(parts | {"action_mask": spaces.Box(0, 1, (len(self.actions),), np.int8)})


def _packed(arrays: dict[str, NDArray[np.float32]]) -> NDArray[np.int16]:
    flat = np.concatenate([array.ravel() for array in arrays.values()])
    return np.asarray(np.rint(flat).clip(_SMALL.min, _SMALL.max), np.int16)


def _leads(state: State[Any, Any]) -> dict[str, int]:
    """Return each seat's victory points, less those of the best other seat."""
    score = state.score()
    points = {seat: score.get(seat, 0) for seat in state.seats}
    return {
        seat: own - max((n for other, n in points.items() if other != seat), default=0)
        for seat, own in points.items()
    }
