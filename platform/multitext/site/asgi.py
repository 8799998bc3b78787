"""WebSockets go to Channels, and HTTP to a pool of threads.

Django's own ASGI handler starts a thread, and so opens a database connection, for each request.
"""

import asyncio
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "multitext.site.settings")
pages: Any = get_wsgi_application()  # loads the apps, which the imports below need

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import AllowedHostsOriginValidator  # noqa: E402
from django.urls import path  # noqa: E402

from multitext.organizations.consumers import HintConsumer  # noqa: E402
from multitext.organizations.hints import Server  # noqa: E402
from multitext.site.monitoring.sync_times import TimedSyncs  # noqa: E402
from multitext.site.serving.whole_requests import WholeRequests  # noqa: E402

THREADS = 16

sockets = URLRouter([path("ws/orgs/<slug:org>/", HintConsumer.as_asgi())])  # type: ignore[arg-type,list-item]
threads: Any = WSGIMiddleware(pages, workers=THREADS)
router = ProtocolTypeRouter(
    {
        "http": WholeRequests(TimedSyncs(threads) if settings.METRICS_TOKEN else threads),
        "websocket": AllowedHostsOriginValidator(AuthMiddlewareStack(sockets)),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    Server.loop = asyncio.get_running_loop()
    await router(scope, receive, send)
