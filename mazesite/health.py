"""Answers for load balancers and monitors."""

import os
import secrets
import time
from typing import Final

import prometheus_client
import redis
from django.conf import settings
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import multiprocess

from games.models import CacheVersion
from lobbies.live.database_threads import log_writer
from lobbies.live.token_bucket import TokenBucket

FAILURE_COUNTS_FOR_S: Final = 2  # a waiting move is tried again sooner than that
PROBE_SCOPE: Final = "readyz"
_writes = TokenBucket(per_second=1, burst=1)  # anybody may ask, and a write can hold up moves
_last_write_failed = False


async def alive(request: HttpRequest) -> HttpResponse:
    """By the version, an open page can tell that its scripts are out of date."""
    headers = {"Cache-Control": "no-store", "X-Static-Version": settings.STATIC_VERSION}
    return HttpResponse("ok\n", content_type="text/plain", headers=headers)


def ready(request: HttpRequest) -> HttpResponse:
    """Ready means that moves can be stored. That needs no Redis, so Redis is only reported."""
    parts = {"database": "ok" if _database_takes_writes() else "down"}
    if settings.CHANNEL_LAYERS:
        parts["redis"] = "ok" if _redis_answers() else "down"
    return JsonResponse(parts, status=200 if parts["database"] == "ok" else 503)


def _database_takes_writes() -> bool:
    """A full disk still serves reads. A database that hangs meets the deadline of `Pages`."""
    global _last_write_failed
    if time.monotonic() - log_writer.failed_at < FAILURE_COUNTS_FOR_S:
        return False
    probe = CacheVersion.objects.filter(scope=PROBE_SCOPE)
    try:
        if not (_last_write_failed or _writes.spend()):
            probe.exists()
        elif not probe.update(token=secrets.token_hex(8)):
            CacheVersion.objects.bulk_create([CacheVersion(PROBE_SCOPE)], ignore_conflicts=True)
        _last_write_failed = False
    except Error:
        _last_write_failed = True
    return not _last_write_failed


def _redis_answers() -> bool:
    [url] = settings.CHANNEL_LAYERS["default"]["CONFIG"]["hosts"]
    try:
        with redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False


def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        raise Http404
    registry = prometheus_client.REGISTRY
    if os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        registry = prometheus_client.CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    body = prometheus_client.generate_latest(registry)
    return HttpResponse(body, content_type=prometheus_client.CONTENT_TYPE_LATEST)
