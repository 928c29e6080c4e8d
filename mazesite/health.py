"""Answers for load balancers and monitors."""

import os
from pathlib import Path

import prometheus_client
import redis
from django.conf import settings
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import multiprocess

from games.models import Match


async def alive(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


def ready(request: HttpRequest) -> HttpResponse:
    """Ready means that moves can be stored. That needs no Redis, so Redis is only reported."""
    try:
        Match.objects.exists()
        parts = {"database": "ok"}
    except Error:
        parts = {"database": "down"}
    if settings.CHANNEL_LAYERS:
        parts["redis"] = "ok" if _redis_answers() else "down"
    return JsonResponse(parts, status=200 if parts["database"] == "ok" else 503)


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
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        _forget_dead_workers(Path(folder))
        registry = prometheus_client.CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    body = prometheus_client.generate_latest(registry)
    return HttpResponse(body, content_type=prometheus_client.CONTENT_TYPE_LATEST)


def _forget_dead_workers(folder: Path) -> None:
    """A killed worker cannot take its sockets off the gauges itself."""
    for gauges in folder.glob("gauge_livesum_*.db"):
        pid = int(gauges.stem.rpartition("_")[2])
        try:
            os.kill(pid, 0)  # only asks whether it exists
        except ProcessLookupError:
            multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
