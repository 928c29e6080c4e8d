"""Interpreter settings that keep the event loop's pauses short."""

import gc
import sys


def favour_the_event_loop() -> None:
    """Call once the application is loaded."""
    # Modules never become garbage, and a full collection over thousands of sockets stops every
    # match for as long as it takes.
    gc.collect()
    gc.freeze()
    # Young collections are kept small, and full ones rare.
    gc.set_threshold(1000, 1, 500)
    # A thread that renders a page would otherwise keep the loop waiting for 5 ms at each turn.
    sys.setswitchinterval(0.0005)
