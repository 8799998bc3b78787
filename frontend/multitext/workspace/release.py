"""The scripts and styles of the pages, as one release whose addresses hold its version.

A page names the version that it was written for, and relative imports stay inside it, so no cache
can ever combine the files of two releases.
"""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.urls import reverse

FOLDERS = ("web", "workspace")
CONTENT_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True)
class Release:
    version: str
    files: dict[str, bytes]
    """Held in memory, so that an upgrade on disk cannot change what this version means."""

    def url(self, name: str) -> str:
        return reverse("workspace:file", kwargs={"version": self.version, "name": name})

    @property
    def precached(self) -> list[str]:
        """What a device stores at once. It stores a font only when it needs that font."""
        return [self.url(name) for name in self.files if not name.endswith(".woff2")]


@cache
def current_release() -> Release:
    files = dict(sorted(_read_files().items()))
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return Release(digest.hexdigest()[:12], files)


def _read_files() -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for found, storage in finder.list([]):
            name = PurePath(found)
            if name.parts[0] in FOLDERS and name.suffix in CONTENT_TYPES:
                files.setdefault(name.as_posix(), Path(storage.path(found)).read_bytes())
    return files


class ReleaseStorage(StaticFilesStorage):
    """Makes `{% static %}` name the release's copy. In debug mode, an edit makes a new release."""

    def url(self, name: str | None) -> str:
        if settings.DEBUG:
            current_release.cache_clear()
        release = current_release()
        return release.url(name) if name and name in release.files else super().url(name)
