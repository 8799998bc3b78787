"""Tell open pages, over WebSockets, that it is worth asking the server again.

A hint carries no data, so one that is lost costs a wait and one that strays reveals nothing.
"""

import asyncio
import logging
from functools import partial
from typing import ClassVar, Literal

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import transaction
from redis import RedisError

from multitext.organizations.scopes import current_organization_id

logger = logging.getLogger(__name__)

Hint = Literal["work", "team"]


class Server:
    """The event loop that serves this process's sockets, once one has connected."""

    loop: ClassVar[asyncio.AbstractEventLoop | None] = None


def group_of(organization_id: int | None) -> str:
    return f"organization.{organization_id}"


def announce(hint: Hint) -> None:
    """Hint to the organization in scope, once the transaction has committed."""
    group = group_of(current_organization_id())
    transaction.on_commit(partial(_send, group, hint))


def _send(group: str, hint: Hint) -> None:
    layer, message = channel_layers[DEFAULT_CHANNEL_LAYER], {"type": "hint", "hint": hint}
    if Server.loop and Server.loop.is_running():
        # The in-memory layer loses messages that are sent from any other loop.
        asyncio.run_coroutine_threadsafe(layer.group_send(group, message), Server.loop)
        return
    try:
        async_to_sync(layer.group_send)(group, message)
    except (RedisError, OSError) as error:
        # The work is stored, and its caller must not be told otherwise.
        logger.warning("Open pages were not told of a change: %s", error)
