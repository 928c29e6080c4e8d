"""`mazesite`, which on SIGUSR1 goes without the overrides that the file `without` names."""

import gc
import os
import signal
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from mazesite import cli, tuning

PYTHONS_THRESHOLDS = gc.get_threshold()


@contextmanager
def collector():
    ours = gc.get_threshold()
    gc.set_threshold(*PYTHONS_THRESHOLDS)
    with patch.object(tuning, "gc", SimpleNamespace(collect=lambda *_generation: 0)):
        yield
    gc.set_threshold(*ours)


class EveryTransport:
    def __contains__(self, _transport):
        return True


WITHOUT = {
    "write_now": partial(patch, "lobbies.consumers.outbox.Outbox._write_now", None),
    "direct_write": partial(patch, "twisted.internet.reactor.getWriters", EveryTransport),
    "shortcut": partial(patch, "lobbies.live.shortcut.store", lambda _rows: None),
    "collector": collector,
    "intake": partial(
        patch.multiple,
        "mazesite.serving.intake.Intake",
        feed=lambda _intake, data, parse, _cut_off: parse(data),
        count_frame=lambda _intake: None,
    ),
}


def switch(*_signal):
    left_out.close()
    for name in Path("without").read_text().split():
        left_out.enter_context(WITHOUT[name]())


def note_pause(phase, _details):
    """In the collecting thread's own CPU time, which other programs add little to."""
    global began
    if phase == "start":
        began = time.thread_time()
    elif (ms := (time.thread_time() - began) * 1000) > 1:
        with Path("pauses").open("a") as pauses:
            print(ms, file=pauses)


if __name__ == "__main__":
    left_out = ExitStack()
    signal.signal(signal.SIGUSR1, switch)
    if "serve" in sys.argv:
        gc.callbacks.append(note_pause)
    if os.environ.get("UNHURRIED"):
        tuning.hurry_start_and_exit = lambda: None
    cli.main()
