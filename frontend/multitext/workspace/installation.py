"""What a browser fetches to install the workspace. None of it is private."""

import json
from pathlib import Path, PurePath

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from multitext.workspace.release import CONTENT_TYPES, current_release

# The service worker stores nothing without it: a captive portal's page or an error has none.
VERSION_HEADER = "X-Multitext-Version"
WORKER = (Path(__file__).parent / "worker/service-worker.js").read_text(encoding="utf-8")
ICONS = [("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable")]


@require_safe
@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def release_file(request: HttpRequest, version: str, name: str) -> HttpResponse:
    release = current_release()
    if version != release.version or name not in release.files:
        raise Http404
    content_type = CONTENT_TYPES[PurePath(name).suffix]
    return HttpResponse(release.files[name], content_type, headers={VERSION_HEADER: version})


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    release = current_release()
    plan = {
        "version": release.version,
        "files": release.precached,
        "door": reverse("workspace:door"),
    }
    return HttpResponse(f"const RELEASE = {json.dumps(plan)};\n{WORKER}", CONTENT_TYPES[".js"])


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    app = {
        "id": reverse("workspace:door"),
        "name": "multitext",
        "start_url": reverse("workspace:door"),
        "scope": reverse("web:home"),
        "display": "standalone",
        "theme_color": "#14695c",
        "background_color": "#f6f5f1",
        "icons": [
            {
                "src": static(f"workspace/icons/{name}-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")
