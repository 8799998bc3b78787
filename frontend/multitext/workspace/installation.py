"""What a browser fetches to install the workspace. None of it is private."""

import json
from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from multitext.workspace.release import CONTENT_TYPES, current_release

WORKER = (Path(__file__).parent / "worker/service-worker.js").read_text(encoding="utf-8")
ICONS = [("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable")]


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
