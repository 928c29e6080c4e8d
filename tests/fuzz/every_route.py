"""Junk in every field that any route reads. `python -m tests.fuzz` runs it on both databases."""

import json
from random import Random
from unittest.mock import patch
from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.http import QueryDict
from django.test import Client
from django.utils.datastructures import MultiValueDict

from tests.fuzz import junk
from tests.fuzz.run import QUERY_FIELDS
from tests.mazesite.test_permissions import ROUTES
from tests.support.cast import make_cast

TRIES = 8  # for each field
EDGES = ["0", "-1", "9" * 30, "1e9", "nan", "0001-01-01", "9999-12-31", "2024-02-30", "a:b:c"]


def send(client, method, path, fields):
    """Each request is undone before the next."""
    form = urlencode({name: junk.encodable(value) for name, value in fields.items()})
    with transaction.atomic():
        if method == "GET":
            response = client.get(f"{path}{'&' if '?' in path else '?'}{form}")
        elif path.startswith("/api/") and any(not isinstance(v, str) for v in fields.values()):
            response = client.generic(method, path, json.dumps(fields), "application/json")
        else:
            response = client.generic(method, path, form, "application/x-www-form-urlencoded")
        transaction.set_rollback(True)
    return response


def fields_read(*request):
    names = set()

    def spy(method):
        def note(query, name, *more, **options):
            names.add(name)
            return getattr(MultiValueDict, method)(query, name, *more, **options)

        return note

    spies = {each: spy(each) for each in ("__getitem__", "__contains__", "getlist")}
    with patch.multiple(QueryDict, **spies):
        send(*request)
    return names - {"csrfmiddlewaretoken", "idempotency_key"}


@pytest.mark.django_db
@pytest.mark.timeout(1800)
def test_no_junk_gives_a_server_error():
    sessions, names = make_cast()
    random, failed, sent = Random(1), {}, 0
    for method, template, body, roles in ROUTES:
        role = next((each for each in ("host", "player", "admin") if each in roles), "host")
        client, path = Client(raise_request_exception=False), template.format(**names)
        client.cookies["sessionid"] = sessions[role]
        body = {k: v.format(**names) if isinstance(v, str) else v for k, v in body.items()}
        as_text = {name: str(value) for name, value in body.items()}
        fields = {*body, *fields_read(client, method, path, as_text), random.choice(QUERY_FIELDS)}
        for field in sorted(fields) * TRIES:
            value = random.choice([junk.odd_value(random), random.choice(EDGES)])
            if field == "do" and random.random() < 0.7:  # a real action, with junk after it
                value = f"{body.get('do', '').partition(':')[0]}:{value}"
            client.cookies["sessionid"], sent = sessions[role], sent + 1
            if (response := send(client, method, path, body | {field: value})).status_code == 500:
                failed[method, template, field] = (value, response.exc_info[1])
    print(f"{sent} requests to {len(ROUTES)} routes")
    assert not failed, "\n".join(f"{key}: {what!r:.200}" for key, what in failed.items())
