"""One of `mazesite.serving` around a tiny application: `probe_site SERVER LISTENER_FD`."""

import asyncio
import select
import selectors
import socket
import sys
from types import SimpleNamespace

import django

from mazesite import serving
from mazesite.serving import many_sockets

SLOW_ACCEPT_S = 7  # daphne's own limit is 5 s


async def application(scope, receive, send):
    from lobbies.consumers.outbox import WRITE_NOW

    await receive()
    if scope["path"] == "/refused":
        daphne = send.func.__self__  # it tidies each second, here at the worst moment
        asyncio.current_task().add_done_callback(lambda _task: daphne.application_checker())
        await send({"type": "websocket.close"})
        return
    if scope["path"] == "/slow":
        await asyncio.sleep(SLOW_ACCEPT_S)
    await send({"type": "websocket.accept"})
    write_now = scope["extensions"][WRITE_NOW]["write"]
    if scope["path"] == "/firehose":
        for _ in range(32):  # more than the kernel will hold
            write_now("x" * 2**19)
    while text := (await receive()).get("text"):
        write_now(text)


def select_as_on_windows(_selector, readers, writers, errors, timeout):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return select.select(readers, writers, errors, timeout)


if __name__ == "__main__":
    if "--as-on-windows" in sys.argv:
        sys.modules["uvloop"] = None
        selectors.SelectSelector._select = select_as_on_windows
        many_sockets.install()
    django.setup()
    sys.modules["mazesite.asgi"] = SimpleNamespace(application=application)
    serving.PING_INTERVAL_S = 0.5
    listener = socket.socket(fileno=int(sys.argv[2]))
    if sys.argv[1] == "daphne":
        from mazesite.serving import under_daphne

        under_daphne.run(listener)
    else:
        from mazesite.serving import under_uvicorn

        under_uvicorn.run(listener, workers=1)
