"""What a browser needs to install the site as an app, and a chat to show a link's picture."""

import json
from typing import Final

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from frontend import scenes
from frontend.templatetags.durations import clock

ICON_SIZES: Final = (180, 192, 512)
OFFLINE_STYLES: Final = ("frontend/css/site.css", "frontend/css/components.css")

kept_for_a_day = cache_control(public=True, max_age=24 * 3600)


@require_safe
@kept_for_a_day
def preview(request: HttpRequest, scene: str) -> HttpResponse:
    if scene not in scenes.SCENES:
        raise Http404
    return HttpResponse(scenes.preview(scene, settings.SITE_NAME), "image/png")


@require_safe
@kept_for_a_day
def escape_preview(request: HttpRequest, seconds: int) -> HttpResponse:
    if seconds > scenes.LONGEST_ESCAPE_S:
        raise Http404
    return HttpResponse(scenes.preview("mall", clock(seconds)), "image/png")


@require_safe
@kept_for_a_day
def icon(request: HttpRequest, size: int) -> HttpResponse:
    if size not in ICON_SIZES:
        raise Http404
    return HttpResponse(scenes.icon(size), "image/png")


@require_safe
@kept_for_a_day
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": reverse("icon", args=[size]), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    shortcuts = {"maze": _("Maze"), "daily": _("Daily maze"), "friends-door": _("Invite friends")}
    app = {
        "name": settings.SITE_NAME,
        "description": _("Play maze games together"),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": scenes.NIGHT,
        "theme_color": "#000000",
        "icons": [each | {"type": "image/png"} for each in icons],
        "shortcuts": [{"name": name, "url": reverse(route)} for route, name in shortcuts.items()],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with each upgrade and each language, which makes browsers install anew."""
    offline = {
        "cache": f"{settings.STATIC_VERSION} {get_language()}",
        "page": reverse("offline"),
        "styles": _offline_styles(),
    }
    source = json.dumps(static("frontend/js/offline-worker.js"))
    script = f"self.offline = {json.dumps(offline)};\nimportScripts({source});\n"
    return HttpResponse(script, "text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The browser keeps it past a logout, so it is told nothing of who asks."""
    return HttpResponse(render_to_string("frontend/offline.html", {"styles": _offline_styles()}))


def _offline_styles() -> list[str]:
    """Under addresses of their own, so that the worker never answers for another page's."""
    return [f"{static(path)}?offline" for path in OFFLINE_STYLES]
