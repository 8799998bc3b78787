import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from multitext.datasets.models import Segment
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.models import Event
from multitext.organizations.scopes import scope
from multitext.workflows.models import Assignment, PastHolder, Project, Revision
from multitext.workflows.queries import leased, project_named
from tests.admin import Operator, url
from tests.campaign import Campaign


@pytest.fixture
def operator(db):
    return Operator()


def new_project(operator, dataset, /, **changes):
    values = {"dataset": dataset.pk, "slug": "bam", "name": "Bambara", "target": "bam_Latn"}
    return operator.submit(url(Project, "add"), values | changes)


def test_a_project_is_created_in_its_datasets_organization(operator, campaign):
    other = create_organization("other")
    new_project(operator, campaign.dataset, organization=other.pk, priority=3)
    created = project_named("bam")
    assert created.organization_id == campaign.dataset.organization_id
    assert (created.priority, created.assignments.count()) == (3, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"slug": "Seed"}, "already a project named Seed"),
        ({"target": "eng_Latn"}, "nothing to translate from"),
        ({"target": "bm"}, "as in bam_Latn"),
        ({"lease_seconds": 0}, "greater than or equal to 1"),
        ({"dataset": ""}, "This field is required"),
    ],
)
def test_a_refused_project_is_a_form_error(operator, campaign, change, cause):
    assert cause in new_project(operator, campaign.dataset, **change).text
    assert Project.objects.count() == 1


def test_a_projects_settings_change_but_not_what_it_translates(operator, campaign):
    other = Campaign(slug="other").dataset
    operator.submit(url(campaign.project), priority=5, target="bam_Latn", dataset=other.pk)
    project = project_named("seed")
    assert (project.priority, project.target, project.dataset.slug) == (5, "nqo_Nkoo", "seed")


def test_forbidding_returns_frees_the_lease_of_a_member_who_returned(operator, in_scope):
    campaign = Campaign(members_may_return=True)
    campaign.team(awa=3, binta=3)
    campaign.submit(by="awa", text="one")
    campaign.submit(by="binta", text="two")
    assert campaign.rounds("awa") == [2]
    operator.submit(url(campaign.project), members_may_return=None)
    assert not leased().exists()


def test_only_a_project_without_work_is_deleted(operator, campaign):
    campaign.join("awa")
    campaign.leases("awa")
    unused = Campaign(slug="unused").project
    assert "so it must stay" in operator.submit(url(campaign.project, "delete")).text
    assert "Deleted the project" in operator.submit(url(unused, "delete")).text
    assert list(Project.objects.all()) == [campaign.project]


def test_a_project_exports_with_its_sources(operator, campaign):
    campaign.join("awa")
    campaign.submit(by="awa", text="ߞߋߟߋ߲߫")
    download = operator.submit(url(campaign.project, "export"), format="jsonl", with_sources="on")
    texts = json.loads(download.getvalue())["texts"]
    assert texts == {"eng_Latn": "Sentence 1.", "nqo_Nkoo.v1": "ߞߋߟߋ߲߫"}


@pytest.mark.parametrize("model", [Assignment, Project])
def test_leases_of_several_organizations_are_withdrawn_at_once(operator, model):
    for slug in ("nko", "other"):
        with scope(create_organization(slug).pk):
            campaign = Campaign(segments=2)
            campaign.join("awa")
            campaign.submit(by="awa", text="one")
    assert "Leases withdrawn: 2." in operator.act("withdraw", *operator.listed(model))
    assert operator.listed(Assignment, state="leased") == []
    past = operator.listed(PastHolder, reason__exact="withdrawn")
    assert [row.organization_id for row in past] == [row.member.organization_id for row in past]
    assert len(past) == len(operator.listed(Event, q="lease.withdraw")) == 2


def test_a_missing_round_is_opened_again(operator, campaign):
    Assignment.objects.all().delete()
    assert "Rounds opened: 1." in operator.act("open_rounds", campaign.project)
    assert Assignment.objects.get().round == 0


def test_work_is_found_by_state_round_member_and_words(operator, campaign):
    campaign.team(awa=0, binta=1)
    translation = campaign.submit(by="awa", text="ߞߋߟߋ߲߫").assignment
    review = campaign.leases("binta")[0].assignment
    for query in ({"state": "closed"}, {"round": 0}, {"q": "Awa"}):
        assert operator.listed(Assignment, **query) == [translation]
    assert operator.listed(Assignment, state="leased") == [review]
    assert operator.listed(Revision, q="ߞߋߟ") == [Revision.objects.get()]


def test_a_segment_shows_its_texts_and_revisions_in_constant_queries(operator, campaign):
    campaign.team(awa=0, binta=1, cheick=2)

    def open_segment():
        with CaptureQueriesContext(connection) as queries:
            return operator.get(url(Segment.objects.get())).text, len(queries)

    campaign.submit(by="awa", text="ߞߋߟߋ߲߫")
    _, few = open_segment()
    campaign.submit(by="binta", text="ߝߌ߬ߟߊ߬")
    campaign.submit(by="cheick", text="ߛߓߊ߬")
    page, many = open_segment()
    assert "Sentence 1." in page
    assert page.count('lang="nqo-Nkoo" dir="rtl"') == 3
    assert many <= few
