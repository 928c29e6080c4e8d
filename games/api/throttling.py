"""The limit on reads. Writes have limits of their own, where they are made."""

from contextlib import suppress

from django.db import OperationalError
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from games.accounts import limits


class ReadThrottle(BaseThrottle):
    """By player, or else by address. It raises, as all limits do, to say how long to wait."""

    def allow_request(self, request: Request, view: object) -> bool:
        if request.method in SAFE_METHODS:
            with suppress(OperationalError):  # a full disk can be read, but keeps no count
                limits.spend_in_batches("api_reads", request.user.pk or limits.address_of(request))
        return True
