"""Pins processes to cores, and reads what they have used. Linux only."""

import os
import resource
import time
from contextlib import contextmanager, suppress
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, GENERATOR_CORE = CORES[0], CORES[-1]


def allow_many_sockets():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))


@contextmanager
def on_server_core():
    """What is started inside stays on that core, with all its threads and children."""
    os.sched_setaffinity(0, {SERVER_CORE})
    try:
        yield
    finally:
        os.sched_setaffinity(0, {GENERATOR_CORE})


def with_children(pids):
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            pid, parent = int(path.parent.name), int(path.read_text().rpartition(")")[2].split()[1])
            if pid in pids or parent in pids:
                yield pid


def own_cpu_seconds(pid):
    """The figures in /proc count only in steps of 10 ms."""
    return time.clock_gettime(~pid << 3 | 2)  # the id that clock_getcpuclockid(3) gives


def cpu_seconds_by_pid(pids):
    """Of those that have not ended."""
    used = {}
    for pid in pids:
        with suppress(OSError):
            used[pid] = own_cpu_seconds(pid)
    return used


def cpu_seconds(pids):
    """Of these processes and their children."""
    return sum(cpu_seconds_by_pid(with_children(pids)).values())


def resident_kb(pid):
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1000


def tree_cpu_seconds(pid):
    """Of a process and its children, with those that have ended."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    return cpu_seconds([pid]) + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
