import pytest

from multitext.datasets.actions import change_dataset, import_dataset
from multitext.datasets.models import Column
from multitext.datasets.queries import dataset_named, table_of
from multitext.organizations.actions.members import change_member
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.reports.queries import status, work
from multitext.workflows.actions.managers import manage_workflows
from multitext.workflows.actions.projects import change_project, create_project
from multitext.workflows.queries import project_named, projects
from multitext.workflows.sync.messages import Outcome
from multitext.workspace.assistance import help_for
from tests.campaign import TARGET, Campaign, action, table

PAIR = {"project": "seed", "language": "eng_Latn", "source": " My own. ", "text": "mine"}


@pytest.fixture
def peers(in_scope):
    campaign = Campaign(workflow="peer", edit_limit=2)
    campaign.team(awa=0, binta=0, cheick=0, djene=0, fanta=0, senior=3)
    return campaign


def test_two_approvals_by_others_accept_a_text(peers):
    peers.submit(by="awa", text="one")
    assert peers.rounds("awa") == []
    peers.submit(by="binta", text="one")
    assert (peers.rounds("awa"), peers.rounds("binta"), peers.exported()[0]) == ([], [], "")
    peers.submit(by="cheick", text="one")
    assert peers.exported() == ["one"] * 7


def test_an_edit_starts_the_approvals_again_without_its_writers(peers):
    peers.submit(by="awa", text="one")
    peers.submit(by="binta", text="one")
    peers.submit(by="cheick", text="two")
    assert peers.rounds("awa") == peers.rounds("cheick") == []
    peers.submit(by="binta", text="two")
    assert peers.exported()[0] == ""
    peers.submit(by="djene", text="two")
    assert peers.exported()[:6] == ["two", "one", "one", "two", "two", "two"]


def test_at_the_limit_a_senior_has_the_last_word(peers):
    assert peers.rounds("senior") == []
    for name, text in [("awa", "one"), ("binta", "two"), ("cheick", "three")]:
        peers.submit(by=name, text=text)
    assert peers.sync("djene").idle["review"] == "level_too_low"
    peers.submit(by="senior", text="four")
    assert peers.exported()[:5] == ["four", "one", "two", "three", "four"]


def test_a_member_who_may_hold_no_reviews_is_not_counted_on(in_scope):
    campaign = Campaign(workflow="peer")
    awa, _, _ = campaign.team(awa=0, binta=0, cheick=0)
    change_member(OPERATOR, awa, review_limit=0)
    assert (campaign.rounds("binta"), campaign.rounds("awa")) == ([], [0])


def test_a_contributed_pair_is_a_new_segment_stored_and_counted_once(peers, organization):
    assert peers.sync("awa").briefs[peers.project].pair_languages == ["eng_Latn"]
    sent, again = action("contribute", **PAIR), action("contribute", **PAIR)
    for _ in range(2):
        outcomes = peers.sync("awa", sent, again).outcomes
        assert outcomes == {sent.id: Outcome.ACCEPTED, again.id: Outcome.DUPLICATE}
    assert [row.texts for row in table_of(dataset_named("seed")).rows][1:] == [["My own."]]
    assert [(row.kind, row.segments) for row in work(organization)] == [("translate", 1)]
    assert peers.rounds("awa") == [0]
    assert peers.submit(by="binta", text="mine").sources == {"eng_Latn": "My own."}
    peers.submit(by="cheick", text="mine")
    peers.project = project_named("seed")
    assert peers.exported(2)[0] == "mine"


@pytest.mark.parametrize(
    ("pair", "settings", "outcome"),
    [
        ({"source": " "}, {}, Outcome.EMPTY),
        ({"text": "x" * 30_001}, {}, Outcome.TOO_LONG),
        ({"language": TARGET}, {}, Outcome.WRONG_LANGUAGE),
        ({"project": "unknown"}, {}, Outcome.NOT_YOUR_PROJECT),
        ({}, {"accepts_pairs": False}, Outcome.NO_PAIRS),
        ({}, {"state": "archived"}, Outcome.NO_PAIRS),
    ],
)
def test_a_refused_pair_leaves_the_dataset_alone(in_scope, pair, settings, outcome):
    campaign = Campaign(workflow="peer")
    campaign.join("awa")
    change_project(OPERATOR, campaign.project, **settings)
    assert campaign.send("awa", "contribute", **PAIR | pair) == outcome
    assert dataset_named("seed").segment_count == 1


def test_a_pair_is_no_work_for_the_datasets_other_projects(peers):
    other = create_project(OPERATOR, "other", peers.dataset, "bam_Latn")
    peers.send("awa", "contribute", **PAIR)
    manage_workflows()
    later = create_project(OPERATOR, "later", dataset_named("seed"), "fra_Latn")
    assert [each.segments for each in status(projects())] == [2, 1, 1]
    assert [each.assignments.count() for each in (other, later)] == [1, 1]


def test_other_workflows_take_no_pairs(campaign):
    campaign.join("awa")
    assert campaign.sync("awa").briefs == {}
    assert campaign.send("awa", "contribute", **PAIR) == Outcome.NO_PAIRS


def test_a_machine_made_source_says_so_and_takes_no_pairs(in_scope, api_as):
    awa = Campaign(workflow="peer").join("awa")
    Column.objects.update(origin="machine")
    actions = [{"id": "1", "type": "contribute", **PAIR}, {"id": "2", "type": "contribute"}]
    answer = api_as(awa).post("/api/v1/orgs/nko/sync/", {"actions": actions}, format="json").json()
    assert answer["assignments"][0]["sources"][0]["origin"] == "machine"
    assert [each["code"] for each in answer["results"]] == ["wrong_language", "malformed"]
    assert answer["briefs"] == {"seed": {}}


def test_a_volunteers_help_quotes_no_other_work(peers):
    import_dataset(OPERATOR, "earlier", table(**{"eng_Latn": ["Sentence 1."], TARGET: ["one"]}))
    awa, held = member_named("awa"), [peers.leases("awa")[0].assignment.pk]
    assert help_for(awa, held)[0].matches
    awa.is_volunteer = True
    assert help_for(awa, held)[0].matches == []


def test_an_evaluation_set_takes_no_pairs(in_scope):
    campaign = Campaign(workflow="peer")
    campaign.join("awa")
    change_dataset(OPERATOR, campaign.dataset, is_evaluation=True)
    pair = {"project": "seed", "language": "eng_Latn", "source": "Mine."}
    assert campaign.send("awa", "contribute", text="mine", **pair).status == "rejected"
