import pytest
from django.core.files.storage import default_storage

from multitext.errors import RefusalError
from multitext.jobs import actions, tasks
from multitext.jobs.running import start
from multitext.organizations.actions.members import add_member
from multitext.organizations.permissions import OPERATOR
from tests.jobs import run_waiting_jobs

pytestmark = pytest.mark.usefixtures("in_scope")


def write(by, text="Hello", **options):
    return start(by, "Write", "tests.jobs.write", {"text": text}, **options)


@pytest.fixture
def page_of(client):
    def get(member, job, part=""):
        client.force_login(member.user)
        return client.get(f"/orgs/nko/jobs/{job.pk}/{part}")

    return get


def test_the_page_refreshes_until_the_job_has_made_its_file(cast, page_of):
    job = write(cast.coordinator)
    assert "Refresh" in page_of(cast.coordinator, job)
    assert page_of(cast.coordinator, job, "file/").status_code == 404
    run_waiting_jobs()
    page = page_of(cast.coordinator, job)
    assert "Refresh" not in page
    assert "note.txt" in page.text
    assert page_of(cast.coordinator, job, "file/").getvalue() == b"Hello"


def test_the_page_goes_on_to_the_result(cast, page_of):
    job = start(cast.owner, "Go", "tests.jobs.lead_on", {}, page="/back/", here=True)
    assert page_of(cast.owner, job).url == "/onwards/"


def test_a_refusal_is_shown_but_a_crash_tells_no_secret(cast, page_of):
    refused, crashed = write(cast.owner, ""), actions.enqueue("Crash", "tests.jobs.crash")
    run_waiting_jobs()
    assert "There is nothing to write." in page_of(cast.owner, refused).text
    assert "a secret" not in page_of(cast.owner, crashed).text


def test_a_job_for_owners_is_closed_to_coordinators(cast, page_of, api_as):
    job, api = write(cast.owner, role="owner", here=True), api_as(cast.coordinator)
    assert job.result == {"by": "owner"}
    assert api.get("/api/v1/orgs/nko/jobs/").json()["results"] == []
    for part in ("", "file/"):
        assert page_of(cast.coordinator, job, part).status_code == 404
        assert api.get(f"/api/v1/orgs/nko/jobs/{job.pk}/{part}").status_code == 404


def test_a_translator_sees_no_other_translators_job(cast, page_of):
    job = write(cast.translator, role="translator")
    assert page_of(cast.translator, job).status_code == 200
    assert page_of(add_member(OPERATOR, "awa"), job).status_code == 404


def test_a_second_click_joins_the_job_but_another_request_is_refused(cast):
    assert write(cast.owner) == write(cast.owner)
    with pytest.raises(RefusalError, match="under way"):
        write(cast.owner, "Other")


def test_a_file_is_discarded_after_a_week(cast, clock, page_of):
    job = write(cast.owner, here=True)
    clock.advance(days=8)
    tasks.discard_old_files()
    assert not default_storage.exists(job.file.name)
    assert "no longer kept" in page_of(cast.owner, job).text
