"""Pins processes to cores, and reads what they have used. Linux only."""

import os
from contextlib import contextmanager, suppress
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, GENERATOR_CORE = CORES[0], CORES[-1]


@contextmanager
def on_server_core():
    """What is started inside stays on that core, with all its threads and children."""
    os.sched_setaffinity(0, {SERVER_CORE})
    try:
        yield
    finally:
        os.sched_setaffinity(0, {GENERATOR_CORE})


def _stats(pids):
    """The fields of /proc/PID/stat after the name, for these processes and their children."""
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if int(path.parent.name) in pids or int(fields[1]) in pids:
                yield fields


def cpu_seconds(pids):
    ticks = sum(int(fields[11]) + int(fields[12]) for fields in _stats(pids))
    return ticks / os.sysconf("SC_CLK_TCK")


def resident_kb(pid):
    return int(next(_stats([pid]))[21]) * os.sysconf("SC_PAGE_SIZE") / 1000
