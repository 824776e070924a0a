"""Lets Ctrl-C stop compiled work.

Solvers and generators look for no signal, since that would be in their measured times. So work that may be long is
done in a copy of this process, which can be killed.
"""

import contextlib
import ctypes
import os
import pickle
import signal
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import BinaryIO, NoReturn, TypeVar

Result = TypeVar("Result")
# Off in a solver that is being measured, which would pay for the copy.
is_wanted = True
_prctl = ctypes.CDLL(None).prctl


def end_with_parent(by: signal.Signals) -> None:
    set_parent_death_signal = 1
    _prctl(set_parent_death_signal, int(by))


def _work_and_end(action: Callable[[], object], sink: BinaryIO) -> NoReturn:
    try:
        end_with_parent(signal.SIGKILL)
        try:
            outcome = action()
        except Exception as error:
            outcome = error
        pickle.dump(outcome, sink, protocol=5)
        sink.flush()
    finally:
        os._exit(0)


@contextlib.contextmanager
def _putting_off_ctrl_c() -> Iterator[None]:
    heard: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if heard:
            signal.raise_signal(signal.SIGINT)


def interruptible(action: Callable[[], Result], may_be_long: bool) -> Result:
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not (may_be_long and is_wanted and is_main_thread and callable(signal.getsignal(signal.SIGINT))):
        return action()
    reading_end, writing_end = os.pipe()
    with open(reading_end, "rb") as source, contextlib.ExitStack() as at_the_end:
        # Until the copy's end is arranged.
        with _putting_off_ctrl_c(), open(writing_end, "wb") as sink, warnings.catch_warnings():
            # The copy runs none of the code whose locks another thread may hold.
            warnings.simplefilter("ignore", DeprecationWarning)
            if (copy := os.fork()) == 0:
                _work_and_end(action, sink)
            at_the_end.callback(os.waitpid, copy, 0)
            at_the_end.callback(os.kill, copy, signal.SIGKILL)
        try:
            outcome: Result | Exception = pickle.load(source)
        except (EOFError, pickle.UnpicklingError):
            raise MemoryError("the work was killed, as the system does when memory runs out") from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
