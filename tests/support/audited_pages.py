"""The pages that axe-core is shown, by who looks. Their blanks are the names of `make_cast`."""

from tests.support.cast import OPEN_PAGES

DESIGN_PAGES = ["", "add/", "import/", "{pk}/change/", "{pk}/revisions/"]
# A match in play and the queue move on by themselves, so each has a test of its own.
IN_PLAY, WAITING = "/matches/{match}/", "/queue/"
RESULT = "/matches/{over}/result/"  # a part of a finished match's page

PAGES = {
    "anonymous": [
        *(page for page in OPEN_PAGES if page not in (IN_PLAY, RESULT)),
        *("/sprint/", "/ratings/", "/matches/{solved}/challenge/", "/parties/{party}/"),
        "/lobbies/{code}/screen/",
        *(
            "/play/maze/",
            "/play/magic-maze/",
            "/play/friends/",
            "/offline/",
            "/matches/{solved}/report/",
        ),
    ],
    "player": ["/parties/{party}/"],
    "host": [
        *("/workshop/mine/", "/workshop/mazes/{design}/"),
        *(
            f"/workshop/make/{folder}/{page}".replace("pk", folder)
            for folder in ("mazes", "malls")
            for page in [*DESIGN_PAGES[1:], "{pk}/delete/"]
        ),
        *("/lobbies/{code}/", "/lobbies/NOSUCH/", "/players/host/", "/accounts/", "/nowhere/"),
        *("/accounts/password/", "/accounts/tokens/", "/accounts/muted/", "/accounts/data/"),
        *("/accounts/authenticator/", "/accounts/sessions/"),
        *("/accounts/delete/", "/leaderboards/", "/records/", "/matches/{won}/"),
        *("/matches/{won}/replay/", "/accounts/friends/", "/accounts/notices/"),
        *("/parties/", "/parties/{party}/screen/", "/parties/{party}/controls/"),
        "/parties/{party}/results/",
        *("/matches/{won}/people/", "/matches/{won}/people/player/report/"),
    ],
    "admin": [
        *(
            "/admin/",
            "/admin/games/exhibit/",
            "/admin/games/player/",
            "/admin/games/player/{host}/change/",
        ),
        *("/admin/fixes/", "/admin/games/siteprofile/"),
        *("/admin/games/invitationlink/", "/admin/games/invitationlink/add/"),
        *("/admin/games/match/", "/admin/games/match/{won}/change/"),
        *(
            "/admin/games/review/",
            "/admin/games/player/ask/?action=ban&id={host}",
            "/admin/games/report/",
            "/admin/games/report/{report}/change/",
        ),
        *("/admin/lobbies/lobby/", "/admin/lobbies/party/", "/admin/lobbies/closure/"),
        *(f"/admin/games/tileset/{page}".replace("pk", "tile_set") for page in DESIGN_PAGES),
        *(f"/admin/games/mazelayout/{page}".replace("pk", "layout") for page in DESIGN_PAGES),
    ],
}
