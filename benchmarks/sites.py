"""The site that a benchmark runs on: in a process of its own, or in this one."""

import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import django

from scripts.services import OWN_SITE
from tests.product import Product

FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@contextmanager
def empty_site():
    """A throwaway one. DATABASE_URL chooses PostgreSQL."""
    with TemporaryDirectory(prefix="multitext-benchmark-") as folder, Product(folder) as product:
        product.env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed product is compiled
        for name in set(OWN_SITE) - {"DATABASE_URL", "REDIS_URL"}:
            product.env.pop(name, None)
        yield product


def load_django():
    """Models can be imported only after this."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "multitext.site.settings")
    django.setup()


def start_django():
    """With a database, in the home that MULTITEXT_HOME names."""
    load_django()
    from multitext.site.data.database import migrate

    migrate()
