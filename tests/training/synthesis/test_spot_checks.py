import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from multitext.organizations.permissions import OPERATOR
from multitext.oversight.actions.segments import edit_segment, reopen_segment
from multitext.spotchecks.actions import mark_checked
from multitext.spotchecks.queries import misfits_of
from multitext.workflows.actions.projects import create_project
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.history import NOBODY, Step
from multitext.workflows.models import Revision
from tests.engines import DIRECTION, bitext
from tests.experiments import SOURCE, TARGET, trained
from tests.jobs import run_waiting_jobs
from tests.preparation import store

PAGE = "/orgs/nko/projects/book/spot-checks/"
API = "/api/v1/orgs/nko/projects/book/"
SWAPPED = {"5", "10"}
BOOK = bitext(221, seed=0)


@pytest.fixture
def project(in_scope):
    """All but its last segment are finished, and two have each other's translation."""
    dataset, targets = store("book", **{SOURCE: BOOK.sources}), BOOK.targets
    targets[4], targets[9] = targets[9], targets[4]
    ids = dataset.segments.order_by("position").values_list("pk", flat=True)
    texts, history = dict(zip(ids, targets, strict=True)), (Step(NOBODY, wrote=True),)

    def decide(pk, past):
        return [Change(Revision.Origin.IMPORT, texts[pk], history, closes=pk != max(texts))]

    project = create_project(OPERATOR, "book", dataset, TARGET)
    rewrite(project, texts, decide, None)
    return project


def worst(records):
    return {each["segment"] for each in records[:5]}


def test_one_click_gives_a_list_that_notices_later_changes(project, cast, client):
    client.force_login(cast.coordinator.user)
    job = client.post(PAGE)
    run_waiting_jobs()
    page = client.get(job.url, follow=True)
    suspects = page.context["suspects"]
    assert (page.context["ranking"].segments, len(suspects)) == (220, 22)
    assert {each.misfit.segment.key for each in suspects[:5]} >= SWAPPED
    assert "/projects/book/segments/5/" in page.text
    assert "Changed since" not in page.text

    edited, reopened, ticked, *_ = (each.misfit for each in suspects)
    edit_segment(OPERATOR, project, edited.segment, "<b>mended</b>")
    reopen_segment(OPERATOR, project, reopened.segment)
    page = client.post(f"{PAGE}{ticked.pk}/", follow=True)
    assert [each.has_changed for each in page.context["suspects"]] == [True] * 2 + [False] * 19
    assert "<b>" not in page.text
    assert [e.misfit for e in client.get(f"{PAGE}?checked").context["suspects"]] == [ticked]

    with CaptureQueriesContext(connection) as few:
        client.get(f"{PAGE}?checked")
    with CaptureQueriesContext(connection) as many:
        client.get(PAGE)
    assert len(few) == len(many)
    assert not client.post(f"{PAGE}{ticked.pk}/?checked", {"undo": ""}, follow=True).context["page"]


def test_a_model_judges_the_very_segments_that_it_learned_from(project, cast, api_as):
    api = api_as(cast.coordinator)
    trained("own", train=["project:book"])
    assert api.get(f"{API}ranking/").status_code == 404
    assert api.post(f"{API}ranking/", {"model": "own"}, "json").status_code == 202
    run_waiting_jobs()
    assert api.get(f"{API}ranking/").json()["model"] == "own"
    listed = api.get(f"{API}spot-checks/").json()["results"]
    assert worst(listed) >= SWAPPED
    assert [each["rank"] for each in listed] == list(range(1, 23))
    ticked = api.patch(f"{API}spot-checks/{listed[0]['id']}/", {"is_checked": True}, "json")
    assert ticked.json()["checked_at"]
    assert len(api.get(f"{API}spot-checks/", {"checked": "false"}).json()["results"]) == 21


def test_a_tick_outlasts_a_new_list_unless_the_text_has_changed(project, command):
    assert worst(json.loads(command("spotcheck rank nko/book --json"))) >= SWAPPED
    kept, changed = misfits_of(project).filter(segment__key__in=SWAPPED)
    for each in (kept, changed):
        mark_checked(OPERATOR, project, each, is_checked=True)
    assert not worst(json.loads(command("spotcheck list nko/book --json"))) & SWAPPED
    edit_segment(OPERATOR, project, changed.segment, "Still wrong.")
    assert "Still wrong." in command("spotcheck rank nko/book")
    assert [each.segment for each in misfits_of(project, checked=True)] == [kept.segment]


def test_a_list_that_cannot_be_made_is_refused_with_its_cause(project, campaign, command):
    trained("back", train=["project:book"], directions=[DIRECTION.backwards])
    for line, cause in {
        "nko/seed": "No finished segment",
        "nko/book --model back": "cannot judge",
        "nko/book --model none": "no experiment named",
        "nko/book --source fra_Latn": f"Choose a source from: {SOURCE}",
    }.items():
        assert cause in command(f"spotcheck rank {line}", refused=True)
