"""Daphne stores a request's whole body before the application hears of it, however long it is."""

import asyncio
from typing import Any, Final

from daphne.http_protocol import HTTPFactory, WebRequest

from mazesite.serving.gate import MAX_BODY_BYTES, TOO_LARGE

LINGER_S: Final = 5  # many clients read the answer only once they have sent everything
REFUSAL: Final = (
    "HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain; charset=utf-8\r\n"
    f"Content-Length: {len(TOO_LARGE) + 1}\r\nConnection: close\r\n\r\n{TOO_LARGE}\n"
).encode()


class _Request(WebRequest):  # type: ignore[misc]
    _received = 0
    _is_refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form too, on the event loop, and refuse a bad one with no words.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if (length or 0) > MAX_BODY_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > MAX_BODY_BYTES:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if not self._is_refused:
            super().requestReceived(*request_line)

    def _refuse(self) -> None:
        if not self._is_refused:
            self._is_refused = True
            self.channel.dataReceived = lambda _the_rest: None
            self.channel.transport.write(REFUSAL)
            asyncio.get_event_loop().call_later(LINGER_S, self.channel.transport.abortConnection)


class BoundedBodies(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _Request
        return protocol
