"""The requests that are timed: the tests' tables, the admin's models, and costlier variants."""

import re
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib import admin
from django.contrib.contenttypes.models import ContentType

from games import kinds
from games.models import Player
from tests.mazesite.test_permissions import ROUTES, all_routes
from tests.support.audited_pages import PAGES
from tests.support.client import PASSWORD


class Ask(NamedTuple):
    """The path and the body have blanks for the scene's names."""

    role: str
    method: str
    path: str
    body: dict

    @property
    def label(self):
        verb = self.body.get("do") or self.body.get("action") or self.body.get("as")
        who = self.role != "host" and f"({self.role})"
        return " ".join(filter(None, [self.method, self.path, verb, who]))


WHO_ASKS = ("host", "player", "spectator", "admin")  # the first who may, or else a guest
MORE_PAGES = """
    /players/{busiest}/ /players/{somebody}/ /players/host/?game=race&status=won&page=2
    /leaderboards/?page={deep_page} /leaderboards/?period=week /leaderboards/?par=14
    /leaderboards/?programs=1 /ratings/?page={deep_page} /workshop/?order=popular&page=2
    /workshop/?q=twisty+red /accounts/data/history.csv /accounts/data/history.xlsx
    /matches/{long}/ /matches/{long_over}/ /matches/{long_over}/result/ /matches/{long_over}/replay/
    /parties/{party}/remote/{remote}/ /accounts/join/{invitation}/
    /api/v1/matches/{long}/ /api/v1/matches/{long}/events/ /api/v1/matches/{long_over}/replay/
    /api/v1/players/{busiest}/ /api/v1/players/{busiest}/matches/ /api/v1/players/{busiest}/rating/
    /api/v1/leaderboards/maze/?page_size=25&page={deep_page} /api/v1/results/?game=tabletop
    /api/v1/ratings/?page_size=25&page={deep_page} /api/v1/stats/days/?game=maze
"""
MORE_ADMIN_PAGES = """
    games/ password_change/ password_change/done/ jsi18n/ games/player/{host}/password/
    games/match/?seats__player={host} games/match/?q={busiest} games/player/?q={busiest}
    lobbies/lobby/ask/ lobbies/party/ask/ autocomplete/ nowhere/
"""
NEW_NAME = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
LOGIN = {"username": "host", "password": PASSWORD}
DELETION = {"whose": "host", "password": PASSWORD, "sure": "1"}
BAN = {"action": "ban", "_selected_action": "{host}", "reason": "Scripts"}
MORE_POSTS = [
    ("anonymous", "/accounts/signup/", NEW_NAME),
    ("guest", "/accounts/signup/", NEW_NAME),
    ("anonymous", "/accounts/login/", LOGIN),
    ("guest", "/accounts/login/", LOGIN),
    ("host", "/accounts/logout/", {}),
    ("host", "/accounts/delete/", DELETION),
    ("anonymous", "/maze/", {}),
    ("host", "/parties/{crowd}/do/", {"do": "start:{crowd_round}"}),
    ("host", "/parties/{crowd}/do/", {"do": "remove:{crowd_member}"}),
    ("host", "/workshop/mazes/{design}/do/", {"do": "like"}),
    ("admin", "/admin/games/player/", BAN),
    ("admin", "/admin/games/match/{solved}/judge/", {"reason": "Scripts"}),
    ("admin", "/admin/logout/", {}),
]
IN_THE_ADMIN = {"mazes": "mazelayout", "malls": "tileset"}


def _from_the_tables():
    for method, path, body, roles in ROUTES:
        role = next((each for each in WHO_ASKS if each in roles), "guest")
        yield Ask(role, method, path, body)
    for role, paths in PAGES.items():
        yield from (Ask(role, "GET", path, {}) for path in paths)


def _costlier():
    yield from (Ask("host", "GET", path, {}) for path in MORE_PAGES.split())
    yield from (Ask("admin", "GET", f"/admin/{path}", {}) for path in MORE_ADMIN_PAGES.split())
    yield from (Ask(role, "POST", path, body) for role, path, body in MORE_POSTS)
    for game in kinds.where(lambda kind: kind.boards):
        for page in ("leaderboards", "records", "winners"):
            yield Ask("host", "GET", f"/{page}/?game={game}", {})
    for folder in IN_THE_ADMIN:
        editor, drawing = f"/workshop/make/{folder}/", {"drawing": ""}
        yield Ask("host", "POST", f"{editor}import/", {"text": f"{{{folder}_file}}"})
        merging = drawing | {"as": "merging", "revision": 2, "prefer": "mine"}
        yield Ask("host", "POST", f"{editor}{{{folder}}}/save/", merging)


def _variants(ask):
    """For each party, and for the editors in both their places, with the scene's drawings."""
    if "{party}" in ask.path and "{remote}" not in ask.path:
        for party in ("{party}", "{crowd}", "{in_round}"):
            yield ask._replace(path=ask.path.replace("{party}", party))
    elif found := re.match(r"/workshop/make/(\w+)/", ask.path):
        if "drawing" in ask.body:
            revision = ask.body["revision"] if "as" in ask.body else f"{{{found[1]}_revision}}"
            own = {"drawing": f"{{{found[1]}_drawing}}", "revision": revision}
            ask = ask._replace(body=ask.body | own | {"seen": f"{{{found[1]}_revision}}"})
        yield ask
        path = ask.path.replace(found[0], f"/admin/games/{IN_THE_ADMIN[found[1]]}/")
        yield ask._replace(role="admin", path=path)
    else:
        yield ask


def _admin_pages():
    """Each list, searched, filtered and sorted in each way, and each page of one row."""
    routes = set(all_routes())
    yield f"/admin/r/{ContentType.objects.get_for_model(Player).pk}/1/"
    for model, options in admin.site._registry.items():
        home = f"admin/{model._meta.app_label}/{model._meta.model_name}/"
        yield f"/{home}"
        if f"{home}add/" not in routes:
            continue
        yield from (f"/{home}{rest}" for rest in ("add/", "?q=maze"))
        yield from (f"/{home}?o={column + 1}" for column in range(len(options.list_display)))
        for name in (each for each in options.list_filter if isinstance(each, str)):
            values = [value for value, _ in model._meta.get_field(name).choices or ()] or [0, 1]
            yield from (f"/{home}?{urlencode({f'{name}__exact': v})}" for v in values[:2])
        row = model.objects.values_list("pk", flat=True).first() or 1
        yield from (f"/{home}{row}/{page}" for page in ("", "change/", "history/", "delete/"))


def every_request():
    """By label. That of an admin's page for one row names no row, so that sites compare."""
    asks = [each for ask in (*_from_the_tables(), *_costlier()) for each in _variants(ask)]
    asks += [Ask("admin", "GET", path, {}) for path in _admin_pages()]
    return {re.sub(r"(/admin/\w+/\w+/)\w*\d\w*/", r"\1ROW/", ask.label): ask for ask in asks}
