"""`mazesite`, but a request with the header `X-Cold` finds the cache empty."""

from django.core.cache import cache
from django.core.signals import request_started

from mazesite.cli import main


def empty_the_cache(scope, **_signal):
    if any(name == b"x-cold" for name, _value in scope["headers"]):
        cache.clear()


if __name__ == "__main__":
    request_started.connect(empty_the_cache)
    main()
