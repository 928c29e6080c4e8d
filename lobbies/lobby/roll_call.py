"""Who would play a lobby's next match, and what stands in its way. Pages and Start both ask."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Player
from lobbies.models import Lobby, LobbySeat
from lobbies.tables.errors import LobbyError
from lobbies.tables.people import gone_since_last_match


class RollCall(NamedTuple):
    ready: list[Player]
    not_ready: list[Player]
    gone: list[Player]  # they lose their seats at the start
    obstacle: LobbyError | None


def take(lobby: Lobby, seated: Iterable[LobbySeat], viewer: Player | None = None) -> RollCall:
    """The host, who starts, and whoever is looking have not gone."""
    gone = gone_since_last_match(lobby) - {lobby.host_id, viewer.pk if viewer else None}
    seats = list(seated)
    here = [(s.player, s.ready) for s in seats if s.player and s.player_id not in gone]
    everybody = [*(seat.player for seat in seats), *lobby.waiting.all()] if gone else []
    not_ready = [player for player, is_ready in here if not is_ready]
    return RollCall(
        ready=[player for player, is_ready in here if is_ready],
        not_ready=not_ready,
        gone=[player for player in everybody if player and player.pk in gone],
        obstacle=_obstacle(lobby, len(seats), not_ready),
    )


def _obstacle(lobby: Lobby, seats: int, not_ready: list[Player]) -> LobbyError | None:
    if lobby.running_match:
        return LobbyError("running", _("A match is on."))
    bots_fill_in = lobby.match_id and lobby.kind.bots
    if (missing := lobby.min_players - seats) > 0 and not bots_fill_in:
        text = ngettext("Needs %d more player or bot.", "Needs %d more players or bots.", missing)
        return LobbyError("too_few", text % missing)
    if not_ready:
        # Translators: ", " stands between the items of a list.
        names = _(", ").join(player.name for player in not_ready)
        return LobbyError("not_ready", _("Not ready yet: %s.") % names)
    return None
