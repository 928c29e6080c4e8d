"""Closing a lobby or a party as a moderator, with a reason that its people read, and undoing it."""

from datetime import timedelta
from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from games.accounts.notices import tell
from games.models import Player
from lobbies.models import Lobby, LobbyMatch, LobbySeat, Party, codes
from lobbies.models.closure import Closure
from lobbies.tables.errors import LobbyError
from lobbies.tables.lock import find, locked

KEEP: Final = timedelta(days=7)
_COLUMNS: Final = [f for f in Lobby._meta.concrete_fields if f.name not in ("id", "changed_at")]


def reason_for(code: str) -> str:
    """Why the lobby with this code, as somebody typed it, was closed. Empty if no moderator did."""
    closure = Closure.objects.filter(code=codes.read_code(code)).first()
    return closure.reason if closure else ""


@transaction.atomic
def close(gathering: Lobby | Party, reason: str) -> None:
    """A running match plays on. Only a lobby can be reopened."""
    Closure.objects.filter(closed_at__lt=timezone.now() - KEEP).delete()
    try:
        with locked(gathering) as current:
            people = current.names().keys()
            closure = Closure(code=current.code, reason=reason)
            if isinstance(current, Lobby):
                closure.columns = {f.attname: getattr(current, f.attname) for f in _COLUMNS}
                closure.bots = current.seats.filter(player=None).count()
            closure.save()
            closure.people.set(people)
            closure.barred.set(current.barred.all())
            text = gettext_noop("A moderator closed lobby %(code)s. Reason: %(why)s")
            for player in Player.objects.filter(pk__in=[current.host_id, *people]):
                tell(player, text, code=current.code, why=reason)
            current.delete()
    except LobbyError as error:
        raise ValidationError(error.message) from error


@transaction.atomic
def reopen(closure: Closure) -> Lobby:
    """Under its old code, with its settings and seats. Raises `ValidationError`."""
    is_first = Closure.objects.filter(pk=closure.pk).select_for_update().exists()
    people: list[Player] = list(closure.people.filter(is_active=True))
    is_taken = find(closure.code) is not None
    if not is_first or is_taken or closure.columns is None or not people:
        raise ValidationError(
            gettext("Lobby %(code)s cannot be reopened.") % {"code": closure.code}
        )
    lobby = Lobby(**closure.columns)
    for field in _COLUMNS:  # what it pointed at may have been deleted since
        if model := field.related_model:
            found = model._default_manager.filter(pk=getattr(lobby, field.attname))  # type: ignore[union-attr]
            setattr(lobby, field.attname, found.values_list("pk", flat=True).first())
    lobby.host = lobby.host if lobby.host in people else people[0]
    lobby.save()
    lobby.barred.set(closure.barred.all())
    LobbySeat.objects.bulk_create(
        LobbySeat(lobby=lobby, player=player, ready=player in (None, lobby.host))
        for player in [*people, *[None] * closure.bots]
    )
    if lobby.match_id:
        LobbyMatch.objects.create(match_id=lobby.match_id, lobby=lobby)
    Closure.objects.filter(pk=closure.pk).delete()
    text = gettext_noop("A moderator opened lobby %(code)s again.")
    for player in people:
        tell(player, text, lobby.get_absolute_url(), lasts=KEEP, code=lobby.code)
    return lobby
