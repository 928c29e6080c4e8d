"""Which requests run side by side. The process's CPU clock is the test's to wind."""

import asyncio
import itertools
from io import BytesIO
from types import SimpleNamespace

import pytest

from mazesite import pages


def started_beside_a_slow_request(monkeypatch, path, *, is_busy, hangs_up=False):
    monkeypatch.setattr(pages, "MAX_LOOKS", 10**9)
    cpu_clock = itertools.count(step=int(is_busy)).__next__
    monkeypatch.setattr(pages, "time", SimpleNamespace(process_time=cpu_clock))

    async def serve():
        site, started, may_end = pages.Pages(), [], asyncio.Event()

        async def respond(request):
            started.append(request.path)
            await may_end.wait()

        site._in_a_thread = respond
        slow, other = (
            asyncio.create_task(site.get_response_async(SimpleNamespace(path=each)))
            for each in ("/slow/", path)
        )
        for look in range(5):
            await asyncio.sleep(pages.LOOK_EVERY_S)
            if hangs_up and not look:
                slow.cancel()
        has_started = path in started
        may_end.set()
        await other  # it gets its turn in the end
        return has_started

    return asyncio.run(serve())


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_request_waits_while_another_computes(monkeypatch, hangs_up):
    assert not started_beside_a_slow_request(monkeypatch, "/", is_busy=True, hangs_up=hangs_up)


def test_but_not_while_the_other_only_waits(monkeypatch):
    assert started_beside_a_slow_request(monkeypatch, "/", is_busy=False)


def test_and_a_health_check_never_does(monkeypatch):
    assert started_beside_a_slow_request(monkeypatch, "/healthz", is_busy=True)


@pytest.mark.parametrize(
    ("path", "said"), [("/", b"Try again"), ("/api/v1/stats/", b'"code": "unavailable"')]
)
def test_a_request_that_hangs_is_answered_in_the_end(monkeypatch, path, said):
    monkeypatch.setattr(pages, "PAGE_DEADLINE_S", 0.01)

    async def serve():
        site = pages.Pages()
        site._in_a_thread = lambda _request: asyncio.Event().wait()
        return await site.get_response_async(SimpleNamespace(path=path))

    response = asyncio.run(serve())
    assert (response.status_code, response["Retry-After"]) == (503, "10")
    assert said in response.content


def test_a_body_can_be_read_after_its_client_has_hung_up():
    scope = {"type": "http", "method": "POST", "path": "/", "headers": []}
    with BytesIO(b"do=join") as body:
        request, _error = pages.Pages().create_request(scope, body)
    assert request.body == b"do=join"
