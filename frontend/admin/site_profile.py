"""The one form in which a host describes their site."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from games.accounts import site_profile
from games.models import SiteProfile


class ProfileForm(forms.ModelForm[SiteProfile]):
    class Meta:
        model = SiteProfile
        fields = ["announcement", "contact", "about", "house_rules", "privacy", "mail_reports_to"]
        help_texts = {
            "announcement": _("Under the header, but not over a game. Empty it to take it down."),
            "contact": _("Whom players should ask. It replaces MAZESITE_CONTACT."),
            "about": _("Who runs this site, for the about page."),
            "house_rules": _("They replace the two sentences on the about page."),
            "privacy": _("Added to the privacy page, after what the site says by itself."),
            "mail_reports_to": _("It gets one mail an hour at most, with a count and a link."),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            field.show_hidden_initial = True  # so that an old page undoes nobody else's change
            field.widget.attrs["dir"] = "auto"


@admin.register(SiteProfile)
class ProfileAdmin(admin.ModelAdmin[SiteProfile]):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="games_siteprofile_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        sent = request.POST if request.method == "POST" else None
        form = ProfileForm(sent, instance=SiteProfile.load())
        if form.is_valid():
            SiteProfile.store(**{name: form.cleaned_data[name] for name in form.changed_data})
            site_profile.refresh()
            self.log_change(request, form.instance, [{"changed": {"fields": form.changed_data}}])
            messages.success(request, _("Saved. Players see it within a few seconds."))
            return redirect(request.path)
        context = self.admin_site.each_context(request) | {"title": _("Site profile"), "form": form}
        return TemplateResponse(request, "admin/site_profile.html", context)
