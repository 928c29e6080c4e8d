"""One shape for every error: a stable `code`, a `message`, and `fields` for invalid input."""

import logging
from typing import Any, Final

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.accounts.limits import LimitReachedError

logger = logging.getLogger(__name__)

ERROR_SCHEMA: Final = {
    "type": "object",
    "properties": {
        "code": {"type": "string", "description": "Stable, for programs."},
        "message": {"type": "string", "description": "For people."},
        "fields": {
            "type": "object",
            "description": "What is wrong with each field. Empty unless `code` is `invalid`.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
    },
    "required": ["code", "message", "fields"],
}


class Unavailable(exceptions.APIException):
    status_code = 503
    default_code = "unavailable"
    default_detail = gettext_lazy("The site is not answering just now. Try again in a moment.")
    wait = 10  # sent as `Retry-After`


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied()
    elif isinstance(error, LimitReachedError):
        throttled: Any = exceptions.Throttled(detail=str(error))
        throttled.wait = error.wait_s  # as an argument, it would be told a second time
        error = throttled
    elif isinstance(error, RecursionError | SuspiciousOperation):  # too deep, or too large
        error = exceptions.ParseError()
    elif isinstance(error, OperationalError | InterfaceError):
        logger.error("The database failed", exc_info=error)
        error = Unavailable()
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = _body(error)
    return response


def _body(error: exceptions.APIException) -> dict[str, Any]:
    if isinstance(error, exceptions.ValidationError):
        details = error.detail if isinstance(error.detail, dict) else {"body": error.detail}
        fields = {name: _messages(detail) for name, detail in details.items()}
        return {"code": "invalid", "message": _("The input is invalid."), "fields": fields}
    return {"code": error.get_codes(), "message": str(error.detail), "fields": {}}


def _messages(detail: Any) -> list[str]:
    """A field that holds a list has its errors by item."""
    if isinstance(detail, str):
        return [detail]
    parts = detail.values() if isinstance(detail, dict) else detail
    return [message for part in parts for message in _messages(part)]


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_body(exceptions.NotFound()), status=404)


def describe_errors(result: dict[str, Any], **_generator: Any) -> dict[str, Any]:
    """Adds the error shape to every operation of the OpenAPI schema."""
    result["components"]["schemas"]["Error"] = ERROR_SCHEMA
    content = {
        "application/json": {"schema": {"$ref": "#/components/schemas/Error"}},
        # From `mazesite.serving.gate`, which turns some requests away before they reach Django.
        "text/plain": {"schema": {"type": "string"}},
    }
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Refused.", "content": content}
            operation["responses"]["503"] = {
                "description": "Overloaded, or the database is down. It may still take effect.",
                "headers": {"Retry-After": {"schema": {"type": "integer"}}},
                "content": content,
            }
    return result
