import asyncio
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer

from multitext.accounts.models import User
from multitext.errors import NotFoundError
from multitext.organizations.hints import Server, group_of
from multitext.organizations.models import Member
from multitext.organizations.queries import membership_in


class HintConsumer(AsyncJsonWebsocketConsumer):
    """Passes an organization's hints to a signed-in member, as `{"hint": "work"}`."""

    async def connect(self) -> None:
        Server.loop = asyncio.get_running_loop()
        member = await self._membership()
        if member is None:
            await self.close()
            return
        self.groups = [group_of(member.organization_id)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Clients have nothing to say here: their work goes through sync."""

    async def hint(self, event: dict[str, str]) -> None:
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
