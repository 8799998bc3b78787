import asyncio
from typing import Any, ClassVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

from multitext.accounts.models import User
from multitext.errors import NotFoundError
from multitext.organizations.hints import group_of, publish
from multitext.organizations.models import Member
from multitext.organizations.queries import membership_in

PROBE_SECONDS = 5


class HintConsumer(AsyncJsonWebsocketConsumer):
    """Passes an organization's hints to a signed-in member, as `{"hint": "work"}`."""

    listening: ClassVar[set["HintConsumer"]] = set()
    watch: ClassVar[asyncio.Task[None] | None] = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Without Redis, turn the socket away. Its page then polls until one opens."""
        if not await _hints_travel():
            await receive()
            await send({"type": "websocket.close"})
            return
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.listening.discard(self)

    async def connect(self) -> None:
        member = await self._membership()
        if member is None:
            await self.close()
            return
        self.groups = [group_of(member.organization_id)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        self.listening.add(self)
        if settings.REDIS_URL and (not self.watch or self.watch.done()):
            HintConsumer.watch = asyncio.create_task(_close_sockets_without_redis())

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Clients have nothing to say here: their work goes through sync."""

    async def close(self, *args: Any, **kwargs: Any) -> None:
        self.listening.discard(self)
        await super().close(*args, **kwargs)

    async def hint(self, event: dict[str, str]) -> None:
        if self not in self.listening:  # it is closed, and its page has yet to answer that
            return
        if event["hint"] == "team" and await self._membership() is None:
            await self.close()
        else:
            await self.send_json({"hint": event["hint"]})

    @database_sync_to_async
    def _membership(self) -> Member | None:
        user: object = self.scope["user"]
        if not isinstance(user, User):
            return None
        try:
            return membership_in(user, self.scope["url_route"]["kwargs"]["org"])
        except NotFoundError:
            return None


async def _hints_travel() -> bool:
    return await publish("nobody", "work")


async def _close_sockets_without_redis() -> None:
    """A page whose socket stayed open would wait for hints that are lost."""
    while HintConsumer.listening:
        await asyncio.sleep(PROBE_SECONDS)
        if not await _hints_travel():
            closing = [each.close() for each in HintConsumer.listening]
            await asyncio.gather(*closing, return_exceptions=True)  # some have just left
