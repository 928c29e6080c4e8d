"""The language switch, and the scripts' texts."""

from functools import cache

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import JavaScriptCatalog, set_language

from games.accounts import languages


@csrf_exempt  # a token would make every page set a cookie, so the origin is checked instead
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """Remembers the choice in a cookie, and leads back to the page."""
    own = f"{request.scheme}://{request.get_host()}"
    if request.headers.get("Origin", own) != own:
        raise PermissionDenied
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise Http404
    languages.prepared(language)  # Django's view activates it
    return set_language(request)


@require_safe
@gzip_page
def script_texts(request: HttpRequest, version: str, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    headers = {"Content-Language": language}
    response = HttpResponse(_catalogue(language), "text/javascript; charset=utf-8", headers=headers)
    if version == settings.STATIC_VERSION:
        patch_cache_control(response, public=True, immutable=True, max_age=365 * 24 * 3600)
    return response


@cache
def _catalogue(language: str) -> bytes:
    with translation.override(languages.prepared(language)):
        return JavaScriptCatalog(packages=["mazesite"]).get(HttpRequest()).content
