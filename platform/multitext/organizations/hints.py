"""Tell open pages, over WebSockets, that it is worth asking the server again.

A hint carries no data, so one that is lost costs a wait and one that strays reveals nothing.
"""

import asyncio
from contextlib import suppress
from functools import partial
from typing import ClassVar, Literal

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import transaction

from multitext.organizations.breaker import Breaker, RedisDownError
from multitext.organizations.scopes import current_organization_id

SEND_SECONDS = 2

breaker = Breaker()

Hint = Literal["work", "team"]


class Server:
    """The event loop that serves this process's sockets, in a web process."""

    loop: ClassVar[asyncio.AbstractEventLoop | None] = None


def group_of(organization_id: int | None) -> str:
    return f"organization.{organization_id}"


def announce(hint: Hint) -> None:
    """Hint to the organization in scope, once the transaction has committed."""
    group = group_of(current_organization_id())
    transaction.on_commit(partial(_send, group, hint))


def _send(group: str, hint: Hint) -> None:
    if Server.loop and Server.loop.is_running():
        # No request waits for this. The in-memory layer loses what any other loop sends.
        asyncio.run_coroutine_threadsafe(publish(group, hint), Server.loop)
    else:
        async_to_sync(publish)(group, hint)


async def publish(group: str, hint: Hint) -> bool:
    """Whether it was sent. The work is stored either way, so its caller gets no error."""
    with suppress(RedisDownError), breaker.trying():
        async with asyncio.timeout(SEND_SECONDS):
            layer = channel_layers[DEFAULT_CHANNEL_LAYER]
            await layer.group_send(group, {"type": "hint", "hint": hint})
        return True
    return False
