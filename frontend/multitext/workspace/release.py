"""The scripts and styles of the pages, as one release whose addresses hold its version.

A page names the version that it was written for, and relative imports stay inside it, so no cache
can ever combine the files of two releases.
"""

import gzip
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase

PREFIX = "/app/"
FOLDERS = ("web", "workspace")
# Of the other pages' files, those that the workspace uses too.
SHARED = ("web/site.css", "web/fonts.css", "web/menu.js", "web/icon.svg")
CONTENT_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
# The service worker stores nothing without it: a captive portal's page or an error has none.
VERSION_HEADER = "X-Multitext-Version"
COMMENT_LINES = re.compile(rb"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)

Handler = Callable[[HttpRequest], HttpResponseBase]


@dataclass(frozen=True)
class Release:
    version: str
    files: dict[str, bytes]
    """Compressed, and in memory so that an upgrade on disk cannot change what a version means."""

    def url(self, name: str) -> str:
        return f"{PREFIX}{self.version}/{name}"

    @property
    def precached(self) -> list[str]:
        """What a device stores at once. It stores a font only when it needs that font."""
        return [self.url(name) for name in self.files if name.startswith(("workspace/", *SHARED))]


@cache
def current_release() -> Release:
    digest, files = hashlib.sha256(), {}
    for name, path in sorted(_find_files().items()):
        content = path.read_bytes()
        if path.suffix in (".js", ".css"):
            content = without_comments(content)
        digest.update(name.encode() + hashlib.sha256(content).digest())
        files[name] = gzip.compress(content)
    return Release(digest.hexdigest()[:12], files)


def without_comments(source: bytes) -> bytes:
    """Blank the comments that have their lines to themselves. An error keeps its line number."""
    return COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


def _find_files() -> dict[str, Path]:
    files: dict[str, Path] = {}
    for finder in finders.get_finders():
        for found, storage in finder.list([]):
            name = PurePath(found)
            if name.parts[0] in FOLDERS and name.suffix in CONTENT_TYPES:
                files.setdefault(name.as_posix(), Path(storage.path(found)))
    return files


class ReleaseStorage(StaticFilesStorage):
    """Makes `{% static %}` name the release's copy. In debug mode, an edit makes a new release."""

    def url(self, name: str | None) -> str:
        if settings.DEBUG:
            current_release.cache_clear()
        release = current_release()
        return release.url(name) if name and name in release.files else super().url(name)


def serve_release(get_response: Handler) -> Handler:
    """The first middleware: the files are small, and the others' headers would outweigh many."""

    def serve(request: HttpRequest) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD") or not request.path.startswith(PREFIX):
            return get_response(request)
        release = current_release()
        name = request.path.removeprefix(release.url(""))
        if name not in release.files:
            return get_response(request)
        content = release.files[name]
        headers = {
            VERSION_HEADER: release.version,
            "Cache-Control": "max-age=31536000, immutable",
            "Vary": "Accept-Encoding",
        }
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            content = gzip.decompress(content)
        headers["Content-Length"] = str(len(content))
        return HttpResponse(content, CONTENT_TYPES[PurePath(name).suffix], headers=headers)

    return serve
