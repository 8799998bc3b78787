"""The real settings, on a throwaway home. DATABASE_URL and REDIS_URL choose the back end."""

import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="multitext-tests-")
os.environ["MULTITEXT_HOME"] = _home.name

from multitext.site.settings import DATABASES, HOME  # noqa: E402
from tests.quick_passwords import *  # noqa: E402, F403

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads meet the same locks as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}

WHITENOISE_AUTOREFRESH = True  # or else each test client would list every static file
