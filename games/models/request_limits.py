"""What `games.accounts.limits` counts, and what `games.accounts.idempotency` remembers."""

from django.db import models


class Tally(models.Model):
    key = models.CharField(primary_key=True, max_length=100)
    count = models.PositiveIntegerField()
    until = models.BigIntegerField(db_index=True)  # when its window ends, in Unix seconds

    def __str__(self) -> str:
        return f"{self.key}: {self.count}"


class Receipt(models.Model):
    key = models.CharField(primary_key=True, max_length=64)
    outcome = models.TextField(blank=True)  # sealed, and empty while the work goes on
    until = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
