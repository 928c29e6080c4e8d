"""Times requests inside the site's own process, and undoes each. Samples find the cache empty."""

import gc
import json
import re
import time
from functools import partial
from urllib.parse import urlsplit

from django.conf import settings
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client, TestCase
from django.urls import Resolver404, resolve

from tests.bench.everything.figures import Figure, sample
from tests.bench.everything.routes import every_request
from tests.bench.processes import own_cpu_seconds
from tests.mazesite.test_permissions import all_routes


class Asker:
    def __init__(self, sessions, names):
        self.sessions, self.names, self.backend, self.queries = sessions, names, None, []
        self.client = Client(headers={"X-Live": "1", "Host": "localhost"})

    def watch_postgres(self):
        """With no helpers, one process does all the work of a query."""
        connection.cursor().execute("SET max_parallel_workers_per_gather = 0")
        self.backend = connection.connection.info.backend_pid

    def cpu_ms(self):
        return 1000 * (time.process_time() + (own_cpu_seconds(self.backend) if self.backend else 0))

    def send(self, ask):
        path = ask.path.format(**self.names)
        body = {k: v.format(**self.names) if isinstance(v, str) else v for k, v in ask.body.items()}
        self.client.cookies.clear()
        self.client.cookies["sessionid"] = self.sessions[ask.role]
        token = {"Authorization": f"Bearer {settings.METRICS_TOKEN}"} if path == "/metrics" else {}
        if ask.method in ("GET", "POST"):
            return getattr(self.client, ask.method.lower())(path, body or None, headers=token)
        return self.client.generic(ask.method, path, json.dumps(body), "application/json")

    def _count(self, execute, sql, *more):
        self.queries.append(sql)
        return execute(sql, *more)

    def cold_and_warm(self, ask, samples):
        gc.collect()
        gc.freeze()
        cold = sample(partial(self.measure, ask), samples)
        return cold._replace(note=f"{cold.note}; {self.measure(ask, is_cold=False).ms:.0f} warm")

    def measure(self, ask, is_cold=True):
        if is_cold:
            cache.clear()
        self.queries.clear()
        with transaction.atomic():
            began = self.cpu_ms()
            # A play-test's own process is the command `simulate` over again.
            after_commit = TestCase.captureOnCommitCallbacks(execute="playtest" not in ask.path)
            with connection.execute_wrapper(self._count), after_commit:
                response = self.send(ask)
                response.getvalue()
            ms = self.cpu_ms() - began
            transaction.set_rollback(True)
        count = sum("SAVEPOINT" not in sql for sql in self.queries)
        refusal = f", {response.status_code}" if response.status_code >= 400 else ""
        return Figure(ms, f"{count} q{refusal}")


def untimed_routes(names):
    timed = set()
    for ask in every_request().values():
        try:
            timed.add(resolve(urlsplit(ask.path.format(**names)).path).route.removeprefix("^"))
        except Resolver404:
            continue
    return sorted(set(all_routes()) - timed)


def measure(sessions, names, only, samples):
    assert not (untimed := untimed_routes(names)), f"Nothing times these routes: {untimed}"
    asker = Asker(sessions, names)
    gc.disable()  # or any request would be charged for the garbage of hundreds of others
    if connection.vendor == "postgresql":
        asker.watch_postgres()
    return {
        label: asker.cold_and_warm(ask, samples)
        for label, ask in every_request().items()
        if re.search(only, label)
    }
