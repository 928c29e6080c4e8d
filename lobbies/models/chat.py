"""What has been said, and who does not want to hear it."""

from typing import Final

from django.db import models
from django.utils import timezone

from games.models import Match, Player

MAX_CHAT_LENGTH: Final = 300


class Mute(models.Model):
    listener = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    speaker = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("listener", "speaker", name="one_mute_a_pair")]

    def __str__(self) -> str:
        return f"{self.listener_id} muted {self.speaker_id}"


class ChatLine(models.Model):
    """Kept for a day, so that a reload loses nothing. Never part of a match's public log."""

    topic = models.CharField(max_length=32)
    author = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_CHAT_LENGTH)
    command_id = models.TextField()  # as JSON, since PostgreSQL cannot store every character
    # Written by a spectator while this match was on, so not for its players until it ends.
    kept_from = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    written_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["topic", "author", "command_id", "text"], name="a_line_said_once"
            )
        ]

    def __str__(self) -> str:
        return self.text
