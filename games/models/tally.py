"""The counters behind `games.accounts.limits`."""

from django.db import models


class Tally(models.Model):
    key = models.CharField(primary_key=True, max_length=100)
    count = models.PositiveIntegerField()
    until = models.BigIntegerField(db_index=True)  # when its window ends, in Unix seconds

    def __str__(self) -> str:
        return f"{self.key}: {self.count}"
