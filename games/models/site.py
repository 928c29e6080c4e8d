"""What a host says about their site, and how its mail is doing. Each table has one row."""

from typing import ClassVar, Self

from django.db import models


class OneRow(models.Model):
    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    @classmethod
    def load(cls) -> Self:
        """Reading stores nothing: until there is a row, it gives the defaults."""
        return cls.objects.first() or cls()

    @classmethod
    def store(cls, **values: object) -> None:
        cls.objects.update_or_create(pk=1, defaults=values)


class SiteProfile(OneRow):
    announcement = models.CharField(max_length=300, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    about = models.TextField(max_length=10_000, blank=True)
    house_rules = models.TextField(max_length=10_000, blank=True)
    privacy = models.TextField(max_length=10_000, blank=True)
    mail_reports_to = models.EmailField(blank=True)

    class Meta:
        default_permissions = ("change",)
        verbose_name_plural = "site profile"

    def __str__(self) -> str:
        return "site profile"


class MailStatus(OneRow):
    tried_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)  # of the last try
    reports_tried_at = models.DateTimeField(null=True)
    reports_mailed_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.error
