"""Run the web server and, without Redis, the background work beside it."""

import logging
import socket
from contextlib import nullcontext, suppress

import click
import uvicorn
from django.conf import settings
from django.db import connections
from django.urls import get_resolver, reverse

from multitext.accounts.queries import setup_key, site_needs_operator
from multitext.site.asgi import application
from multitext.site.collector import tune_for_serving
from multitext.site.data.database import migrate
from multitext.site.demo.campaigns import prepare_demo
from multitext.site.serving.embedded import background_work
from multitext.site.serving.short_heads import ShortHeads

logger = logging.getLogger(__name__)


def run(listener: socket.socket, *, demo: bool) -> None:
    migrate()
    get_resolver().check()  # imports every view now, so that the first visitor does not wait
    if settings.LOG_FORMAT == "text" or demo:
        _greet(demo=demo)
    elif site_needs_operator():  # the link that makes one is a secret, and this is a log
        logger.warning("This site has no operator. `multitext user operator NAME` makes one.")
    connections.close_all()
    tune_for_serving()
    config = uvicorn.Config(
        application,
        http=ShortHeads,
        lifespan="off",
        log_config=None,
        access_log=False,
        forwarded_allow_ips=settings.PROXIES,
        server_header=False,
        timeout_graceful_shutdown=5,
        ws_max_size=1024,
    )
    with nullcontext() if settings.REDIS_URL else background_work(), suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])


def _greet(*, demo: bool) -> None:
    sign_ins = prepare_demo() if demo else ""
    click.echo(f"multitext is at {settings.SITE_URL}/ with its data in {settings.HOME}", err=True)
    if demo:
        click.echo(sign_ins)
    elif site_needs_operator():
        link = settings.SITE_URL + reverse("web:setup", kwargs={"key": setup_key()})
        click.echo(f"To create the first operator account, open {link}", err=True)
