"""Contexts over the ranks of an mpi4py communicator."""

from __future__ import annotations

import builtins
import json
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from . import _core, _errors
from ._contexts import warn_of_idle_gpu
from ._core import Context
from ._errors import DeviceError, InvalidValue

T = TypeVar("T")
#: The other rank, an address and a number of bytes.
Message = tuple[int, int, int]


class Transport:
    """What the binding calls to move bytes. It has a communicator of its own, which no message of the program meets."""

    def __init__(self, mpi: Any, given: Any) -> None:
        self._mpi, self._given = mpi, given
        self._own, request = given.Idup()
        self._requests = [request]

    def __del__(self) -> None:
        if self._given is None and not self._mpi.Is_finalized():
            self._own.Free()

    def _memory(self, address: int, size: int) -> list[Any]:
        if self._mpi.Is_finalized():
            raise DeviceError("MPI.Finalize has been called")
        return [self._mpi.memory.fromaddress(address, size), self._mpi.BYTE]

    def start_gather(self, mine: int, everyones: int, size: int) -> None:
        """Start an all-gather between these addresses."""
        sent, received = self._memory(mine, size), self._memory(everyones, size * self._own.size)
        self._requests.append(self._own.Iallgather(sent, received))

    def start_exchange(self, sends: list[Message], receives: list[Message]) -> None:
        """Start all of these."""
        for start, messages in ((self._own.Irecv, receives), (self._own.Isend, sends)):
            self._requests += [start(self._memory(address, size), peer) for peer, address, size in messages]

    def is_done(self) -> bool:
        """Whether all that was started has ended."""
        if not self._mpi.Request.Testall(self._requests):
            return False
        self._requests, self._given = [], None
        return True

    def abort(self) -> None:
        """End every rank's process."""
        if not self._mpi.Is_finalized():
            (self._own if self._given is None else self._given).Abort(1)


def distributed(comm: Any, *, memory_limit: int = 0, repeatable: bool = False) -> Context:
    """A context whose objects are divided among the ranks of an mpi4py communicator.

    All ranks call this, and then make the same calls in the same order. Each takes a GPU of its machine, or the CPU, as
    ``RIG_DEVICE`` says. A rank that has waited ``RIG_TIMEOUT`` seconds for another, 300 by default, ends the job.

    Parameters
    ----------
    comm : mpi4py.MPI.Intracomm
        It is duplicated, so it may be used for other messages, or freed.
    memory_limit, repeatable
        As in `Context.create`, for this rank's device.

    Examples
    --------
    >>> from mpi4py import MPI
    >>> cluster = rig.distributed(MPI.COMM_WORLD)
    >>> u = rig.Vector.from_tuples([cluster.rank], [1], size=cluster.ranks, context=cluster)
    >>> u.nvals == cluster.ranks, len(u.local_tuples()[0])
    (True, 1)
    """
    mpi = sys.modules.get("mpi4py.MPI")  # Importing it would start MPI.
    if mpi is None or not isinstance(comm, mpi.Comm):
        raise TypeError(f"comm is an mpi4py communicator, such as MPI.COMM_WORLD, and not {comm!r}")
    if not mpi.Is_initialized() or mpi.Is_finalized():
        raise InvalidValue("distributed: call it between MPI.Init and MPI.Finalize")
    if comm == mpi.COMM_NULL or comm.Is_inter():
        raise InvalidValue("distributed: the communicator is MPI.COMM_NULL, or an intercommunicator")
    context = _core.connect(Transport(mpi, comm), comm.rank, comm.size, memory_limit, repeatable)
    warn_of_idle_gpu(context)
    return context


def on_each_rank(context: Context, name: str, work: Callable[[], T]) -> T:
    """What `work` makes of data that may differ between ranks. If it fails on any, all raise the lowest one's error."""
    if context.ranks == 1:
        return work()
    try:
        result = work()
    except Exception as error:
        kind = next(kind for kind in type(error).__mro__ if kind.__module__ in (_errors.__name__, "builtins"))
        _raise_lowest(_core.gather_texts(context, name, json.dumps([kind.__name__, str(error)])), error)
        raise
    _raise_lowest(_core.gather_texts(context, name, ""), None)
    return result


def _raise_lowest(reports: list[str], cause: Exception | None) -> None:
    for rank, report in enumerate(reports):
        if report:
            name, message = json.loads(report)
            kind: Any = getattr(_errors, name, None) or getattr(builtins, name)
            # Some classes, such as UnicodeError's, need more than a message to be initialised.
            raise kind.__new__(kind, f"{message} (on rank {rank})") from cause


def refuse(context: Context, deed: str, advice: str = "to(context) brings an object whole to one device") -> None:
    """Raise for what would gather an object unasked, or take one rank's part for the whole."""
    if _core.is_distributed(context):
        raise InvalidValue(f"{deed} is not distributed, and gathers nothing; {advice}")
