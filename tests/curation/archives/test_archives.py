import io
import json
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.utils import timezone

from multitext.accounts.models import User
from multitext.archives import tables
from multitext.archives.writing import write_archive
from multitext.jobs.models import Job
from multitext.organizations.models import Event, Invitation, Token
from multitext.organizations.scopes import scope
from multitext.organizations.tenancy import TenantModel
from multitext.volunteers.models import JoinLink
from tests.jobs import run_waiting_jobs
from tests.people import browser_of
from tests.tenant import Tenant

MODELS = [model for model in apps.get_models() if issubclass(model, TenantModel)]


@pytest.fixture(scope="module")
def tenants(module_db):
    return module_db(lambda: (Tenant("ours"), Tenant("faraway")))


@pytest.fixture
def ours(db, tenants):
    with scope(tenants[0].organization.pk):
        yield tenants[0]


def archive():
    file = io.BytesIO()
    write_archive(file, lambda progress, message: None)
    return ZipFile(file)


def rows_in(zipped, model):
    lines = zipped.read(f"tables/{model._meta.label_lower}.jsonl").splitlines()
    return [json.loads(line) for line in lines]


def test_an_archive_has_every_row_of_every_model_however_many_batches_that_takes(ours, monkeypatch):
    monkeypatch.setattr(tables, "BATCH_SIZE", 2)
    zipped = archive()
    for model in MODELS:
        ids = [row[model._meta.pk.attname] for row in rows_in(zipped, model)]
        assert ids == sorted(model.objects.values_list("pk", flat=True)), model
        assert model._meta.label_lower in zipped.read("README.md").decode()
    assert "ours-owner" in [row["username"] for row in rows_in(zipped, User)]


def test_an_archive_has_no_secret_and_nothing_of_another_organization(ours):
    zipped = archive()
    everything = b"".join(map(zipped.read, zipped.namelist()))
    secrets = [Token.objects.first().digest, Invitation.objects.first().digest]
    for word in (*secrets, JoinLink.objects.first().key, ours.owner.user.password, "faraway"):
        assert word.encode() not in everything


def test_an_owner_downloads_it_and_a_coordinator_cannot(ours):
    owner = browser_of(ours.owner)
    Job.objects.filter(finished_at=None).update(state="failed", finished_at=timezone.now())
    progress = owner.post("/orgs/ours/settings/archive/")["Location"]
    run_waiting_jobs()
    download = f"/api/v1/orgs/ours/jobs/{Job.objects.latest('pk').pk}/file/"
    assert "README.md" in ZipFile(io.BytesIO(owner.get(download).getvalue())).namelist()
    assert Event.objects.latest("pk").action == "organization.export"
    coordinator = browser_of(ours.coordinator)
    assert [coordinator.get(url).status_code for url in (progress, download)] == [404, 404]
    assert Job.objects.latest("pk").file.name not in str(archive().namelist())


def test_stored_files_are_in_it_and_a_lost_one_is_named(ours, monkeypatch):
    monkeypatch.setattr(tables, "Job", None)  # so that a job's file counts as any model's does
    job = Job.objects.first()
    job.file.save("kept", ContentFile(b"a release"))
    assert archive().read(f"files/{job.file.name}") == b"a release"
    job.file.storage.delete(job.file.name)
    assert job.file.name in archive().read("README.md").decode()
