"""Bans and renames, each explained to its player, and what keeps people from being shut out."""

from datetime import datetime, timedelta
from typing import Any, Final

from axes.utils import reset as reset_lockout
from django.contrib.admin.models import LogEntry
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from games.accounts import guests, notices
from games.models import FormerName, Player

OLD_NAME_IS_RESERVED_FOR: Final = timedelta(days=90)


@transaction.atomic
def ban(player: Player, reason: str, until: datetime | None = None) -> None:
    """With no end it is for good. Banning again changes the reason and the end."""
    if until and until <= timezone.now():
        raise ValidationError(gettext("A ban must end in the future."))
    keep_a_superuser(player)
    _set_ban(player, is_active=False, reason=reason, until=until)
    text, values = _ban_text(player)
    notices.tell(player, text, **values)


@transaction.atomic
def lift_ban(player: Player, reason: str = "") -> None:
    _set_ban(player, is_active=True, reason="", until=None)
    if reason:
        notices.tell(player, gettext_noop("Your ban is lifted. Reason: %(why)s"), why=reason)
    else:
        notices.tell(player, gettext_noop("Your ban is over. Welcome back."))


def lift_ended_bans() -> None:
    ended = Player.objects.filter(is_active=False, banned_until__lte=timezone.now())
    for player_id in ended.values_list("pk", flat=True):
        with transaction.atomic():  # another worker may lift it, or a moderator lengthen it
            if player := ended.select_for_update().filter(pk=player_id).first():
                lift_ban(player)


def _set_ban(player: Player, *, is_active: bool, reason: str, until: datetime | None) -> None:
    if not player.is_active:  # unread word of the earlier ban is no longer true
        notices.unseen(player.pk).filter(text=_ban_text(player)[0]).delete()
    player.is_active, player.ban_reason, player.banned_until = is_active, reason, until
    player.save(update_fields=["is_active", "ban_reason", "banned_until"])


def explain_ban(player: Player) -> str:
    text, values = _ban_text(player)
    return notices.in_words(text, values)


def _ban_text(player: Player) -> tuple[str, dict[str, Any]]:
    values: dict[str, Any] = {"why": player.ban_reason or "–"}
    if player.banned_until is None:
        return gettext_noop("You are banned from this site for good. Reason: %(why)s"), values
    text = gettext_noop("You are banned from this site until %(end)s UTC. Reason: %(why)s")
    return text, values | {"end": player.banned_until}


@transaction.atomic
def rename(player: Player, name: str, reason: str) -> None:
    """Gives an account, or a guest, another name. Raises `ValidationError`."""
    if player.is_guest and (player.nickname or player.username.startswith("Guest-")):
        guests.set_name(player, name)
    else:
        renamed = Player.objects.select_for_update().get(pk=player.pk)
        FormerName(
            sound_key=renamed.sound_key,
            sight_key=renamed.sight_key,
            player=player,
            reserved_until=timezone.now() + OLD_NAME_IS_RESERVED_FOR,
        ).save()
        renamed.username = Player.normalize_username(name)
        try:
            renamed.full_clean(exclude=["password", "email"])
            renamed.claim_name()
        except ValidationError as error:
            raise ValidationError(error.messages) from error
        player.refresh_from_db(fields=["username", "sound_key", "sight_key"])
    text = gettext_noop("A moderator changed your name to %(name)s. Reason: %(why)s")
    notices.tell(player, text, name=player.name, why=reason or "–")


def keep_a_superuser(leaving: Player) -> None:
    """Raises `ValidationError` for the last one. Call it in the transaction that removes them."""
    # Locked, or the last two could remove each other at once.
    able = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    if [player.pk for player in able.select_for_update().order_by("pk")] == [leaving.pk]:
        problem = gettext("%(name)s is the last superuser. Make somebody else one first.")
        raise ValidationError(problem % {"name": leaving.username})


@receiver(post_save, sender=Player)
def _lift_lockout(instance: Player, created: bool, **_signal: Any) -> None:
    """After a new password, whether from a reset link, the admin or `changepassword`."""
    if not created and instance._password is not None:  # type: ignore[attr-defined]
        reset_lockout(username=instance.sound_key)


@receiver(pre_delete, sender=Player)
def _keep_log_entries(instance: Player, **_signal: Any) -> None:
    """Passes them to a stand-in that cannot log in. No account's name can hold a space."""
    entries = LogEntry.objects.filter(user=instance)
    if entries.exists():
        stand_in = Player.objects.create_user(f"Former staff {instance.pk}", is_active=False)
        entries.update(user=stand_in)
