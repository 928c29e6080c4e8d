"""Puts Twisted on uvloop, where there is one. Import this before daphne, which would choose."""

import sys

from twisted.internet import asyncioreactor

if sys.platform != "win32" and "twisted.internet.reactor" not in sys.modules:
    import uvloop

    asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]
