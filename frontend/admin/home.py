"""The admin's home: what waits for a moderator and, for the host, how the site is doing."""

import shutil
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from typing import Any, Final, NamedTuple

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.db.models.functions import TruncDate
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import filesizeformat
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from games.accounts import admin_mail, limits, site_profile
from games.designs import gallery
from games.models import MailStatus, Player, Report
from games.results import days, reviews
from lobbies.models import Presence

HOST: Final = "games.change_siteprofile"
DAYS_SHOWN: Final = 14
NAMES_SHOWN: Final = 30
BACKUP_IS_OLD_AFTER: Final = timedelta(hours=26)
DISK_IS_LOW_UNDER: Final = 2**30


class Check(NamedTuple):
    subject: str
    finding: str
    fix: str = ""  # an address, if there is a problem


@admin.site.admin_view
def home(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _send_test_mail(request)
        return redirect("admin:index")
    context: dict[str, Any] = {"waiting": _waiting(request)}
    if request.user.has_perm(HOST):
        online = Player.objects.filter(pk__in=Presence.objects.current().values("player"))
        context |= {
            "checks": [_backup(), _disk(), _mail(), _contact()],
            "version": version("mazesite"),
            "sends_mail": admin_mail.sends_mail(),
            "online_count": online.count(),
            "online": online.filter(hides_presence=False).order_by("username")[:NAMES_SHOWN],
            "days": _days(),
        }
    return admin.site.index(request, context)


@admin.site.admin_view
def fixes(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm(HOST):
        raise PermissionDenied
    context = admin.site.each_context(request) | {
        "title": _("How to fix it"),
        "data_dir": settings.DATA_DIR,
        "backup_dir": settings.BACKUP_DIR,
    }
    return TemplateResponse(request, "admin/fixes.html", context)


def _waiting(request: HttpRequest) -> dict[str, Any]:
    """The template counts only those that it shows."""
    reports, runs = Report.objects.filter(status=Report.Status.OPEN), reviews.waiting()
    if not request.user.is_superuser:  # as in the lists themselves
        reports = reports.exclude(accused=request.user.pk)
        runs = runs.exclude(player=request.user.pk)
    return {"reports": reports, "runs": runs, "designs": gallery.for_moderators()}


def _days() -> list[dict[str, Any]]:
    dates = [timezone.now().date() - timedelta(days=ago) for ago in range(DAYS_SHOWN)]
    played = {each.day: each for each in days.Days(days.ALL_GAMES)[:DAYS_SHOWN]}
    lately = Player.objects.filter(date_joined__gt=timezone.now() - timedelta(days=DAYS_SHOWN))
    by_day = lately.values_list(TruncDate("date_joined")).annotate(Count("pk"))
    joined = Counter(dict(by_day))
    return [played.get(day, days.Day(day))._asdict() | {"joined": joined[day]} for day in dates]


def _fix(subject: str) -> str:
    return f"{reverse('admin-fixes')}#{subject}"


def _backup() -> Check:
    times = []
    for path in settings.BACKUP_DIR.glob("*.jsonl.gz"):
        with suppress(OSError):  # it was just removed
            times.append(path.stat().st_mtime)
    if not times:
        return Check(_("Last backup"), _("None yet"), _fix("backup"))
    made_at = datetime.fromtimestamp(max(times), UTC)
    is_old = timezone.now() - made_at > BACKUP_IS_OLD_AFTER
    finding = _("%s ago") % timesince(made_at)
    return Check(_("Last backup"), finding, _fix("backup") if is_old else "")


def _disk() -> Check:
    """Of the fuller one, if the backups have a disk of their own."""
    folders = [each for each in (settings.DATA_DIR, settings.BACKUP_DIR) if each.exists()]
    free = min(shutil.disk_usage(each).free for each in folders)
    fix = _fix("disk") if free < DISK_IS_LOW_UNDER else ""
    return Check(_("Free disk"), filesizeformat(free), fix)


def _mail() -> Check:
    status = MailStatus.load()
    if not admin_mail.sends_mail():
        return Check(_("Mail"), _("Not set up"), _fix("mail"))
    if not status.tried_at:
        return Check(_("Mail"), _("Set up, but not tried yet"))
    facts = {"time": timesince(status.tried_at), "error": status.error}
    if status.error:
        return Check(_("Mail"), _("Failed %(time)s ago: %(error)s") % facts, _fix("mail"))
    return Check(_("Mail"), _("Worked %(time)s ago") % facts)


def _contact() -> Check:
    if contact := site_profile.contact():
        return Check(_("Contact"), contact)
    form = reverse("admin:games_siteprofile_changelist")
    return Check(_("Contact"), _("Players are not told whom to ask"), f"{form}#id_contact")


def _send_test_mail(request: HttpRequest) -> None:
    host = request.user
    if not (isinstance(host, Player) and host.has_perm(HOST) and admin_mail.sends_mail()):
        raise PermissionDenied
    if not (to := host.email or site_profile.current().mail_reports_to):
        messages.error(request, _("First add an email address to your account."))
        return
    limits.spend("resets", limits.address_of(request))
    try:
        admin_mail.send(_("A test from %s") % settings.SITE_NAME, _("Mail works."), to)
    except OSError as error:
        messages.error(request, _("The mail did not go: %s") % error)
    else:
        messages.success(request, _("The mail server took a mail for %s.") % to)
