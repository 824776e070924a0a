"""Lets Ctrl-C stop compiled work.

Solvers and generators look for no signal, since that would be in their measured times. So work that may be long is
done in a copy of this process, which can be killed.
"""

import ctypes
import os
import pickle
import signal
import threading
import warnings
from collections.abc import Callable
from typing import NoReturn, TypeVar

Result = TypeVar("Result")
# Off in a solver that is being measured, which would pay for the copy.
is_wanted = True
_prctl = ctypes.CDLL(None).prctl


def end_with_parent(by: signal.Signals) -> None:
    set_parent_death_signal = 1
    _prctl(set_parent_death_signal, int(by))


def _work_and_end(action: Callable[[], object], pipe: int) -> NoReturn:
    try:
        end_with_parent(signal.SIGKILL)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            outcome = action()
        except Exception as error:
            outcome = error
        with open(pipe, "wb") as sink:
            pickle.dump(outcome, sink, protocol=5)
    finally:
        os._exit(0)


def interruptible(action: Callable[[], Result], may_be_long: bool) -> Result:
    # Only the main thread hears Ctrl-C.
    if not (may_be_long and is_wanted and threading.current_thread() is threading.main_thread()):
        return action()
    reading_end, writing_end = os.pipe()
    with open(reading_end, "rb") as source:
        try:
            with warnings.catch_warnings():
                # The copy runs none of the code whose locks another thread may hold.
                warnings.simplefilter("ignore", DeprecationWarning)
                if (copy := os.fork()) == 0:
                    _work_and_end(action, writing_end)
        finally:
            os.close(writing_end)
        try:
            outcome: Result | Exception = pickle.load(source)
        except (EOFError, pickle.UnpicklingError):
            raise MemoryError("the work was killed, as the system does when memory runs out") from None
        finally:
            os.kill(copy, signal.SIGKILL)
            os.waitpid(copy, 0)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
