import os
import socket

import click
import django

from multitext.errors import RefusalError
from multitext.site.data.home import home_folder


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. For any other, MULTITEXT_URL must say what people type.",
)
@click.option("--demo", is_flag=True, help="Serve sample projects, from a folder of their own.")
def serve(host: str, port: int, demo: bool) -> None:
    if host not in ("127.0.0.1", "localhost", "::1") and not os.environ.get("MULTITEXT_URL"):
        raise RefusalError(
            f"To listen on {host}, set MULTITEXT_URL to the address that people will type, "
            "such as https://corpus.example.org."
        )
    with _listen(host, port) as listener:
        # The settings are read from the environment, so they are loaded only after this.
        authority = f"[{host}]" if ":" in host else host
        os.environ.setdefault("MULTITEXT_URL", f"http://{authority}:{listener.getsockname()[1]}")
        if demo:
            os.environ["MULTITEXT_HOME"] = str(home_folder() / "demo")
            os.environ.pop("MULTITEXT_STORAGE", None)
            os.environ.update(DATABASE_URL="", REDIS_URL="", EMAIL_URL="", MULTITEXT_SECRET_KEY="")
        django.setup()
        from multitext.site.serving.server import run

        run(listener, demo=demo)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise RefusalError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from error
