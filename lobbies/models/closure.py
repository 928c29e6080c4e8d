"""A lobby that a moderator closed: why, and what it takes to open it again."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Player
from lobbies.models import codes


class Closure(models.Model):
    code = models.CharField(_("code"), max_length=codes.LENGTH, db_index=True)
    reason = models.TextField(_("reason"))
    closed_at = models.DateTimeField(_("closed"), default=timezone.now)
    columns = models.JSONField(null=True)  # the lobby's; None for a party, which stays closed
    people = models.ManyToManyField(Player, related_name="+")
    barred = models.ManyToManyField(Player, related_name="+")
    bots = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()  # whoever may close a lobby may open it again
        verbose_name = _("closed lobby")
        verbose_name_plural = _("closed lobbies")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.code
