"""The OpenAPI schema is valid, and the running site keeps to it."""

import os
import re
import subprocess
import sys

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator

from games.models import ApiToken
from games.modes import daily
from tests.support.results import account, finish, played_magic_maze, solve, solved_maze
from tests.support.site import Site

# Not the checks that a request is accepted or refused: a schema cannot say that a name is taken.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
CAST = """
from games.modes import daily
from games.models import ApiToken
from lobbies.lobby import actions
from tests.support.results import account, finish, played_magic_maze, solve, solved_maze

cast = [account(name) for name in ("ann", "bob", "cy", "dot")]
solved_maze(cast[0]), solve(daily.start(cast[0])), finish(*cast, game="race")
lobby = actions.create(cast[0], {"game": "mall"})
print(ApiToken.objects.issue(cast[0]), played_magic_maze(*cast).id, lobby.code)
"""
# Most requests name things that exist, or they would test nothing but 404.
CONFIG = """
[dictionaries]
matches = {{ values = ["{match}"] }}
codes = {{ values = ["{code}"] }}
names = {{ values = ["ann"] }}
slugs = {{ values = ["standard", "mall"] }}

[parameters]
"path.match_id" = {{ dictionary = "matches", probability = 0.7 }}
"path.code" = {{ dictionary = "codes", probability = 0.7 }}
"path.name" = {{ dictionary = "names", probability = 0.7 }}
"path.slug" = {{ dictionary = "slugs", probability = 0.7 }}
"""


def test_the_schema_is_valid_and_complete(tmp_path, db):
    schema = tmp_path / "schema.yml"
    call_command("spectacular", validate=True, fail_on_warn=True, file=str(schema))
    assert "/api/v1/leaderboards/{game}/:" in schema.read_text()


def test_real_answers_keep_to_the_schema(client, db):
    cast = [account(name) for name in ("ann", "bob", "cy", "dot")]
    matches = [solved_maze(cast[0]), played_magic_maze(*cast)]
    solve(daily.start(cast[0]))
    finish(*cast, game="race")
    client.defaults["HTTP_AUTHORIZATION"] = f"Token {ApiToken.objects.issue(cast[0])}"
    document = client.get("/api/v1/schema/")
    assert '"nullable"' not in document.text
    schema = document.json()

    def check(method, route, path=None, **body):
        answer = getattr(client, method)(path or route, body, content_type="application/json")
        described = schema["paths"][route][method]["responses"]
        assert "503" in described
        content = described[str(answer.status_code) if answer.status_code < 400 else "4XX"]
        shape = content["content"]["application/json"]["schema"]
        Draft202012Validator(shape | {"components": schema["components"]}).validate(answer.json())
        return answer

    codes = [
        check("post", f"/api/v1/{what}/", game="mall").json()["code"]
        for what in ("parties", "lobbies")
    ]
    check("post", "/api/v1/matches/", game="maze")
    check("post", "/api/v1/matches/", game="chess")
    values = {
        "match_id": [match.id for match in matches],
        "code": codes,
        "name": ["ann"],
        "slug": ["standard", "mall"],
        "game": ["maze", "daily", "classic"],
    }
    for route in (route for route, methods in schema["paths"].items() if "get" in methods):
        paths = [route]
        for name in re.findall(r"{(\w+)}", route):
            paths = [path.replace(f"{{{name}}}", each) for path in paths for each in values[name]]
        assert 200 in [check("get", route, path).status_code for path in paths], route


@pytest.mark.long
@pytest.mark.service
def test_schemathesis_finds_no_500_and_no_departure_from_the_schema(tmp_path):
    with Site(tmp_path) as site:
        token, match, code = site.shell(CAST).split()
        (tmp_path / "schemathesis.toml").write_text(CONFIG.format(match=match, code=code))
        done = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/v1/schema/"),
                *("--header", f"Authorization: Token {token}", "--checks", CHECKS),
                *("--phases", "fuzzing", "--seed", "1", "--request-timeout", "60"),
                *("--max-examples", os.environ.get("API_EXAMPLES", "12")),
                *("--suppress-health-check", "all"),
            ],
            cwd=tmp_path,
            env=os.environ | {"NO_PROXY": "*"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert "Traceback" not in site.log
