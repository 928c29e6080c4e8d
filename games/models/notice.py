"""What the site has to tell one player. See `games.accounts.notices`."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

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
        return gettext(self.text) % self.values if self.values else gettext(self.text)
