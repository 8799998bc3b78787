"""Read a backup's rows, and write the dump that later releases must open.

After adding a migration to a release: `python -m tests.backups tests/dumps/NAME.zip`.
"""

import json
import os
import sys
from pathlib import Path
from zipfile import ZipFile

import django


def rows_in(path):
    """Each table's rows as dictionaries, by its name."""
    with ZipFile(path) as archive:
        entries = [name for name in archive.namelist() if name.startswith("tables/")]
        lines = {name: list(map(json.loads, archive.read(name).splitlines())) for name in entries}
    return {
        Path(name).stem: [dict(zip(columns, map(_parsed, row), strict=True)) for row in rows]
        for name, (columns, *rows) in lines.items()
    }


def _parsed(value):
    """PostgreSQL spaces and orders the text of a JSON column in its own way."""
    try:
        return json.loads(value) if isinstance(value, str) and value[:1] in '[{"' else value
    except ValueError:
        return value


def files_in(path):
    with ZipFile(path) as archive:
        return {
            name: archive.read(name) for name in archive.namelist() if name.startswith("files/")
        }


def seed():
    """The demo's campaigns, and an organization with a row of every model."""
    from multitext.jobs.actions import cancel
    from multitext.jobs.queries import waiting
    from multitext.organizations.scopes import all_organizations
    from multitext.site.data.database import migrate
    from multitext.site.demo.campaigns import prepare_demo
    from tests.tenant import Tenant

    migrate()
    prepare_demo()
    Tenant("nko")
    with all_organizations():
        for job in waiting():  # or doctor would find it forgotten, years later
            cancel(job)


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", MULTITEXT_SECRET_KEY="for-tests")
    django.setup()
    from multitext.site.backups.taking import take_backup

    seed()
    take_backup(Path(sys.argv[1]))
