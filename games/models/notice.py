"""What the site has to tell one player. See `games.accounts.notices`."""

from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import get_language_bidi, gettext

from games.models.player import Player


class Notice(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="notices")
    # Set when it comes from another player, with whose account it goes.
    sender = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    text = models.TextField()  # untranslated, since the reader's language is not known yet
    values = models.JSONField(default=dict)
    link = models.TextField(blank=True)
    told_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(db_index=True)
    seen = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        filling = {name: _in_words(value) for name, value in self.values.items()}
        return gettext(self.text) % filling if filling else gettext(self.text)


def _in_words(value: str | dict[str, str]) -> str:
    if isinstance(value, str):  # a name or a reason, which must not reorder a right-to-left line
        return f"\u2068{value}\u2069" if get_language_bidi() else value
    if "moment" in value:
        return date_format(datetime.fromisoformat(value["moment"]), "DATETIME_FORMAT")
    return gettext(value["text"])
