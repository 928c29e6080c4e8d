"""Invitation links, for a site for members."""

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db import models
from django.urls import reverse
from django.utils.html import format_html
from django_otp.plugins.otp_static.admin import StaticDevice
from django_otp.plugins.otp_totp.admin import TOTPDevice

from games.models import InvitationLink

admin.site.unregister([StaticDevice, TOTPDevice])  # their pages would show everybody's secrets


@admin.register(InvitationLink)
class InvitationLinkAdmin(admin.ModelAdmin[InvitationLink]):
    list_display = ["label", "link", "expires_at", "is_revoked"]
    # The admin's own widget is two fields with no label for either.
    formfield_overrides = {
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        }
    }

    def link(self, invitation: InvitationLink) -> str:
        address = (settings.SITE_URL or settings.NETWORK_URL) + reverse(
            "join", args=[invitation.key]
        )
        return format_html('<a href="{0}">{0}</a>', address)
