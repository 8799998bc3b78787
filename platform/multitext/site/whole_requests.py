"""Keep a dropped line from holding one of the server's threads."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from django.conf import settings

UPLOAD_PATHS = ("/api/", "/admin/", "/orgs/")
MAX_UPLOADS = 4
SILENCE_SECONDS = 120

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class WholeRequests:
    """ASGI middleware that waits for a request's whole body before it calls the application.

    Only an upload too large for memory is passed on as it arrives: a few at a time, and only
    while it keeps arriving.
    """

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application
        self.uploads = asyncio.Semaphore(MAX_UPLOADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        in_memory = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        limit = settings.MAX_UPLOAD_SIZE if scope["path"].startswith(UPLOAD_PATHS) else in_memory
        receive = partial(_receive_in_time, receive)
        if declared > limit:
            await _refuse(send, limit)
        elif declared > in_memory:
            async with self.uploads:
                await self.application(scope, receive, send)
        else:
            await self._gather(scope, receive, send)

    async def _gather(self, scope: Message, receive: Receive, send: Send) -> None:
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                await _refuse(send, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
                return

        async def replay() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        # Without a length, Django would take a chunked body for an empty one.
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        headers.append((b"content-length", b"%d" % len(body)))
        await self.application({**scope, "headers": headers}, replay, send)


async def _receive_in_time(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(SILENCE_SECONDS):
            return await receive()
    except TimeoutError:
        return {"type": "http.disconnect"}


async def _refuse(send: Send, limit: int) -> None:
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    body = f'{{"detail": "This request may hold at most {limit:,} bytes."}}'
    await send({"type": "http.response.body", "body": body.encode()})
