"""A project's files, and a member's spreadsheet, by page and by API."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains

from multitext.handover import exports
from multitext.workflows.models import Revision
from multitext.workflows.queries import project_named
from tests.jobs import run_waiting_jobs

FILES = "/orgs/nko/projects/seed/files/"
SHEET = "/orgs/nko/spreadsheet/"
API = "/api/v1/orgs/nko/"
MOVED = b"sid,eng_Latn,nqo_Nkoo__translation,nqo_Nkoo__translator\r\n1,One,a,Awa D.\r\n"


@pytest.fixture
def site(client, cast, campaign):
    client.force_login(cast.coordinator.user)
    return client


def test_a_download_holds_the_sources_and_each_version(site, campaign):
    campaign.team(awa=0, binta=1)
    campaign.submit("awa", "one")
    campaign.submit("binta", "once")
    assertContains(site.get("/orgs/nko/reports/"), FILES)
    download = site.post(f"{FILES}export/", {"format": "jsonl", "with_sources": "on"}, follow=True)
    assert download.filename == "seed.jsonl"
    assert json.loads(download.getvalue())["texts"] == {
        "eng_Latn": "Sentence 1.",
        "nqo_Nkoo.v1": "one",
        "nqo_Nkoo.v2": "once",
    }


def test_every_download_is_offered_and_works_as_a_job(site, cast, api_as, monkeypatch):
    monkeypatch.setattr(exports, "FEW_TEXTS", 0)
    page, api = site.get(FILES), api_as(cast.coordinator)
    for format in exports.FORMATS:
        assertContains(page, f'value="{format}"')
        job = api.post(f"{API}projects/seed/exports/", {"format": format}, format="json").json()
        assert job["finished_at"] is None
        run_waiting_jobs()
        assert api.get(f"{API}jobs/{job['id']}/file/").getvalue(), format


def test_translations_are_previewed_and_then_imported(site):
    file = SimpleUploadedFile("done.csv", b"id,author,translation\n1,<b>Guest,one\n")
    preview = site.post(f"{FILES}import/", {"sent": file}, follow=True)
    assertContains(preview, "&lt;b&gt;Guest")
    assert not Revision.objects.exists()
    page = site.post(f"{preview.request['PATH_INFO']}store/", follow=True)
    assertContains(page, "Imported translations from")
    assert Revision.objects.get().text == "one"
    segments = site.get("/orgs/nko/projects/seed/segments/1/")
    assertContains(segments, "&lt;b&gt;Guest")


def test_one_upload_moves_from_friallel(site):
    file = SimpleUploadedFile("old.csv", MOVED)
    preview = site.post(
        "/orgs/nko/datasets/uploads/new/?purpose=friallel", {"sent": file}, follow=True
    )
    assertContains(preview, "Awa D.")
    site.post(f"{preview.request['PATH_INFO']}store/", {"slug": "old", "name": "Old"})
    assert project_named("old").revisions.get().credit.name == "Awa D."


def test_the_api_imports_translations(cast, campaign, api_as):
    api, file = api_as(cast.coordinator), SimpleUploadedFile("done.txt", b"one\n")
    sent = {"files": file, "purpose": "work", "project": "seed"}
    upload = api.post(f"{API}uploads/", sent, format="multipart").json()
    assert upload["preview"]["work"][0]["new"] == 1
    job = api.post(f"{API}uploads/{upload['id']}/store/", {"author": "owner"}, format="json").json()
    assert job["result"]["imported"] == 1
    assert Revision.objects.get().author == cast.owner


def test_a_translator_takes_and_returns_a_spreadsheet(client, campaign, api_as):
    awa = campaign.join("awa")
    client.force_login(awa.user)
    assertContains(client.get("/orgs/nko/reports/"), SHEET)
    taken = client.post(f"{SHEET}take/", {"format": "csv"}).getvalue()
    filled = taken.replace(b"Sentence 1.,", b"Sentence 1.,one")
    assertContains(client.post(SHEET, {"file": SimpleUploadedFile("a.csv", filled)}), "Accepted: 1")
    sent = {"files": SimpleUploadedFile("b.csv", filled)}
    answer = api_as(awa).post(f"{API}spreadsheet/return/", sent, format="multipart").json()
    assert answer["results"] == [
        {"row": 2, "segment": "1", "status": "accepted", "reason": "", "is_repeat": True}
    ]
    assertContains(client.post(f"{SHEET}take/", {"format": "csv"}), "no work for you")
    assertContains(client.post(SHEET, {"file": SimpleUploadedFile("c.csv", b"a,b\n")}), "no header")
