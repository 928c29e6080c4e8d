"""Inviting a followed player to a lobby."""

from datetime import timedelta
from typing import Final

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts import limits, notices, relationships
from games.models import Player
from games.models.notice import Notice
from lobbies.models import Lobby
from lobbies.tables.errors import NotAllowedError

INVITATION_LASTS: Final = timedelta(minutes=15)
MOST_INVITATIONS_HELD: Final = 5


def invite(lobby: Lobby, sender: Player, other: Player) -> None:
    if not lobby.seats.filter(player=sender).exists():
        raise NotAllowedError("not_seated", _("Join in first."))
    if other.pk not in relationships.followed_ids(sender):
        raise NotAllowedError("not_followed", _("Follow them first."))
    if sent(sender, lobby).filter(player=other).exists():
        return
    limits.spend("invitations", sender.pk)
    held = notices.current(other.pk).exclude(sender=None).count()
    is_welcome = (
        other.pk not in relationships.cut_off_from(sender.pk) and held < MOST_INVITATIONS_HELD
    )
    notices.tell(
        other,
        gettext_noop("%(name)s invites you to play %(game)s."),
        lobby.get_absolute_url(),
        # An unwelcome one is never shown. It is stored, so that the sender cannot tell.
        lasts=INVITATION_LASTS if is_welcome else timedelta(0),
        sender=sender,
        name=sender.name,
        game=lobby.kind.label,
    )


def sent(sender: Player, lobby: Lobby) -> QuerySet[Notice]:
    since = timezone.now() - INVITATION_LASTS
    return Notice.objects.filter(sender=sender, link=lobby.get_absolute_url(), told_at__gt=since)
