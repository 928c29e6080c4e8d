"""Every page of the admin, with its skin and its scripts."""

import re
from pathlib import Path

from django.contrib import admin
from django.test import Client
from django.urls import reverse

import frontend
from games.models import Exhibit, MazeLayout, TileSet
from tests.frontend.admin.staff import edit
from tests.support.results import account, finish

TEMPLATES = Path(frontend.__file__).parent / "templates"


def every_page(client):
    finish(account("Ann"))
    pages = {"login": Client().get("/admin/login/"), "index": client.get("/admin/")}
    pages["fixes"] = client.get("/admin/fixes/")
    pages["password"] = client.get("/admin/password_change/")
    for model in admin.site._registry:
        name, row = model._meta.model_name, model._default_manager.first()
        url = reverse(f"admin:{model._meta.app_label}_{name}_changelist")
        pages[f"{name} list"] = client.get(url)
        if row and model is not Exhibit:
            pages[name] = client.get(f"{url}{row.pk}/change/")
            pages[f"{name} history"] = client.get(f"{url}{row.pk}/history/")
    ban = {"action": "ban", "_selected_action": account("Bob").pk}
    pages["ban"] = client.post("/admin/games/player/", ban, follow=True)
    for model in (MazeLayout, TileSet):
        name, design = model._meta.model_name, model.objects.first()
        url = f"/admin/games/{name}/"
        exported = client.get(f"{url}{design.pk}/export/").text
        pages[f"{name} new"] = client.get(f"{url}add/")
        pages[f"{name} import"] = client.get(f"{url}import/")
        pages[f"{name} preview"] = client.post(f"{url}import/", {"text": exported})
        editor = edit(client, design)
        editor.drawing["title"] = "Changed"
        editor.save()
        pages[f"{name} revisions"] = client.get(f"{url}{design.pk}/revisions/")
        pages[f"{name} refusal"] = edit(client, design).post("solo", drawing="")
    return pages


def test_every_page_renders_and_every_template_is_used(boss):
    rendered = set()
    for name, page in every_page(boss).items():
        assert page.status_code == 200, name
        rendered |= {Path(each.origin.name) for each in page.templates}
    templates = {*TEMPLATES.glob("admin/**/*.html"), *TEMPLATES.glob("designs/*.html")}
    assert templates - rendered == {TEMPLATES / "designs/delete.html"}  # the admin has its own


def test_every_page_has_the_skin_and_scripts_where_they_draw(boss):
    pages = {name: page.text for name, page in every_page(boss).items()}
    for name, page in pages.items():
        assert "frontend/css/admin.css" in page, name
        assert "theme-toggle" not in page, name
    drawing = re.compile(r"frontend/js/(?:editor/|pages/(?=thumbnails))(.+?)\.js")
    scripts = {name: drawing.findall(pages[name]) for name in pages}
    assert {name: found for name, found in scripts.items() if found} == {
        "exhibit list": ["thumbnails"],
        "mazelayout": ["layout/page"],
        "mazelayout list": ["thumbnails"],
        "mazelayout preview": ["thumbnails"],
        "mazelayout revisions": ["thumbnails"],
        "tileset revisions": ["thumbnails"],
        "tileset": ["tiles/page"],
        "tileset list": ["thumbnails"],
        "tileset preview": ["thumbnails"],
    }
    assert "frontend/css/editor.css" in pages["tileset"]
    assert "Open a lobby" in pages["tileset"]
