"""Making batches in several processes, since one cannot keep a GPU busy."""

import gc
import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor

from unfalter_train.data.batches import Batches, State
from unfalter_train.data.packing import Arrays

_batches: Batches


class Lanes:
    """Step n comes from lane n mod `train.lanes`, and each lane deals its own part of each deck.

    So the batches depend on the recipe alone, and not on which process is quickest.
    """

    def __init__(self, batches: Batches, count: int) -> None:
        self._batches, self._steps = batches, max(1, batches.steps)
        self.state = [batches.start_of(lane) for lane in range(count)]
        self._pool: ProcessPoolExecutor | None = None
        self._coming: dict[int, Future[tuple[Arrays, State]]] = {}

    def next(self, step: int) -> Arrays:
        """The batch for `step`. Steps are asked for in order."""
        count = len(self.state)
        self._pool = self._pool or ProcessPoolExecutor(
            count, initializer=_open, initargs=(self._batches,)
        )
        for ahead in range(step, min(step + count, self._steps)):
            if ahead not in self._coming:
                self._coming[ahead] = self._pool.submit(_make, ahead, self.state[ahead % count])
        batch, self.state[step % count] = self._coming.pop(step).result()
        if step + 1 == self._steps:
            self._pool.shutdown()
        return batch


def _open(batches: Batches) -> None:
    global _batches
    _batches = batches
    # A forked process must not free its parent's tensors, and leaves Ctrl-C to the parent.
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _make(step: int, state: State) -> tuple[Arrays, State]:
    _batches.state = state
    return _batches.next(step), _batches.state
