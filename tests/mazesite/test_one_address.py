"""A class shares one address. `tests/frontend/test_accounts.py` has its sign-ups and passwords."""

from contextlib import ExitStack

from django.db.models import F
from django.test import Client

from games.models import Tally

CLASS = 200


def test_a_class_with_no_accounts_and_the_next_visitor_all_keep_their_sockets(site):
    nobody = site.anonymous()
    with ExitStack() as stack:
        sockets = [stack.enter_context(nobody.open("/ws/lobbies/")) for _ in range(CLASS + 1)]
        for socket in sockets:
            socket.send("heartbeat")
        assert all(socket.expect(type="heartbeat") for socket in sockets)


def test_a_class_that_mistypes_codes_leaves_room_for_the_next_visitor(db):
    def pupil():
        browser = Client()
        paths = ["/lobbies/QQQQQ/", "/parties/QQQQQ/", "/api/v1/lobbies/QQQQQ/"]
        answers = [ask(path) for path in paths * 2 for ask in (browser.get, browser.post)]
        answers.append(browser.post("/maze/"))
        assert 429 not in {answer.status_code for answer in answers}

    pupil()
    # Reads are drawn a hundredth of the allowance at a time, which the whole class would share.
    Tally.objects.exclude(key__startswith="api_reads").update(count=F("count") * CLASS)
    pupil()
