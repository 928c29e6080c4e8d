"""Ways into the site besides a password, and the browsers that have come in."""

import secrets
from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from games.models.player import Player


def new_key() -> str:
    return secrets.token_urlsafe(16)


def in_a_week() -> datetime:
    return timezone.now() + timedelta(days=7)


class InvitationLink(models.Model):
    """Lets anybody who has it sign up at a site for members."""

    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    label = models.CharField(max_length=60)
    expires_at = models.DateTimeField(default=in_a_week)
    is_revoked = models.BooleanField("revoked", default=False)

    def __str__(self) -> str:
        return self.label


class Identity(models.Model):
    """Who a player is at an OpenID Connect provider. A mail address plays no part in it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_identity")]

    def __str__(self) -> str:
        return self.subject


class Login(models.Model):
    """Finds an account's sessions, which Django stores by key alone."""

    session_key = models.CharField(max_length=40, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    browser = models.CharField(max_length=200)
    seen_on = models.DateField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.browser
