"""Answers each request in its reader's language, and serves the switch and the scripts' texts."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from frontend.middleware import View
from games.accounts import languages


def activate_language(get_response: View) -> View:
    """Unlike Django's own middleware, it leaves the admin in English, and no thread in another."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_for_staff = request.path.startswith("/admin/")
        language = settings.LANGUAGE_CODE if is_for_staff else languages.of_request(request)
        translation.activate(language)
        try:
            response = get_response(request)
        finally:
            translation.deactivate()
        if "Content-Language" not in response:  # otherwise its address names one
            response["Content-Language"] = language
            patch_vary_headers(response, ("Accept-Language", "Cookie"))
        return response

    return middleware
