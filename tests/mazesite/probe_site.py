"""One of `mazesite.serving` around a tiny application: `probe_site SERVER LISTENER_FD`."""

import asyncio
import socket
import sys
from types import SimpleNamespace

import django

from mazesite import serving

SLOW_ACCEPT_S = 7  # daphne's own limit is 5 s


async def application(scope, receive, send):
    from lobbies.consumers.outbox import WRITE_NOW

    await receive()
    if scope["path"] == "/slow":
        await asyncio.sleep(SLOW_ACCEPT_S)
    await send({"type": "websocket.accept"})
    write_now = scope["extensions"][WRITE_NOW]["write"]
    if scope["path"] == "/firehose":
        for _ in range(32):  # more than the kernel will hold
            write_now("x" * 2**19)
    while text := (await receive()).get("text"):
        write_now(text)


if __name__ == "__main__":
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
