"""The real settings, on a scratch data folder, with a quick password hash."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="mazesite-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("MAZESITE_")]:
    del os.environ[_name]
os.environ["MAZESITE_DATA_DIR"] = _scratch
# Never the database or Redis that a developer's shell points at.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""

from mazesite.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
