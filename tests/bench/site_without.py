"""`mazesite`, which on SIGUSR1 goes without the overrides that the file `without` names."""

import signal
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import patch

from mazesite import cli


class EveryTransport:
    def __contains__(self, _transport):
        return True


WITHOUT = {
    "write_now": partial(patch, "lobbies.consumers.outbox.Outbox._write_now", None),
    "direct_write": partial(patch, "twisted.internet.reactor.getWriters", EveryTransport),
    "flood_guard": partial(
        patch.multiple,
        "mazesite.serving.flood_guard.FloodGuard",
        feed=lambda _guard, data, parse, _cut_off: parse(data),
        count_frame=lambda _guard: None,
    ),
}


def switch(*_signal):
    left_out.close()
    for name in Path("without").read_text().split():
        left_out.enter_context(WITHOUT[name]())


if __name__ == "__main__":
    left_out = ExitStack()
    signal.signal(signal.SIGUSR1, switch)
    cli.main()
