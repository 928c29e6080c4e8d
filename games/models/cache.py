"""The versions behind `games.results.cache`, kept where every worker sees them change."""

from django.db import models


class CacheVersion(models.Model):
    scope = models.CharField(primary_key=True, max_length=32)
    token = models.CharField(max_length=16)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.scope}: {self.token}"
