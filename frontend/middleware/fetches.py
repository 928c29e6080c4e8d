"""Requests that a page's script makes in the background."""

from django.http import HttpRequest, HttpResponse

from frontend.middleware import View


def is_fetch(request: HttpRequest) -> bool:
    return "X-Live" in request.headers


def keep_cookies_on_fetch(get_response: View) -> View:
    """A refresh that a login overtakes would otherwise bring the old cookies back."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "GET" and is_fetch(request):
            for name in request.COOKIES:
                response.cookies.pop(name, None)
        return response

    return middleware
