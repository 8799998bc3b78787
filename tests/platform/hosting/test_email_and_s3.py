"""Against real servers on loopback: aiosmtpd and moto."""

import io
import re
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from environ import Env

from multitext.accounts.actions import describe_user
from multitext.errors import RefusalError
from multitext.organizations.actions.invitations import invite
from multitext.organizations.scopes import scope
from scripts.servers import free_port
from tests.campaign import Campaign
from tests.jobs import run_waiting_jobs
from tests.releases import TERMS, unzipped

API = "/api/v1/orgs/nko/"


def send_mail_to(settings, port):
    settings.EMAIL_URL = f"smtp://127.0.0.1:{port}"
    for name, value in Env.email_url_config(settings.EMAIL_URL).items():
        setattr(settings, name, value)


@pytest.fixture
def inbox(settings):
    received = []

    async def keep(server, session, envelope):
        received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    handler = SimpleNamespace(handle_DATA=keep)
    server = Controller(handler, "127.0.0.1", free_port(), server_hostname="localhost")
    server.start()
    send_mail_to(settings, server.port)
    yield received
    server.stop()


@pytest.fixture
def stored_keys(settings, monkeypatch):
    from moto.server import ThreadedMotoServer

    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    options = {"bucket_name": "corpora", "access_key": "local", "secret_key": "local"}
    options |= {"endpoint_url": "http://{}:{}".format(*server.get_host_and_port())}
    options |= {"region_name": "us-east-1"}
    storage = {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}
    settings.STORAGES = {**settings.STORAGES, "default": storage}
    bucket = default_storage.bucket
    bucket.create()
    yield lambda: [each.key.split("/")[2] for each in bucket.objects.all()]
    server.stop()


def test_an_invitation_and_a_password_link_arrive_and_work(inbox, cast):
    def link():
        assert inbox[-1]["To"] == "awa@example.org"
        return re.search(r"http://\S+", inbox[-1].get_content())[0]

    with scope(cast.owner.organization_id):
        invite(cast.owner, email="awa@example.org")
    account = dict.fromkeys(["password", "password_again"], "rain on the roof")
    Client().post(link(), {**account, "username": "awa", "email": "awa@example.org"})
    Client().post("/accounts/password/reset/", {"email": "awa@example.org"})
    assert ">awa<" in Client().get(link(), follow=True).text


def test_a_mail_server_that_is_down_breaks_no_page(settings, cast, client):
    send_mail_to(settings, free_port())
    describe_user(cast.owner.user, name="", email="owner@example.org")
    asked = client.post("/accounts/password/reset/", {"email": "owner@example.org"})
    assert asked.status_code == 302
    with scope(cast.owner.organization_id), pytest.raises(RefusalError, match="not be sent"):
        invite(cast.owner, email="awa@example.org")


def test_an_upload_a_jobs_file_and_a_release_live_in_s3(stored_keys, cast, api_as):
    owner = api_as(cast.owner)

    def finished(path, body):
        job = owner.post(API + path, body, format="json").json()
        run_waiting_jobs()
        assert owner.get(f"{API}jobs/{job['id']}/").json()["state"] == "done"
        return job["id"]

    file = SimpleUploadedFile("nqo_Nkoo", "ߖߌ\n".encode())
    upload = owner.post(f"{API}uploads/", {"files": [file]}).json()
    run_waiting_jobs()
    assert stored_keys() == ["uploadedfile"]
    finished(f"uploads/{upload['id']}/store/", {"slug": "water"})
    assert "ߖߌ" in owner.get(f"{API}datasets/water/segments/").text

    with scope(cast.owner.organization_id):
        campaign = Campaign()
        for name, level in {"awa": 0, "binta": 1, "cheick": 2}.items():
            campaign.join(name, level=level)
            campaign.send(name, "submit", campaign.leases(name)[0], "ߡߊ߬ߟߐ")
    project = f"projects/{campaign.project.slug}"
    job = finished(f"{project}/exports/", {"format": "jsonl"})
    assert "ߡߊ߬ߟߐ" in owner.get(f"{API}jobs/{job}/file/").getvalue().decode()
    finished(f"{project}/releases/", {"name": "v1", **TERMS})
    release = owner.get(f"{API}{project}/releases/v1/file/").getvalue()
    assert any("ߡߊ߬ߟߐ" in text for text in unzipped(io.BytesIO(release)).values())
    assert {"job", "release"} <= set(stored_keys())
