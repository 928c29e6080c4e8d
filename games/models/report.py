"""What waits for the moderators: reports of players, and runs to check."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.match import Match, Seat
from games.models.player import Player


class Report(models.Model):
    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Insults or harassment")
        SPOILING = "spoiling", _("Spoiling the game on purpose")
        CHEATING = "cheating", _("Cheating")
        NAME = "name", _("An offensive name")
        OTHER = "other", _("Something else")

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")

    reporter = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    accused = models.ForeignKey(Player, models.CASCADE, related_name="+")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    note = models.TextField(_("note"), max_length=1000, blank=True)
    made_at = models.DateTimeField(_("made"), default=timezone.now)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)

    class Meta:
        constraints = [
            models.UniqueConstraint("reporter", "accused", "match", "reason", name="reported_once")
        ]

    def __str__(self) -> str:
        return f"{self.accused.name}: {self.get_reason_display()}"


class ReportedLine(models.Model):
    """A copy, since chat itself is kept only for a day."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="lines")
    author = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.TextField()
    written_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        ordering = ["written_at", "pk"]

    def __str__(self) -> str:
        return self.text


class Review(models.Model):
    """A run that a moderator has accepted, or one from before the rule that would have held it."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="review")
    is_accepted = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        verbose_name_plural = _("runs to check")

    def __str__(self) -> str:
        return str(self.seat)
