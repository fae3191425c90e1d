"""Playing a plan's games in other processes, on this machine or on a cluster."""

import gc
import io
import multiprocessing.connection
import os
import pickle
import signal
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from pkgutil import resolve_name
from time import perf_counter
from typing import Any, NamedTuple

import cloudpickle  # type: ignore[import-untyped]
from attrs import astuple

from hexwar.board import CostRule
from hexwar.combat import Modifier
from hexwar.errors import MissingExtra, SimulationError, UsageError
from hexwar.simulation.collector import THRESHOLDS
from hexwar.simulation.interrupts import ctrl_c_deferred
from hexwar.simulation.plan import Plan
from hexwar.simulation.playing import Played

_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 50
_BATCHES_AHEAD = 4
"""For each worker, how many batches may be sent after the oldest that has not come back."""
_SECONDS_FOR_A_WORKER_TO_JOIN = 30
_SECONDS_FOR_WORKERS_TO_STOP = 5
_SECONDS_TO_NOTICE_CTRL_C = 0.2


class _Batch(NamedTuple):
    games: list[list[Played]]
    seconds: float


class Workers(NamedTuple):
    """An executor that plays `width` games at once.

    `stop` ends the workers that are the run's own. An executor without it outlives the run.
    """

    executor: Executor
    width: int
    stop: Callable[[], None] | None = None

    def play(
        self, plan: Plan, indexes: Iterator[int], keep: Callable[[list[Played]], None]
    ) -> None:
        """Play these games and `keep` each as it ends, with only a few in hand at a time."""
        packed = _packed(plan)
        running: dict[Future[_Batch], int] = {}
        sent, size = 0, 1
        try:
            while True:
                horizon = min(running.values(), default=sent) + _BATCHES_AHEAD * self.width
                while sent < horizon and (batch := tuple(islice(indexes, size))):
                    with _worker_errors():
                        running[self.executor.submit(_play_batch, packed, batch)] = sent
                    sent += 1
                if not running:
                    return
                with ctrl_c_deferred():  # It would lose the rest of a batch.
                    wait(running, _SECONDS_TO_NOTICE_CTRL_C, FIRST_COMPLETED)
                    # `wait` never reports a future that was cancelled before a worker took it.
                    for future in [future for future in running if future.done()]:
                        del running[future]
                        with _worker_errors():
                            games, seconds = future.result()
                        fitting = int(_BATCH_SECONDS * len(games) / max(seconds, 1e-6))
                        size = max(1, min(fitting, 2 * size, _LARGEST_BATCH))
                        for game in games:
                            keep(game)
        finally:
            with ctrl_c_deferred():
                for game in self._salvage(running):
                    keep(game)

    def _salvage(self, running: Collection[Future[_Batch]]) -> Iterator[list[Played]]:
        """Give up these batches, and yield the games of those that have ended."""
        if running and self.stop:
            self.stop()
            wait(running, _SECONDS_FOR_WORKERS_TO_STOP)  # A batch may be on its way back.
        for future in running:
            if future.done() and not future.cancelled() and not future.exception():
                yield from future.result().games
            elif not self.stop:
                future.cancel()


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    """Start worker processes on this machine. They end at once if the run fails."""
    listener, alarm = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, initializer=_serve_until, initargs=(listener,))
    with listener, alarm, pool:
        try:
            yield Workers(pool, jobs, stop=lambda: alarm.send(None))
        except BaseException:
            alarm.send(None)
            raise


@contextmanager
def dask_cluster(address: str, jobs: int | None) -> Iterator[Workers]:
    """Connect to a Dask scheduler, and yield its workers.

    If a worker dies, Dask plays its games again on another.
    """
    if not address.strip():  # Given none, Dask would start a cluster of its own.
        raise UsageError("the cluster's address is empty")
    try:
        import distributed
    except ImportError:
        raise MissingExtra("a cluster needs the `cluster` extra: pip install distributed") from None
    connect: Any = distributed.Client
    try:
        client = connect(address, set_as_default=False)
    except (OSError, ValueError) as cause:
        raise SimulationError(f"cannot reach a Dask scheduler at {address}: {cause}") from cause
    try:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER_TO_JOIN)
        except TimeoutError:
            raise SimulationError(f"the Dask scheduler at {address} has no worker") from None
        # Leave room for workers that are still joining.
        yield Workers(client.get_executor(pure=False), jobs or 8 + sum(client.nthreads().values()))
    finally:
        client.close()


@contextmanager
def _worker_errors() -> Iterator[None]:
    """Turn any error into a `SimulationError`. A game's own errors come back in its row."""
    try:
        yield
    except CancelledError:
        raise SimulationError("the games were cancelled: the executor or cluster is gone") from None
    except Exception as cause:
        raise SimulationError(f"a worker failed: {type(cause).__name__}: {cause}") from cause


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Sends by value what a worker cannot import: lambdas, and a script's bots and house rules."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Modifier | CostRule):
            rebuild, arguments = value.__reduce__()
            if rebuild is resolve_name and arguments[0].startswith("__main__:"):
                return type(value), astuple(value, recurse=False)
        return super().reducer_override(value)


def _packed(plan: Plan) -> bytes:
    packed = io.BytesIO()
    try:
        _Packer(packed).dump(plan)
    except Exception as cause:
        raise UsageError(
            f"a bot, a measure or a house rule cannot be sent to a worker ({cause}): use one job"
        ) from cause
    return packed.getvalue()


_unpacked: Callable[[bytes], Plan] = lru_cache(maxsize=4)(pickle.loads)


def _play_batch(packed: bytes, indexes: tuple[int, ...]) -> _Batch:
    plan, began = _unpacked(packed), perf_counter()
    return _Batch([plan.play(index) for index in indexes], perf_counter() - began)


def _serve_until(alarm: Any) -> None:
    """Leave Ctrl-C to the parent, and end this process when it says so or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*THRESHOLDS)
    parent = multiprocessing.parent_process()

    def watch() -> None:
        multiprocessing.connection.wait([alarm, parent.sentinel] if parent else [alarm])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
