"""Starts the program, and shows its messages and its progress where a terminal or a notebook has them."""

import codecs
import ctypes
import os
import re
import signal
import subprocess
import sys
import tty
from collections.abc import Collection
from pathlib import Path
from typing import Any

from .interrupting import end_with_parent

# The program begins each state of its bar with this, and a message that takes the bar's place.
_CLEAR = "\r\x1b[K"


def _own_processors() -> set[int]:
    """Under OMP_PROC_BIND, loading OpenMP binds this thread to one of its places. A child would inherit that."""
    processors = os.sched_getaffinity(0)
    for file in set(re.findall(rb"/.*/lib[gi]?omp5?(?:-\w+)?\.so[.\d]*$", Path("/proc/self/maps").read_bytes(), re.M)):
        openmp = ctypes.CDLL(os.fsdecode(file))
        for place in range(openmp.omp_get_num_places()):
            numbers = (ctypes.c_int * openmp.omp_get_place_num_procs(place))()
            openmp.omp_get_place_proc_ids(place, numbers)
            processors.update(numbers)
    return processors


def _start(command: list[str], messages: Any) -> "subprocess.Popen[bytes]":
    """The program stops, with its rows kept, if this process dies: as when a notebook's kernel is restarted."""
    processors = _own_processors()

    def settle() -> None:
        end_with_parent(signal.SIGTERM)
        os.sched_setaffinity(0, processors)

    return subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=messages, preexec_fn=settle
    )


def error_in(messages: str) -> str:
    last = re.sub(r"\x1b\[[0-9;]*[mK]", "", messages).strip().splitlines()[-1:]
    return "".join(line.removeprefix("error: ") for line in last if line.startswith("error: "))


class _Display:
    """A notebook knows a carriage return but cannot clear a line, so blanks wipe the bar."""

    def __init__(self, own_solvers: Collection[str]) -> None:
        self.has_bar = sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")
        self.error = ""
        self._unended, self._bar = "", ""
        # Their commands say nothing to the user.
        self._unshown = [f"{label} is the program: " for label in own_solvers]

    def show(self, text: str) -> None:
        *lines, self._unended = (line.rpartition(_CLEAR)[2] for line in (self._unended + text).split("\n"))
        shown = ""
        for line in lines:
            # An error is raised, and so not printed too.
            self.error = error_in(line) or self.error
            if not error_in(line) and not any(words in line for words in self._unshown):
                shown += line + "\n"
        bar = self._unended if self.has_bar else ""
        if shown or bar != self._bar:
            wiping = f"\r{' ' * len(self._bar)}\r" if self._bar else ""
            print(wiping + shown + bar, end="", file=sys.stderr, flush=True)
            self._bar = bar


def follow(command: list[str], own_solvers: Collection[str]) -> tuple[int, str]:
    """Returns the program's status and its error."""
    display = _Display(own_solvers)
    # It draws its bar only on a terminal.
    messages, sink = os.openpty() if display.has_bar else os.pipe()
    if display.has_bar:
        tty.setraw(sink)
    with open(messages, "rb", buffering=0) as source:
        with open(sink, "wb") as end:
            process = _start(command, end)
        decoder = codecs.getincrementaldecoder("utf-8")("backslashreplace")
        interruption = None
        while True:
            try:
                if not (piece := source.read(1 << 16)):
                    break
                display.show(decoder.decode(piece))
            except KeyboardInterrupt as error:
                process.send_signal(signal.SIGKILL if interruption else signal.SIGINT)
                interruption = error
            except OSError:  # how a terminal ends
                break
    status = process.wait()
    if interruption or status in (130, -signal.SIGINT):
        raise interruption or KeyboardInterrupt
    return status, display.error
