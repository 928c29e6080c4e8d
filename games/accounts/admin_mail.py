"""Sends the site's mail, notes for the admin whether it went, and tells the host of reports."""

import logging
from datetime import timedelta
from smtplib import SMTPResponseException
from typing import Final

from django.conf import settings
from django.core import mail
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import site_profile
from games.models import DesignReport, MailStatus, Report

logger = logging.getLogger(__name__)

BETWEEN_REPORT_MAILS: Final = timedelta(hours=1)


def sends_mail() -> bool:
    return "filebased" not in settings.EMAIL_BACKEND


def send(subject: str, body: str, to: str) -> None:
    """Raises `OSError` if the mail did not go."""
    try:
        mail.send_mail(subject, body, None, [to])
    except OSError as error:
        # Not the server's words, which may quote a player's address.
        code = error.smtp_code if isinstance(error, SMTPResponseException) else ""
        MailStatus.store(tried_at=timezone.now(), error=f"{type(error).__name__} {code}".strip())
        raise
    MailStatus.store(tried_at=timezone.now(), error="")


def mail_new_reports() -> None:
    """One mail for all that are new, with no names in it. Every worker may call it."""
    to, now = site_profile.current().mail_reports_to, timezone.now()
    if not (to and sends_mail()):
        return
    status, _is_new = MailStatus.objects.get_or_create(pk=1)
    since = Q(made_at__gt=status.reports_mailed_until) if status.reports_mailed_until else Q()
    waiting = (Report.objects.filter(status=Report.Status.OPEN), DesignReport.objects.all())
    count = sum(each.filter(since, made_at__lte=now).count() for each in waiting)
    is_due = ~Q(reports_tried_at__gt=now - BETWEEN_REPORT_MAILS)
    if not (count and MailStatus.objects.filter(is_due).update(reports_tried_at=now)):
        return
    subject = _("New reports on %(site)s: %(count)d") % {"site": settings.SITE_NAME, "count": count}
    link = settings.SITE_URL + reverse("admin:index")
    try:
        send(subject, _("They wait for a moderator at %s") % link, to)
    except OSError as error:
        logger.error("Cannot mail the new reports. Check MAZESITE_EMAIL_URL: %r", error)
    else:
        MailStatus.store(reports_mailed_until=now)
