"""Opening a lobby or a party, and the lock under which it changes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Final

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts import limits
from games.models import Player
from lobbies.models import Asker, Gathering, Lobby, Party, codes
from lobbies.models.gathering import GatheringT
from lobbies.tables.errors import LobbyError, NotAllowedError
from lobbies.tables.options import apply_options

CLOSED: Final[dict[type[Gathering], str]] = {
    Lobby: gettext_noop("This lobby has closed."),
    Party: gettext_noop("This party is over."),
}


def open_new(gathering: GatheringT, host: Player, options: Mapping[str, Any]) -> GatheringT:
    """Saves it with these settings, and a code that no lobby and no party has."""
    limits.spend("lobbies", host.pk)
    gathering.host = host
    apply_options(gathering, options)
    while find(gathering.code):
        gathering.code = codes.new_code()
    gathering.save()
    return gathering


def find(typed_code: str) -> Lobby | Party | None:
    return (
        Lobby.objects.with_code(typed_code).first() or Party.objects.with_code(typed_code).first()
    )


@contextmanager
def locked(gathering: GatheringT) -> Iterator[GatheringT]:
    """Gives it as it is now, and saves it afterwards. So the last seat and a start happen once."""
    model = type(gathering)
    with transaction.atomic():
        current = model._default_manager.select_for_update().filter(pk=gathering.pk).first()
        if current is None:
            raise LobbyError("closed", _(CLOSED[model]))
        yield current
        if current.pk:  # it was not deleted
            current.save()


@contextmanager
def locked_by_host(gathering: GatheringT, asker: Asker) -> Iterator[GatheringT]:
    _count_action(gathering, asker)
    with locked(gathering) as current:
        _refuse_others(current, asker)
        yield current


def check_host(gathering: Gathering, asker: Asker) -> None:
    """For a host's action that must not hold the lock."""
    _count_action(gathering, asker)
    _refuse_others(gathering, asker)


def _count_action(gathering: Gathering, asker: Asker) -> None:
    """Outside the transaction, so that a refused action counts too."""
    if asker:
        limits.spend("lobby_changes", asker.pk if isinstance(asker, Player) else gathering.code)


def _refuse_others(gathering: Gathering, asker: Asker) -> None:
    if not gathering.is_hosted_by(asker):
        raise NotAllowedError("not_host", _("Only the host can do that."))
