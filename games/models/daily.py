"""The maze of each day."""

from django.db import models


class DailyMaze(models.Model):
    day = models.DateField(primary_key=True)  # in UTC
    setup = models.TextField()  # the engine's Setup as JSON, dealt from a secret random seed

    def __str__(self) -> str:
        return self.day.isoformat()
