"""An outside program for open grids, with the fault that its argument names. It adds its process to the file "pids"."""

import mmap
import os
import subprocess
import sys
import time

fault = sys.argv[1]


def say(line):
    print(line, flush=fault != "unflushed" or line.startswith("mazebench"))


def note(name, value):
    with open(name, "a") as file:
        print(value, file=file)


def in_child(code):
    child = subprocess.Popen([sys.executable, "-S", "-c", code], start_new_session=True, stdout=subprocess.PIPE)
    note("pids", child.pid)
    return child


def spin(seconds):
    return f"import time\nwhile time.process_time() < {seconds}: pass"


note("pids", os.getpid())
if fault == "banner":
    say("Welcome to Solver 3000")
if fault == "slow-start":
    time.sleep(0.3)
if fault == "unflushed-greeting":
    print("mazebench 1")
    sys.stdin.readline()
greeted = time.monotonic()
say({"version": "mazebench 2", "promise": "mazebench 1 fastest"}.get(fault, "mazebench 1 shortest parallel moves=4"))

for line in sys.stdin:
    request, *words = line.split()
    if request == "prepare":
        note("threads", f"{words[1]} {os.environ['OMP_NUM_THREADS']}")
        if fault in ("leaves-child", "hangs"):
            in_child("import time; time.sleep(3600)")
        if fault == "hoards":
            in_child("import time; x = b'x' * (64 << 20); print(flush=True); time.sleep(3600)").stdout.readline()
        if fault == "maps-file":
            mapped = mmap.mmap(os.open("large", os.O_RDONLY), 0, prot=mmap.PROT_READ)
            mapped.find(b"x")
        if fault == "fills-memfd":
            os.sendfile(os.memfd_create("table"), os.open("large", os.O_RDONLY), 0, 64 << 20)
        if fault == "slow-preparation":
            time.sleep(0.3)
        say("decline not this grid" if fault == "declines" else "ready")
        continue
    x1, y1, x2, y2 = map(int, words)
    if fault == "hangs":
        time.sleep(3600)
    if fault == "waits":
        note("waiters", os.getpid())
        while os.path.exists("hold"):
            pass
    if fault == "naps":
        time.sleep(1)
    if fault == "dies":
        print("noise\n" * 50_000 + "the last words", file=sys.stderr, flush=True)
        os.abort()
    if fault == "works-in-child":
        in_child(spin(0.1)).wait()
    while fault.startswith("floods"):
        {"floods": sys.stdout, "floods-errors": sys.stderr}.get(fault, sys.stdout).write(
            {"floods-counts": "count a 1\n", "floods-blanks": "\n"}.get(fault, "1 ") * 10_000
        )
    say("count turns 1")
    honest = f"path {x1} {y1} {x2} {y1} {x2} {y2}"
    answers = {
        "jumps": f"path {x1} {y1} {x2} {y2}",
        "detours": f"path {x1} {y1} {x2} {y1} {x1} {y1} {x2} {y1} {x2} {y2}",
        "repeats": f"path {x1} {y1} {x1} {y1} {x2} {y1} {x2} {y2}",
        "gives-up": "none",
        "leaves-grid": f"path {x1} {y1} 2000000000 {y1} {x2} {y2}",
        "chatters": "searching...",
        "odd": "path 1 1 2",
    }
    note("awake", time.monotonic() - greeted)
    say(answers.get(fault, honest))
