"""One visitor of each kind, with a lobby and matches for them to look at."""

from django.contrib.auth.models import Group
from django.test import Client
from msgspec.structs import replace

from games import data, kinds
from games.accounts import relationships
from games.designs import gallery
from games.designs.built_ins import DESIGNERS
from games.designs.layouts import LAYOUTS
from games.designs.tile_sets import TILE_SETS
from games.matches import dealing
from games.models import ApiToken, MazeLayout, Player, TileSet
from games.models.report import Report
from games.modes import tutorial
from lobbies.lobby import actions
from lobbies.parties import hosting, members
from tests.support.client import PASSWORD
from tests.support.results import played_magic_maze, solve, solved_maze

# The host and the player sit in the lobby and its match. So does the banned player, who counts as
# anonymous. The others are signed in, with no seat.
ROLES = ["anonymous", "guest", "spectator", "player", "host", "banned", "designer", "admin"]

# To be filled in with the names that `make_cast` gives.
OPEN_PAGES = """
    / /maze/ /matches/{match}/ /matches/{over}/result/ /matches/{over}/replay/ /tutorial/
    /tutorial/{lesson}/ /rules/maze/ /rules/magic-maze/ /daily/ /leaderboards/ /records/ /campaign/
    /winners/ /stats/ /about/ /privacy/
    /players/host/ /lobbies/ /lobbies/{code}/ /accounts/signup/ /accounts/login/ /accounts/logout/
    /accounts/reset/ /accounts/reset/x/y/ /api/docs/ /admin/login/ /workshop/ /workshop/mine/
    /workshop/mazes/{design}/ /workshop/mazes/{design}/report/ /workshop/malls/mall/
""".split()  # noqa: SIM905


def _hosts_designs(host, standard):
    drawing = replace(LAYOUTS.published(standard), title="Z9")
    draft, shared = (LAYOUTS.create_own(drawing, host) for _ in "12")
    trial = solve(LAYOUTS.start_trial(shared, drawing, host))
    gallery.ask(LAYOUTS.save(shared, drawing, shared.revision, host, publish=True).exhibit)
    mall = TILE_SETS.create_own(replace(data.tile_set("mall"), title="Z8"), host)
    return {"design": shared.slug, "mazes": draft.pk, "malls": mall.pk, "trial": trial.id}


def _player(name):
    """A benchmark's site has some of them already, with a history."""
    player = Player.objects.filter(username=name).first() or Player(username=name)
    player.set_password(PASSWORD)
    player.save()
    return player


def make_cast():
    """Each role's session key, and the names of what was made."""
    cast = {role: _player(role) for role in ROLES[1:]}
    Player.objects.filter(username="guest").update(is_guest=True)
    Player.objects.filter(username__in=["designer", "admin"]).update(is_staff=True)
    Player.objects.filter(username="admin").update(is_superuser=True)
    cast["designer"].groups.add(Group.objects.get(name=DESIGNERS))
    lobbies = [actions.create(cast["host"], {"game": game}) for game in ("tabletop", "mall")]
    for lobby in lobbies:
        for role in ("player", "banned"):
            actions.join(lobby, cast[role], ready=True)
    standard = MazeLayout.objects.get(slug="standard")
    designs = _hosts_designs(cast["host"], standard)
    solved = solved_maze(cast["host"])
    over, _next = (dealing.start_alone(kinds.MAZE, cast["host"], standard.current) for _ in "12")
    won = played_magic_maze(cast["host"], cast["player"], None, None)
    ApiToken.objects.issue(cast["host"])
    ApiToken.objects.update(hint="facade")  # a random one is sometimes all letters, like a word
    relationships.follow(cast["host"], cast["spectator"])
    report = Report.objects.create(reporter=cast["guest"], accused=cast["player"], reason="name")
    sessions = {"anonymous": ""}
    for role, player in cast.items():
        client = Client()
        client.force_login(player)
        sessions[role] = client.session.session_key
    party = hosting.create(cast["host"], {"game": "mall"})
    members.join(party, cast["player"])
    names = {
        **designs,
        "party": party.code,
        "code": lobbies[0].code,
        "seat": lobbies[0].seats.get(player=cast["player"]).pk,
        "match": actions.start(lobbies[1], cast["host"]).id,
        "over": over.id,
        "won": won.id,
        "solved": solved.id,
        "host": cast["host"].pk,
        "report": report.pk,
        "layout": standard.pk,
        "lesson": tutorial.start(cast["host"], 1).id,
        "hosts_token": cast["host"].tokens.get().pk,
        "tile_set": TileSet.objects.get(slug="mall").pk,
    }
    Player.objects.filter(username="banned").update(is_active=False)
    return sessions, names
