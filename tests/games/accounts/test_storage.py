"""What one address can store in an hour."""

import time

from django.db.models import Sum
from django.db.models.functions import Length
from django.test import Client

from games.accounts import storage
from games.models import Match


def play(address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post("/play/", {"game": "mall"})


def test_new_guests_share_their_addresss_allowance_and_can_still_read(db, settings, monkeypatch):
    monkeypatch.setattr(storage, "MEGABYTE", 10_000)
    settings.LIMITS = settings.LIMITS | {"stored_mb": 10}
    statuses = [play().status_code for _ in range(20)]
    assert (statuses[0], statuses[-1]) == (302, 429)
    assert Match.objects.aggregate(size=Sum(Length("setup")))["size"] < 110_000
    assert 3000 < int(play()["Retry-After"]) <= 3600
    assert Client().get("/").status_code == 200
    assert play("192.0.2.1").status_code == 302
    later = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    assert play().status_code == 302
