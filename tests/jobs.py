"""Jobs for tests, and what runs inside the product when they are tested on a real worker."""

import os
from datetime import timedelta
from pathlib import Path

from django.core.files.base import ContentFile
from django.utils import timezone
from filelock import FileLock

from multitext.datasets.actions import import_dataset
from multitext.errors import RefusalError
from multitext.jobs.actions import claim_next, enqueue
from multitext.jobs.queries import running
from multitext.jobs.running import run
from multitext.organizations.actions.members import add_member, qualify
from multitext.organizations.actions.tokens import create_token
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import all_organizations, scope
from tests.campaign import TARGET, Campaign, table
from tests.product import wait_for


def run_waiting_jobs(**conditions):
    """Do a worker's part in this process."""
    with all_organizations():
        while job := claim_next(**conditions):
            with scope(job.organization_id):
                run(job)


def set_up():
    """Return a coordinator's token."""
    enqueue("wait", "tests.jobs.wait_for_release")
    enqueue("crash", "tests.jobs.crash")
    Campaign(lease_seconds=1)
    import_dataset(OPERATOR, "pairs", table(eng_Latn=["water"] * 3, nqo_Nkoo=["ߖߌ"] * 3))
    boss = add_member(OPERATOR, "boss", role="coordinator")
    qualify(OPERATOR, boss, TARGET)
    return create_token(OPERATOR, boss)[1]


def let_heartbeats_lapse():
    running().update(heartbeat_at=timezone.now() - timedelta(hours=1))


def wait_for_release(report):
    with FileLock("running"):
        report(0.5, f"Process {os.getpid()} waits.")
        wait_for(Path("release").exists)
    return {"released": True}


def crash(report):
    raise KeyError("a secret")


def write(report, by, text):
    if not text:
        raise RefusalError("There is nothing to write.")
    return {"by": str(by), "file": ContentFile(text.encode(), "note.txt")}


def lead_on(report, by):
    return {"url": "/onwards/"}
