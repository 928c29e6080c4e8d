"""Guests' names. They are written as people write names, and many guests may share one."""

import unicodedata
from collections.abc import Collection
from typing import Any, Final

from django.core.exceptions import ValidationError
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.accounts import names, notices
from games.models import Player

PUNCTUATION: Final = names.PUNCTUATION + " '’‘,!?&=·・׳״་"
SYMBOLS: Final = ("So", "Sk")  # emoji, and their skin tones
# Phones add these unasked: to emoji, and around right-to-left text.
DROPPED: Final = names.BLANKS | set("\u200e\u200f\u061c")


def clean_name(typed: str) -> str:
    """The name as it would be stored. Raises `ValidationError` if no guest can have it."""
    visible = "".join(char for char in typed[: names.LONGEST_READ] if char not in DROPPED)
    name = " ".join(unicodedata.normalize("NFKC", visible).split())
    if len(name) > names.MAX_NAME_LENGTH or len(typed) > names.LONGEST_READ:
        text = ngettext(
            "A name has at most %(count)d character.",
            "A name has at most %(count)d characters.",
            names.MAX_NAME_LENGTH,
        )
        raise ValidationError(text % {"count": names.MAX_NAME_LENGTH})
    if not all(map(_is_allowed, name)):
        raise ValidationError(_("Use letters, digits, spaces and simple punctuation only."))
    if not any(char.isalnum() for char in name):
        raise ValidationError(_("A name needs at least one letter or digit."))
    names.refuse_unfit(name)
    spellings = [between.join(names.words_of(name)) for between in ("", "_", "-", ".")]
    if Player.objects.named_like(name, *spellings).filter(is_guest=False).exists():
        raise ValidationError(
            _("An account has that name. Log in if it is yours, or else add an initial.")
        )
    return name


def _is_allowed(char: str) -> bool:
    category = unicodedata.category(char)
    return category[0] in "LMN" or category in SYMBOLS or char in PUNCTUATION + names.JOINERS


def set_name(guest: Player, typed: str) -> None:
    """Raises `ValidationError`. Whether somebody at their table has the name is not checked."""
    if not guest.is_guest:
        raise ValidationError(_("An account keeps its name."))
    if typed != guest.name:
        guest.nickname = clean_name(typed)
        guest.save(update_fields=["nickname"])


@receiver(post_save, sender=Player)
def _make_way(instance: Player, update_fields: Collection[str] | None, **_signal: Any) -> None:
    """Guests who had a name before an account took it get a number added."""
    if instance.is_guest or (update_fields is not None and "username" not in update_fields):
        return
    key = names.bare_key(instance.username)
    for guest in Player.objects.filter(is_guest=True, nickname_key=key).exclude(nickname=""):
        number = f" {guest.pk}"
        guest.nickname = guest.nickname[: names.MAX_NAME_LENGTH - len(number)] + number
        guest.save(update_fields=["nickname"])
        text = gettext_noop("Somebody has signed up with your name, so you are now %(name)s.")
        notices.tell(guest, text, name=guest.name)
