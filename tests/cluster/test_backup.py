"""Backup, restore, and the move from SQLite to PostgreSQL, on a site that has been played."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import pytest

from tests.cluster.cluster import at_once, on
from tests.cluster.visitor import Visitor
from tests.support.play import shortest_way
from tests.support.site import Site

# Today's models through the ORM, which is not how a backup reads them.
PRINT_EVERY_ROW = """
import json
from django.apps import apps
models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
text = lambda row: json.dumps(row, default=str, sort_keys=True)
rows = lambda model: sorted(map(text, model._base_manager.values()))
print(json.dumps({m._meta.label: rows(m) for m in models}))
"""


def every_row(site):
    return json.loads(site.shell(PRINT_EVERY_ROW))


def succeed(site, *arguments):
    done = site.run(*map(str, arguments))
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def refusal(site, *arguments):
    done = site.run(*map(str, arguments))
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def run_the_maze(player, steps=None):
    match_id = player.post("matches/", game="maze")["id"]
    with player.socket(match_id) as socket:
        for action in shortest_way(socket.first["state"])[:steps]:
            socket.ask("act", action=action)
    return match_id


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A stopped SQLite site with a win, a run half done, a lobby, chat and a browser's session."""
    with Site(tmp_path_factory.mktemp("old")) as site:
        player = site.sign_up("Zoë")
        browser = Visitor(site).log_in(player.name)
        won, half_done = run_the_maze(player), run_the_maze(player, steps=2)
        for _ in range(2):
            code = player.post("lobbies/", game="mall")["code"]
            with player.open(f"/ws/lobbies/{code}/") as socket:
                socket.ask("chat", text="迷路 \\ 'said' in a lobby that is gone")
    site.shell(f"Lobby.objects.filter(code='{code}').delete()")
    backup = site.folder / "backup.gz"
    rows, _ = at_once(partial(every_row, site), partial(succeed, site, "backup", backup))
    return SimpleNamespace(
        site=site,
        player=player,
        browser=browser,
        won=won,
        half_done=half_done,
        backup=backup,
        rows=rows,
    )


def test_a_site_moves_to_postgres_and_back_with_every_row(old, postgres, tmp_path):
    new = Site(tmp_path, DATABASE_URL=postgres.new_database())
    back = Site(tmp_path / "back").skip_first_start()
    succeed(new, "restore", old.backup)
    succeed(new, "backup", tmp_path / "again.gz")
    on_postgres, _ = at_once(
        partial(every_row, new), partial(succeed, back, "restore", tmp_path / "again.gz")
    )
    assert len(old.rows["games.MatchEvent"]) > 8
    assert on_postgres == old.rows
    back_on_sqlite, _ = at_once(partial(every_row, back), new.start)
    try:
        assert back_on_sqlite == old.rows
        player = on(new, old.player)
        assert player.get(f"matches/{old.won}/")["status"] == "won"
        with old.browser.socket(old.half_done, new) as socket:
            assert (socket.first["seat"], socket.first["state"]["steps"]) == (0, 2)
            assert socket.ask("act", action=shortest_way(socket.first["state"])[0])["seq"] == 4
        code = new.sign_up().post("lobbies/", game="mall")["code"]
        assert new.query("SELECT id FROM lobbies_lobby WHERE code = %s", code) == [(3,)]
    finally:
        new.stop()


@pytest.mark.parametrize("name", ["on_sqlite", "on_postgres"])
def test_a_backup_made_during_play_is_of_one_moment(request, name, tmp_path):
    site = request.getfixturevalue(name).a
    player, copy = site.sign_up(), Site(tmp_path / "copy").skip_first_start()
    with ThreadPoolExecutor() as threads:
        backing_up = threads.submit(succeed, site, "backup", tmp_path)
        while not backing_up.done():
            run_the_maze(player)
    succeed(copy, "restore", backing_up.result())
    matches = copy.query("SELECT id, status FROM games_match WHERE game = 'maze'")
    assert "won" in dict(matches).values()
    assert [(each, copy.state(each).status) for each, _ in matches] == matches


def test_a_backup_from_before_an_upgrade_is_restored_and_migrated(tmp_path):
    earlier, later = Site(tmp_path / "earlier"), Site(tmp_path / "later")
    succeed(earlier, "migrate", "auth", "0001")
    earlier.shell(
        "from django.db import connection as c;"
        "c.cursor().execute(\"INSERT INTO auth_group (name) VALUES ('elders')\")"
    )
    succeed(later, "restore", succeed(earlier, "backup", tmp_path))
    assert ("elders",) in later.query("SELECT name FROM auth_group")
    assert later.query("SELECT count(*) FROM games_tileset") != [(0,)]


def test_a_backup_is_private_and_only_the_newest_are_kept(old, tmp_path):
    names = ["mazesite-20010101-000000.jsonl.gz", "mazesite-20020101-000000.jsonl.gz", "notes"]
    for name in names:
        (tmp_path / name).touch()
    made = tmp_path / succeed(old.site, "backup", tmp_path, "--keep", 2)
    assert {path.name for path in tmp_path.iterdir()} == {*names[1:], made.name}
    assert made.stat().st_mode & 0o077 == 0


def test_nothing_is_overwritten_and_a_bad_file_restores_nothing(old, tmp_path):
    whole = old.backup.read_bytes()
    text = gzip.decompress(whole)
    bad_files = {
        "cut": (whole[:-20], "damaged"),
        "unfinished": (gzip.compress(b"".join(text.splitlines(keepends=True)[:-1])), "damaged"),
        "other": (b"SQLite format 3", "not a Mazesite backup"),
        "later": (gzip.compress(text.replace(b"0001_initial", b"9999_later", 1)), "Upgrade first"),
    }
    for name, (content, _) in bad_files.items():
        (tmp_path / f"{name}.gz").write_bytes(content)
    Site(tmp_path / "unfinished").skip_first_start()  # "cut" goes into a database with no tables
    cases = [
        *(
            (Site(tmp_path / n), "restore", tmp_path / f"{n}.gz", why)
            for n, (_, why) in bad_files.items()
        ),
        (old.site, "restore", old.backup, "never overwrites"),
        (old.site, "backup", old.backup, "exists already"),
        (Site(tmp_path / "empty"), "backup", tmp_path / "empty.gz", "database is empty"),
    ]
    messages = at_once(*(partial(refusal, *case[:3]) for case in cases))
    for case, message in zip(cases, messages, strict=True):
        assert case[3] in message
    assert not list(tmp_path.glob(".backup-*"))
    cut = cases[0][0]
    assert cut.query("SELECT count(*) FROM games_player") == [(0,)]
    succeed(cut, "restore", old.backup)
