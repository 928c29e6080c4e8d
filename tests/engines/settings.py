"""The site's own settings, with `watch.js` first on every page."""

from mazesite.settings import *  # noqa: F403
from mazesite.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, "tests.engines.watch.add_script"]
