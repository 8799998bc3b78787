"""Keep dropped lines from holding the server's threads, and large bodies from its memory."""

import asyncio
import gc
import json
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

UPLOAD_PATHS = ("/api/", "/admin/", "/orgs/")
MAX_UPLOADS = 4
SILENCE_SECONDS = 120
SMALL_BODY = 128 * 2**10
"""A larger one waits on disk, since any number of them may be arriving."""
LARGE_BODY = 2**20
MAX_LARGE_BODIES = 2
"""Being answered at once. Reading one takes several times its size."""
MAX_UNCOLLECTED = 4 * 2**20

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
        self.large_bodies = asyncio.Semaphore(MAX_LARGE_BODIES)
        self.uncollected = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        in_memory = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        limit = settings.MAX_UPLOAD_SIZE if scope["path"].startswith(UPLOAD_PATHS) else in_memory
        receive = partial(_receive_in_time, receive)
        if declared > limit:
            await _refuse_size(send, limit)
        elif declared > in_memory:
            async with self.uploads:
                await self.application(scope, receive, send)
        else:
            body = SpooledTemporaryFile(SMALL_BODY)  # noqa: SIM115
            try:
                if await _gather(body, receive, send):
                    await self._pass_on(scope, body, send)
            finally:
                with suppress(OSError):  # closing tries a failed write again
                    body.close()

    async def _pass_on(self, scope: Message, body: IO[bytes], send: Send) -> None:
        size = body.tell()
        body.seek(0)

        async def replay() -> Message:
            piece = body.read(SMALL_BODY)
            return {"type": "http.request", "body": piece, "more_body": body.tell() < size}

        # Without a length, Django would take a chunked body for an empty one.
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        headers.append((b"content-length", b"%d" % size))
        async with self.large_bodies if size > LARGE_BODY else nullcontext():
            await self.application({**scope, "headers": headers}, replay, send)
            self._collect(size)

    def _collect(self, size: int) -> None:
        """A request is a reference cycle, and Python's collector counts objects, not bytes."""
        self.uncollected += size
        if self.uncollected > MAX_UNCOLLECTED:
            self.uncollected = 0
            gc.collect()


async def _gather(body: IO[bytes], receive: Receive, send: Send) -> bool:
    """Return whether it is whole. If not, its sender has left or has been refused."""
    more = True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return False
        try:
            body.write(message.get("body", b""))
            body.flush()
        except OSError:
            await _refuse(send, 503, "The server's disk is full. Try again shortly.")
            return False
        if body.tell() > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            await _refuse_size(send, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
            return False
        more = message.get("more_body", False)
    return True


async def _receive_in_time(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(SILENCE_SECONDS):
            return await receive()
    except TimeoutError:
        return {"type": "http.disconnect"}


async def _refuse_size(send: Send, limit: int) -> None:
    await _refuse(send, 413, f"This request may hold at most {limit:,} bytes.")


async def _refuse(send: Send, status: int, detail: str) -> None:
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps({"detail": detail}).encode()})
