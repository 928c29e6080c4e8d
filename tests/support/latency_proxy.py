"""A loopback TCP proxy that makes a site feel far away, or out of reach."""

import asyncio
import threading
from contextlib import suppress


class LatencyProxy:
    """Delays every byte by half of `round_trip_s` in each direction. Use it in a `with`."""

    def __init__(self, site, round_trip_s):
        self._port, self._delay = site.port, round_trip_s / 2
        self._listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self):
        self._thread.start()
        self._listening.wait()
        return self

    def __exit__(self, *_error):
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join()

    def hold(self):
        """Passes nothing on, yet closes nothing: what a sleeping phone's connection does."""
        self._loop.call_soon_threadsafe(self._flowing.clear)

    def release(self):
        self._loop.call_soon_threadsafe(self._flowing.set)

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        self._done, self._flowing = asyncio.Event(), asyncio.Event()
        self._flowing.set()
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        self._listening.set()
        await self._done.wait()
        server.close()

    async def _connect(self, from_client, to_client):
        with suppress(OSError, asyncio.CancelledError):
            from_site, to_site = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._relay(from_client, to_site), self._relay(from_site, to_client)
            )

    async def _relay(self, reader, writer):
        in_flight = asyncio.Queue()

        async def receive():
            with suppress(OSError):
                while data := await reader.read(65536):
                    in_flight.put_nowait((self._loop.time() + self._delay, data))
            in_flight.put_nowait(None)

        async def deliver():
            while packet := await in_flight.get():
                due, data = packet
                await asyncio.sleep(due - self._loop.time())
                await self._flowing.wait()
                if not writer.is_closing():
                    writer.write(data)

        try:
            await asyncio.gather(receive(), deliver())
        finally:
            writer.close()
