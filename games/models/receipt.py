"""What `games.accounts.once` remembers."""

from django.db import models


class Receipt(models.Model):
    key = models.CharField(primary_key=True, max_length=64)
    outcome = models.TextField(blank=True)  # sealed, and empty while the work goes on
    until = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
