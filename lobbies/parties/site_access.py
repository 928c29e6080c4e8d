"""Who gets into a site for members. A page, API route or socket that is not named here is shut."""

import re
from typing import Final

from django.conf import settings

from games.models import Player
from lobbies.models import PartyTable

_FOR_ANYBODY: Final = re.compile(
    r"""/(
        healthz | readyz | metrics | robots\.txt | about/ | privacy/ | language/.*
        | manifest\.webmanifest | service-worker\.js | offline/ | icons/\d+\.png
        | accounts/(login|logout|reset|join)/.* | admin/login/ | api/v1/token/
        | (ws/|api/v1/)?parties/[^/]+/.*  # its code is the key
    )""",
    re.VERBOSE,
)
_FOR_GUESTS: Final = re.compile(r"/accounts/(notices/|muted/|delete/|data/.*)")
_MATCH: Final = re.compile(
    r"/(?:ws/|api/v1/)?matches/(?P<id>[\w-]+)/(result/|replay/|events/|people/.*)?"
)


def is_for_members() -> bool:
    return bool(settings.ACCESS == "invite")


def admits(player: Player | None, path: str) -> bool:
    if not is_for_members() or _FOR_ANYBODY.fullmatch(path):
        return True
    if player is None:
        return False
    if not player.is_guest or _FOR_GUESTS.fullmatch(path):
        return True
    match = _MATCH.fullmatch(path)
    own = PartyTable.objects.filter(party__members__player=player, party__members__left_at=None)
    return match is not None and own.filter(match=match["id"]).exists()
