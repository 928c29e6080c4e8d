"""The admin's home, and the mails that tell a host of reports."""

import os
import re
import time
from datetime import timedelta
from importlib.metadata import version
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from games.accounts import admin_mail, site_profile
from games.models import MailStatus, Player, Report, SiteProfile
from lobbies.models import Presence, Worker
from tests.support.results import solved_maze
from tests.support.services import free_port

pytestmark = pytest.mark.django_db

SMTP = "django.core.mail.backends.smtp.EmailBackend"


@pytest.fixture(autouse=True)
def healthy(settings, tmp_path, monkeypatch):
    settings.BACKUP_DIR, settings.CONTACT = tmp_path, "Sam"
    (tmp_path / "daily-2026-01-01.jsonl.gz").touch()
    monkeypatch.setattr("shutil.disk_usage", lambda _path: SimpleNamespace(free=5 * 2**30))


def problems(client):
    """The anchors to which the home page links, each of which must exist."""
    links = re.findall(r'class="problem" href="(.*?)#(.*?)"', client.get("/admin/").text)
    for path, anchor in links:
        assert f'id="{anchor}"' in client.get(path).text
    return [anchor for _path, anchor in links]


def report(name):
    accused = Player.objects.create(username=name)
    return Report.objects.create(reporter=accused, accused=accused, reason="abuse")


def break_mail(settings):
    settings.EMAIL_BACKEND, settings.EMAIL_HOST = SMTP, "127.0.0.1"
    settings.EMAIL_PORT = free_port()


def test_it_shows_who_is_online_the_days_and_what_waits(admin_client):
    ann, bo = report("ann").accused, Player.objects.create(username="bo")
    Player.objects.filter(pk=bo.pk).update(date_joined=timezone.now() - timedelta(days=1))
    solved_maze(ann)
    worker = Worker.objects.create(id="a", until=timezone.now() + timedelta(hours=1))
    for player, topic, left_at in ((ann, "a", None), (ann, "b", None), (bo, "a", timezone.now())):
        Presence.objects.create(player=player, topic=topic, worker=worker, left_at=left_at)
    answer = admin_client.get("/admin/")
    for text in ("Online: 1", "<bdi>ann</bdi>", "Reports: 1", "5.0\xa0GB", version("mazesite")):
        assert text in answer.text
    figures = [(day["matches"], day["players"], day["joined"]) for day in answer.context["days"]]
    assert figures[:3] == [(1, 1, 2), (0, 0, 1), (0, 0, 0)]
    assert problems(admin_client) == []


def test_each_problem_links_to_its_fix(admin_client, settings, monkeypatch):
    [backup] = settings.BACKUP_DIR.iterdir()
    os.utime(backup, (0, time.time() - 27 * 3600))
    assert problems(admin_client) == ["backup"]
    backup.unlink()
    monkeypatch.setattr("shutil.disk_usage", lambda _path: SimpleNamespace(free=2**29))
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    settings.CONTACT = ""
    assert problems(admin_client) == ["backup", "disk", "mail", "id_contact"]


def test_a_test_mail_shows_whether_mail_works(admin_client, settings, mailoutbox):
    assert "Worked" in admin_client.post("/admin/", follow=True).text
    assert mailoutbox[0].to == ["admin@example.com"]
    break_mail(settings)
    assert "The mail did not go" in admin_client.post("/admin/", follow=True).text
    assert problems(admin_client) == ["mail"]


def test_a_moderator_sees_only_what_waits(client):
    moderator = Player.objects.create(username="mo", is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="change_report"))
    client.force_login(moderator)
    page = client.get("/admin/").text
    assert "Reports: 0" in page
    assert "Online" not in page
    assert client.post("/admin/").status_code == 403


def an_hour_passes():
    MailStatus.store(reports_tried_at=timezone.now() - admin_mail.BETWEEN_REPORT_MAILS)


def test_new_reports_are_mailed_once_and_at_most_hourly(mailoutbox):
    report("ann")
    admin_mail.mail_new_reports()
    assert not mailoutbox
    SiteProfile.store(mail_reports_to="sam@example.org")
    site_profile.refresh()
    for name in ("bo", "cy", "di", "ed"):
        report(name)
        admin_mail.mail_new_reports()
    for _ in range(2):
        an_hour_passes()
        admin_mail.mail_new_reports()
    assert [each.subject for each in mailoutbox] == [
        f"New reports on Mazesite: {count}" for count in (2, 3)
    ]


def test_reports_whose_mail_failed_are_in_the_next(settings, mailoutbox):
    SiteProfile.store(mail_reports_to="sam@example.org")
    site_profile.refresh()
    report("ann")
    working = settings.EMAIL_BACKEND
    break_mail(settings)
    admin_mail.mail_new_reports()
    assert MailStatus.load().error == "ConnectionRefusedError"
    settings.EMAIL_BACKEND = working
    an_hour_passes()
    admin_mail.mail_new_reports()
    assert len(mailoutbox) == 1
