"""Fills a site over a few days, and keeps its database, a backup, and what it answered."""

import json
import lzma
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

import msgspec
from django.conf import settings
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection
from django.test import Client as Browser
from django.utils import timezone
from msgspec.structs import replace

from games import data, kinds
from games.accounts import relationships
from games.bots import suggest
from games.designs.built_ins import DESIGNERS
from games.designs.formats.layouts import TitledLayout
from games.designs.layouts import LAYOUTS
from games.designs.tile_sets import TILE_SETS
from games.matches import dealing, log
from games.models import ApiToken, Match, Player
from games.modes import campaign, daily, tutorial
from games.results import revisions
from games.rules.commands import Leave
from games.rules.engine import EVERYBODY_HERE
from games.rules.maze.generate import generate
from lobbies import protocol
from lobbies.lobby import actions
from lobbies.models import Lobby, Mute, Party, QueueTicket
from lobbies.parties import hosting, members, moderating
from lobbies.queue import matchmaker, tickets
from lobbies.social import chat, reports
from lobbies.upkeep import tidying
from tests.games.released import clock, write
from tests.support.client import PASSWORD, Client
from tests.support.results import play, solve, standard_layout
from tests.support.site import Site

BOARDS = """
    maze/? maze/?layout=standard&version=1 maze/?layout=hedges maze/?layout=hedges&version=1
    classic/? classic/?bots=true classic/?tile_set=classic&version=1&bots=true
    mall/? mall/?players=2 mall/?tile_set=arcade mall/?tile_set=arcade&version=1
    tabletop/? tabletop/?level=1 tabletop/?level=3&players=2 tabletop/?level=5
    tabletop/?level=9&bots=true tabletop/?level=11 tabletop/?level=13 tabletop/?level=17
    tabletop/?tile_set=tabletop&version=1&level=1&players=1
""".split()  # noqa: SIM905


def ended(match, status="won"):
    """Moves the clock past a match that has been played."""
    assert match.status == status, f"{match} was {match.status}. Deals are random: record again."
    clock.set_to(match.ended_at + timedelta(minutes=1))
    return match


def start(host, *friends, bots=0, **options):
    lobby = actions.create(host, options)
    for friend in friends:
        actions.join(lobby, friend, ready=True)
    actions.add_bots(lobby, host, bots)
    return actions.start(lobby, host)


def heist(*people, gap_ms=400, **options):
    return ended(play(start(*people, **options), suggest, gap_ms))


def maze(player, gap_ms, layout=None, **options):
    return ended(
        solve(
            dealing.start_alone(kinds.MAZE, player, layout or standard_layout(), **options), gap_ms
        )
    )


def party(host, account):
    """With a program, somebody who left, somebody removed, and three rounds of two games."""
    made = hosting.create(host, {"game": "race", "difficulty": "easy", "has_chat": False})
    guests = [Player.objects.create_guest(name) for name in ("Mia", "Li Na", "Omar", "Rude")]
    for player in (*guests, account):
        members.join(made, player, by_token=player == account)

    def play_round(finish, **options):
        for match_id in hosting.start(made, made.host, **options):
            ended(finish(Match.objects.get(pk=match_id)))
        made.refresh_from_db()

    play_round(solve, practice=True)
    play_round(solve)
    members.leave(made, guests[2])
    members.remove(made, made.host, made.members.get(player=guests[3]).pk)
    moderating.rename(made, made.host, made.members.get(player=account).pk, "Robot")
    hosting.configure(made, made.host, {"game": "mall", "clock_seconds": 600, "is_locked": True})
    play_round(lambda match: play(match, suggest))
    hosting.show(made, made.host, made.latest.get().match_id)
    hosting.create(account, {"game": "classic", "generates_names": True})


def quick_race(*people):
    for player in people:
        tickets.enter(player, kinds.RACE)
    tickets.hurry(people[0])
    matchmaker.seat_next(kinds.RACE)
    match = ended(solve(QueueTicket.objects.get(player=people[0]).match, 150))
    chat.post_in_match(match.id, people[1], protocol.Say("1", "Well run"), None)
    return match


def fill():
    """Gives the running match."""
    clock.set_to(clock.STOPPED - timedelta(days=3))
    call_command("migrate", verbosity=0)
    admin = Player.objects.create_superuser("Keeper", "keeper@example.org", PASSWORD)
    ada, bo, zoe, newcomer, gone = (
        Player.objects.create_user(name, password=PASSWORD)
        for name in ("Ada", "Bo_b", "Zoë", "Newcomer", "Gone")
    )
    guest = Player.objects.create_user("Guest-1234", is_guest=True)
    newcomer.groups.add(Group.objects.get(name=DESIGNERS))

    first, second, draft = (TitledLayout("Hedges", generate(seed).grid, 30) for seed in (1, 2, 3))
    hedges = LAYOUTS.create(first, "hedges", admin, publish=True)
    hedges = LAYOUTS.save(hedges, second, hedges.revision, admin, publish=True)
    LAYOUTS.save(hedges, draft, hedges.revision, admin)
    mall = replace(data.tile_set("mall"), title="Arcade")
    arcade = TILE_SETS.create(mall, "arcade", admin, publish=True)
    heist(ada, bo, game="mall", tile_set=arcade)
    second = replace(mall, tiles=mall.tiles[::-1])
    arcade = TILE_SETS.save(arcade, second, arcade.revision, admin, publish=True)
    TILE_SETS.save(arcade, replace(mall, tiles=mall.tiles[:3]), arcade.revision, admin)
    heist(zoe, game="mall", tile_set=arcade)

    # A new run that takes from 45 ms to 20 s a step is second on the Maze's board.
    maze(bo, 30_000)
    maze(bo, 20_000)
    maze(ada, 45)
    revisions.void(maze(zoe, 42), "Too good to be true")
    maze(zoe, 10)
    maze(zoe, 300, by_token=True)
    maze(guest, 400)
    for version in hedges.versions.all():
        maze(zoe, 25_000, version)
    ended(
        play(dealing.start_alone(kinds.MAZE, ada, standard_layout()), lambda *_: (0, Leave())),
        "abandoned",
    )
    for lineup, bots in (((ada, bo), 0), ((bo, ada, guest), 0), ((ada, zoe), 0), ((zoe,), 1)):
        ended(solve(start(*lineup, bots=bots, game="race")))
    ended(play(tutorial.start(guest, 6), suggest))

    heist(ada, bo, zoe, gone, game="classic")
    gone.delete()
    heist(ada, bo, bots=2, game="classic")
    ended(play(start(bo, bots=3, game="classic"), lambda *_: None, 1000), "lost")
    heist(ada, bo, game="mall")
    heist(bo, game="mall", private=True, clock_seconds=600)
    for player, gap_ms in ((ada, 700), (bo, 600), (ada, 300), (guest, 400)):
        heist(player, game="tabletop", level=1, gap_ms=gap_ms)
    heist(ada, game="tabletop", level=2, private=True, clock_seconds=360)
    heist(ada, zoe, game="tabletop", level=3)
    revisions.void(heist(ada, game="tabletop", level=4), "Played by a script")
    heist(guest, bots=1, game="tabletop", level=5)
    heist(ada, bots=2, game="tabletop", level=9)
    for level in (5, 11, 13, 17):
        heist(zoe, game="tabletop", level=level)

    for days_ago, players in ((2, (ada, bo)), (1, (ada, ada, guest)), (0, (ada, zoe))):
        clock.set_to(clock.STOPPED - timedelta(days=days_ago, hours=2))
        for player in players:
            ended(solve(daily.start(player), 200 + 50 * player.pk))
    heist(bo, zoe, game="tabletop", level=3)

    ended(solve(dealing.start_alone(kinds.SPRINT, ada), 250))
    ended(solve(dealing.start_alone(kinds.MAZE, zoe, fresh=True), 21_000))
    party(zoe, bo)
    reports.report(quick_race(ada, bo), ada, bo, "other", "Made up")
    relationships.follow(ada, zoe)
    relationships.block(newcomer, bo)

    waiting = actions.create(zoe, {"game": "race", "layout": hedges})
    for player in (guest, bo):
        actions.join(waiting, player, ready=False)
    actions.remove(waiting, zoe, waiting.seats.get(player=bo).pk)
    chat.post_in_lobby(waiting.pk, zoe, protocol.Say("1", "Anybody for the 迷路? 👍"))
    chat.post_in_lobby(waiting.pk, guest, protocol.Say("1", "It's a \\ maze"))
    Mute.objects.create(listener=zoe, speaker=bo)

    clock.set_to(clock.STOPPED - timedelta(minutes=1))
    running = start(ada, bo, game="tabletop", level=11, private=True, clock_seconds=3600)
    log.advance(running, first_moves)
    tidying.delete_stale_rows()
    return running


def first_moves(fold):
    now = fold.state.now + 1500 if fold.seq else 3000
    if fold.seq < 20:
        owed = fold.engine.tick(fold.state, now, EVERYBODY_HERE)
        return owed or fold.engine.decide(fold.state, *suggest(fold.state, now), now)
    return None


def session_of(name):
    client = Browser()
    client.force_login(Player.objects.get(username=name))
    session = client.session
    session.set_expiry(datetime(2999, 1, 1, tzinfo=UTC))
    session.save()
    return session.session_key


def questions():
    """Of built-in designs only the first version is named, since an upgrade may publish more."""
    yield from ("stats/", "matches/", "layouts/hedges/", "tile-sets/arcade/", "daily/")
    for name in map(quote, Player.objects.values_list("username", flat=True)):
        yield from (f"players/{name}/", f"players/{name}/matches/")
    yield "players/Ada/matches/?game=tabletop&status=won&ordering=time_ms"
    par = Match.objects.filter(game="maze", seats__entrant__gt="").earliest("created_at").par
    for board in (*BOARDS, f"maze/?layout=standard&version=1&par={par}"):
        yield from (f"leaderboards/{board}", f"records/{board}")
    for days_ago in range(3):
        day = timezone.now().date() - timedelta(days=days_ago)
        yield from (f"daily/?day={day}", f"leaderboards/daily/?day={day}")
    yield from ("leaderboards/daily/?", "leaderboards/race/?", "leaderboards/race/?bots=true")
    for period in ("today", "week"):
        yield f"leaderboards/tabletop/?level=3&period={period}"
    for match in Match.objects.order_by("created_at"):
        yield f"matches/{match.id}/"
        yield f"matches/{match.id}/{'replay' if match.is_over else 'events'}/"
    yield from ("ratings/", "players/Ada/rating/", "leaderboards/sprint/?")
    yield from (f"lobbies/{lobby.code}/" for lobby in Lobby.objects.all())
    yield from (f"parties/{party.code}/" for party in Party.objects.all())


def print_what_the_api_leaves_out():
    """Runs in a site's shell."""
    best_times = {
        player.username: {
            level.rules.level: [level.cleared, level.best_ms] for level in campaign.progress(player)
        }
        for player in Player.objects.all()
    }
    designs = {}
    for workshop in (LAYOUTS, TILE_SETS):
        for design in workshop.model.objects.all():
            designs[design.slug] = {each.number: each.value for each in design.versions.all()}
            if design.draft:
                designs[design.slug]["draft"] = workshop.working_copy(design)
    print(msgspec.json.encode({"campaign": best_times, "designs": designs}).decode())


def look_inside(site):
    code = f"import {__name__} as database; database.print_what_the_api_leaves_out()"
    return json.loads(site.shell(code))


def record(folder):
    running = fill()
    token = ApiToken.objects.issue(Player.objects.get(username="Ada"), "Made up")
    sessions = {name: session_of(name) for name in ("Ada", "Newcomer", "Guest-1234", "Keeper")}
    kept = {"token": token, "sessions": sessions, "secret_key": settings.SECRET_KEY}
    kept |= {"running": running.id, "lobby": Lobby.objects.get(match=None).code}
    kept["remotes"] = {party.code: party.remote_key for party in Party.objects.all()}
    paths = list(questions())

    call_command("backup", folder / "backup.jsonl.gz")
    copy = Path(settings.DATA_DIR, "copy")
    copy.mkdir()
    shutil.copy(settings.DATA_DIR / "secret_key", copy)
    connection.close()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        database.execute("VACUUM INTO ?", [str(copy / "mazesite.sqlite3")])
    content = (copy / "mazesite.sqlite3").read_bytes()
    (folder / "database.sqlite3.xz").write_bytes(lzma.compress(content))

    with Site(copy, command=clock.MANAGE_THEN) as site:
        ada = Client(site, "Ada", token)
        kept |= {"api": {path: ask(ada, path) for path in paths}, "inside": look_inside(site)}
        with ada.socket(running.id) as socket:
            kept["snapshot"] = socket.first
    for moving in ("now", "remaining_ms"):
        del kept["snapshot"]["state"][moving]
    write(folder / "answers.json.xz", kept)


def ask(client, path):
    response = client.http.get(path)
    assert response.is_success, f"{path}: {response.status_code} {response.text}"
    return response.json()
