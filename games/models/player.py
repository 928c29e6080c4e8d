"""People, and the tokens with which their programs sign in."""

import hashlib
import secrets
from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Final

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts import names

MAX_TOKENS: Final = 50
NAME_TAKEN: Final = _("That name, or one that looks like it, is taken.")


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        """Finds a name in any case, since phones capitalise what people type."""
        return self.get(sound_key=names.caseless_key(username or ""))

    def named_like(self, *spellings: str) -> models.QuerySet["Player"]:
        """Also those who were called so until lately."""
        by_sound = models.Q(sound_key__in=[names.caseless_key(each) for each in spellings])
        by_sight = models.Q(sight_key__in=[names.lookalike_key(each) for each in spellings])
        former = FormerName.objects.filter(by_sound | by_sight, reserved_until__gt=timezone.now())
        return self.filter(by_sound | by_sight | models.Q(pk__in=former.values("player")))

    def create_guest(self, nickname: str = "") -> "Player":
        for digits in range(4, 16):
            number = secrets.randbelow(9 * 10 ** (digits - 1)) + 10 ** (digits - 1)
            try:
                with transaction.atomic():
                    return self.create_user(f"Guest-{number}", is_guest=True, nickname=nickname)
            except IntegrityError:
                continue
        raise IntegrityError("No guest name is free.")


class Player(AbstractUser):
    """An account or a guest. A guest who signs up stays the same row, with its history."""

    username = models.CharField(
        _("name"),
        max_length=names.MAX_NAME_LENGTH,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    # The name's `caseless_key` and `lookalike_key`, in columns that keep their released names.
    sound_key = models.TextField(unique=True, editable=False)
    sight_key = models.TextField(unique=True, editable=False)
    logouts = models.PositiveIntegerField(db_default=0, default=0, editable=False)  # of all devices
    is_guest = models.BooleanField(_("guest"), default=False)
    # What a guest is called. Unlike `username`, it need differ only from the others at a table.
    nickname = models.CharField(_("nickname"), max_length=names.MAX_NAME_LENGTH, blank=True)
    nickname_key = models.TextField(blank=True, editable=False)  # its `bare_key`
    # A banned player is one who is not `is_active`. A ban with no end is for good.
    ban_reason = models.TextField(_("reason for the ban"), blank=True)
    banned_until = models.DateTimeField(_("banned until"), null=True, blank=True)
    is_trusted = models.BooleanField(
        _("trusted"), default=False, help_text=_("Their very fast runs are ranked with no check.")
    )
    hides_presence = models.BooleanField(_("hides presence"), default=False)
    seen_at = models.DateTimeField(null=True, editable=False)  # noted only for their followers
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("player")
        indexes = [
            models.Index(
                fields=["nickname_key"], condition=models.Q(is_guest=True), name="guests_by_name"
            ),
            models.Index(
                fields=["banned_until"], condition=models.Q(is_active=False), name="bans_by_end"
            ),
        ]

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        self.sound_key = names.caseless_key(self.username)
        self.sight_key = names.lookalike_key(self.username)
        self.nickname = self.nickname if self.is_guest else ""
        self.nickname_key = names.bare_key(self.nickname)
        fields = None if update_fields is None else set(update_fields)
        may_lose_access = not self._state.adding and fields != {"last_login"}
        has_new_password = self._password is not None  # type: ignore[attr-defined]
        if fields and "username" in fields:
            fields |= {"sound_key", "sight_key"}
        if fields and "nickname" in fields:
            fields.add("nickname_key")
        super().save(update_fields=fields, **options)
        if may_lose_access:
            if has_new_password:  # whoever knew the old one could have made a token with it
                self.tokens.all().delete()
            AccessChange.note(self.pk)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        is_too_long = isinstance(username, str) and len(username) > names.LONGEST_READ
        return username if is_too_long else super().normalize_username(username)

    @property
    def name(self) -> str:
        """For people to read. Addresses and programs go by `username`, which is unique."""
        return self.nickname or self.username

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        """A session holds only while this stays the same."""
        proof: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        return f"{proof}:{self.logouts}" if self.logouts else proof

    def claim_name(self) -> None:
        """Saves a validated player. Raises `ValidationError` if somebody was first to the name."""
        try:
            with transaction.atomic():
                self.save()
        except IntegrityError as error:
            raise ValidationError({"username": NAME_TAKEN}) from error

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        if "username" in (exclude or ()):
            return
        if Player.objects.named_like(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": ValidationError(NAME_TAKEN, code="unique")})

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class FormerName(models.Model):
    """What an account was called before a moderator renamed it."""

    sound_key = models.TextField(primary_key=True)
    sight_key = models.TextField(db_index=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    reserved_until = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.sound_key


class AccessChange(models.Model):
    """Every worker watches these, to close sockets whose credentials no longer hold."""

    player_id = models.BigIntegerField()  # no foreign key, since deletion is one such change
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.player_id} at {self.at}"

    @classmethod
    def note(cls, player_id: int) -> None:
        cls.objects.create(player_id=player_id)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class ApiTokenManager(models.Manager["ApiToken"]):
    def issue(self, player: Player, label: str = "") -> str:
        """Makes a token and gives its key, which cannot be read again. The oldest make room."""
        key = secrets.token_hex(20)
        self.create(player=player, label=label, digest=_digest(key), hint=key[:6])
        surplus = self.filter(player=player).order_by("-pk")[MAX_TOKENS:]
        self.filter(pk__in=[token.pk for token in surplus]).delete()
        return key

    def find(self, key: str) -> "ApiToken | None":
        usable = self.select_related("player").filter(player__is_active=True)
        return usable.filter(digest=_digest(key)).first()


class ApiToken(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(_("label"), max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=6)  # the key's start, to tell tokens apart
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ApiTokenManager()

    def __str__(self) -> str:
        return f"{self.hint}… {self.label}".strip()
