"""Tells a player something once: now if they are here, or else on their next visit."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Final

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone, translation
from django.utils.functional import Promise

from games.accounts import relationships
from games.models import Player
from games.models.notice import Notice

KEEP: Final = timedelta(days=365)
MOST_UNSEEN_OF_RIVALS: Final = 3

# Sent with `player_id` after the commit, for whoever can reach their open pages.
told = Signal()


def tell(
    player: Player,
    text: str,
    link: str = "",
    *,
    lasts: timedelta = KEEP,
    sender: Player | None = None,
    **values: object,
) -> None:
    """`text` is marked with `gettext_noop`, and `values` fill its `%(name)s` when it is read.

    The same notice is not stored again while it is unseen.
    """
    player_id = player.pk
    notice = {"text": str(text), "values": _filling(values), "link": link, "sender": sender}
    until = timezone.now() + lasts
    if not unseen(player_id).filter(**notice).update(until=until):
        Notice.objects.create(player=player, until=until, **notice)
    transaction.on_commit(lambda: told.send(Notice, player_id=player_id), robust=True)


def tell_of_rival(player: Player, rival: Player, text: str, link: str, **values: object) -> None:
    """Of what somebody did at `link`. A whole class may do it, so only a few wait at a time."""
    is_swamped = unseen(player.pk).filter(link=link).count() >= MOST_UNSEEN_OF_RIVALS
    if not is_swamped and rival.pk not in relationships.cut_off_from(player.pk):
        tell(player, text, link, lasts=KEEP, sender=rival, name=rival.name, **values)


def in_words(text: str, values: Mapping[str, object]) -> str:
    """As such a notice would be read now."""
    return str(Notice(text=text, values=_filling(values)))


def _filling(values: Mapping[str, object]) -> dict[str, str | dict[str, str]]:
    return {name: _to_store(value) for name, value in values.items()}


def _to_store(value: object) -> str | dict[str, str]:
    """A moment, or a lazy text such as a game's name, is put in words when the notice is read."""
    if isinstance(value, datetime):
        return {"moment": value.astimezone(UTC).isoformat()}
    if not isinstance(value, Promise):
        return str(value)
    with translation.override(None):
        return {"text": str(value)}


def current(player_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(player=player_id, until__gt=timezone.now())


def unseen(player_id: int) -> QuerySet[Notice]:
    return current(player_id).filter(seen=False)


def take(player_id: int, most: int) -> list[Notice]:
    """The oldest unseen notices, which count as seen from now on."""
    if taken := list(unseen(player_id)[:most]):
        Notice.objects.filter(pk__in=[notice.pk for notice in taken]).update(seen=True)
    return taken


def forget_old() -> None:
    Notice.objects.filter(until__lt=timezone.now()).delete()
