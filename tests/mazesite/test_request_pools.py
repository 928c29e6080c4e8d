"""Which requests wait, which are turned away, and which are dropped."""

import asyncio
import threading

import pytest
from django.http import HttpResponse

from mazesite.serving.request_pools import BYTES_PER_SLOT, Pool, PooledHandler


class Crowded(PooledHandler):
    """Its one thread for pages is taken by the first request, until `may_end` is set."""

    def __init__(self, **line):
        super().__init__()
        self._pools[""] = Pool(threads=1, **line)
        self.served, self.may_end = [], threading.Event()

    def _respond(self, request):
        if request.path == "/slow/":
            assert self.may_end.wait(30)
        self.served.append(request.path)
        return HttpResponse(request.body)


class Visit:
    def __init__(self, site, path, body=b"", headers=()):
        self._arriving, self._sent = asyncio.Queue(), []
        self._arriving.put_nowait({"type": "http.request", "body": body})
        scope = {"type": "http", "method": "POST", "path": path, "headers": list(headers)}
        self._task = asyncio.create_task(site(scope, self._arriving.get, self._send))

    async def _send(self, message):
        self._sent.append(message)

    async def hang_up(self):
        self._arriving.put_nowait({"type": "http.disconnect"})
        await self._task
        assert not self._sent

    async def answer(self):
        await self._task
        head, body = self._sent
        return head["status"], dict(head["headers"]).get(b"Retry-After"), body["body"]


async def arrive(site, path, body=b""):
    visit = Visit(site, path, body)
    for _turn in range(10):  # until it is in its line
        await asyncio.sleep(0)
    return visit


@pytest.mark.parametrize(
    ("path", "said"), [("/", b"Try again"), ("/api/v1/stats/", b'"code": "unavailable"')]
)
@pytest.mark.parametrize("line", [{"slots": 1}, {"slots": 9, "deadline_s": 0.05}])
def test_a_full_line_and_a_late_answer_give_503_and_the_work_is_not_done(path, said, line):
    async def crowd_in():
        visits = [await arrive(site, each) for each in ("/slow/", "/waits/", path)]
        answer = await visits[-1].answer()
        site.may_end.set()
        await asyncio.gather(*(visit.answer() for visit in visits))
        return answer

    site = Crowded(**line)
    status, retry_after, body = asyncio.run(crowd_in())
    assert (status, retry_after) == (503, b"10")
    assert said in body
    assert path not in site.served


def test_a_503_is_in_its_readers_language():
    async def ask():
        return await Visit(Crowded(slots=0), "/", headers=[(b"accept-language", b"de")]).answer()

    status, _retry_after, body = asyncio.run(ask())
    assert (status, b"Die Website antwortet gerade nicht." in body) == (503, True)


def test_a_large_body_takes_several_places():
    async def crowd_in():
        slow = await arrive(site, "/slow/")
        large = await arrive(site, "/large/", b"x" * 2 * BYTES_PER_SLOT)
        small = await arrive(site, "/small/", b"do=join")
        site.may_end.set()
        return [(await visit.answer())[0] for visit in (slow, large)], await small.answer()

    site = Crowded(slots=2)
    assert asyncio.run(crowd_in()) == ([200, 503], (200, None, b"do=join"))


def test_a_request_whose_client_has_gone_is_dropped_and_gives_up_its_place():
    async def crowd_in():
        slow, gone = await arrive(site, "/slow/"), await arrive(site, "/gone/")
        await gone.hang_up()
        await slow.hang_up()  # but its thread stays taken
        waiting, surplus = await arrive(site, "/next/"), await arrive(site, "/surplus/")
        assert (await surplus.answer())[0] == 503
        site.may_end.set()
        assert (await waiting.answer())[0] == 200

    site = Crowded(slots=1)
    asyncio.run(crowd_in())
    assert site.served == ["/slow/", "/next/"]


@pytest.mark.parametrize("path", ["/matches/abc/result/", "/healthz", "/readyz", "/metrics"])
def test_players_in_matches_and_monitors_pass_a_full_line(path):
    async def crowd_in():
        crowd = [await arrive(site, each) for each in ("/slow/", "/waits/")]
        assert (await Visit(site, path).answer())[0] == 200
        assert "/waits/" not in site.served
        site.may_end.set()
        await asyncio.gather(*(visit.answer() for visit in crowd))

    site = Crowded(slots=1)
    asyncio.run(crowd_in())
