"""How the site logs: one line a record, as text or JSON, with no secrets in it."""

import logging
import re
from typing import Any, Final

_SECRETS: Final = re.compile(
    r"(?<=/accounts/reset/)[^\s'\"]+"  # a link that sets a password
    r"|(?:(?<=/accounts/join/)|(?<=/provider/done/))[^\s'\"]+"  # an invitation, or a login's code
    r"|(?:(?<=/lobbies/)|(?<=/parties/)|(?<=/remote/))[^/\s'\"]+"  # a code, or a host's key
    r"|(?<=://)[^\s/@]+(?=@)"  # the user and password in a database's URL
)
_OVERSIZED: Final = ("RequestDataTooBig", "TooManyFieldsSent", "TooManyFilesSent")
_CONTROL: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Scrub(logging.Filter):
    """Also escapes line breaks, so that nothing a visitor sends can pass for a record."""

    def filter(self, record: logging.LogRecord) -> bool:
        message = _SECRETS.sub("[hidden]", record.getMessage())
        record.msg, record.args = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], message), ()
        record.__dict__.pop("request", None)  # its text holds the path and the query
        return True


def config(*, as_json: bool) -> dict[str, Any]:
    text = {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    json = {
        "()": "pythonjsonlogger.json.JsonFormatter",
        "format": "%(levelname)s %(name)s %(process)d %(message)s",
        "rename_fields": {"levelname": "level", "name": "logger", "exc_info": "traceback"},
        "timestamp": True,
    }
    handler = {"class": "logging.StreamHandler", "formatter": "line", "filters": ["scrub"]}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "filters": {"scrub": {"()": Scrub}},
        "formatters": {"line": json if as_json else text},
        "handlers": {"stderr": handler},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "ERROR"},  # not every 404
            "django.security.csrf": {"level": "WARNING"},  # the usual sign of a wrong proxy
            # A form that is too large gets 400, and is no fault of the site's.
            **{f"django.security.{name}": {"level": "CRITICAL"} for name in _OVERSIZED},
            # While Redis is down it logs a traceback for each try. The bus says so in a line.
            "channels_redis.pubsub": {"level": "CRITICAL"},
            "axes": {"level": "ERROR"},  # it would log typed names, which may be passwords
        },
    }
