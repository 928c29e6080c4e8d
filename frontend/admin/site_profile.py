"""The one form in which a host describes their site."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from frontend.admin.bases import OnePageAdmin, admin_page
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
class ProfileAdmin(OnePageAdmin):
    permission = "games.change_siteprofile"

    def page(self, request: HttpRequest) -> HttpResponse:
        sent = request.POST if request.method == "POST" else None
        form = ProfileForm(sent, instance=SiteProfile.load())
        if form.is_valid():
            SiteProfile.store(**{name: form.cleaned_data[name] for name in form.changed_data})
            site_profile.refresh()
            self.log_change(request, form.instance, [{"changed": {"fields": form.changed_data}}])
            messages.success(request, _("Saved. Players see it within a few seconds."))
            return redirect(request.path)
        return admin_page(self, request, "site_profile.html", title=_("Site profile"), form=form)
