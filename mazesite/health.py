"""Answers for load balancers and monitors."""

from django.http import HttpRequest, HttpResponse


async def alive(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")
