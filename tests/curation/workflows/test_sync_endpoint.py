import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from multitext.organizations.actions.members import change_member
from multitext.organizations.permissions import OPERATOR
from multitext.workflows.models import Revision
from tests.campaign import Campaign
from tests.product import submission

URL = "/api/v1/orgs/nko/sync/"


@pytest.fixture
def campaign(in_scope):
    return Campaign(segments=120)


@pytest.fixture
def awa(campaign):
    return campaign.join("awa")


@pytest.fixture
def post(awa, api_as):
    client = api_as(awa)
    return lambda **body: client.post(URL, body, format="json")


def test_an_assignment_comes_with_all_that_a_device_needs(post):
    answer = post().json()
    first = answer["assignments"][0]
    assert first.pop("expires").endswith("Z")
    assert first == {
        "id": first["id"],
        "project": "seed",
        "segment": "1",
        "round": 0,
        "sources": [{"language": "eng_Latn", "text": "Sentence 1."}],
        "text": "",
    }
    assert answer["projects"]["seed"]["target"] == "nqo_Nkoo"
    assert answer["languages"]["nqo_Nkoo"] == {
        "name": "N’Ko",
        "tag": "nqo-Nkoo",
        "direction": "rtl",
    }


def test_a_repeated_action_gets_its_first_result_and_changes_nothing(post):
    first, second, *_ = post().json()["assignments"]
    good, empty = submission(first, "one"), submission(second, " \u200f")
    results = post(actions=[good, empty, good]).json()["results"]
    assert [result["status"] for result in results] == ["accepted", "rejected", "accepted"]
    again = post(actions=[{**good, "text": "other"}, {**empty, "text": "two"}]).json()["results"]
    assert again == results[:2]
    assert [revision.text for revision in Revision.objects.all()] == ["one"]


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ({"type": "delete"}, "malformed"),
        ({"id": None}, "malformed"),
        ({"id": "x" * 65}, "malformed"),
        ({"assignment": 2**70}, "malformed"),
        ({"text": "a\0b"}, "malformed"),
        ({"text": ["a"]}, "malformed"),
        ({"assignment": 999_999}, "not_yours"),
        ({"text": ""}, "empty"),
        ({"text": "a" * 30_001}, "too_long"),
    ],
)
def test_one_bad_action_spoils_no_other(post, fault, code):
    first, second, *_ = post().json()["assignments"]
    actions = [{**submission(first, "one"), **fault}, "nonsense", submission(second, "two")]
    bad, nonsense, good = post(actions=actions).json()["results"]
    assert (bad["status"], bad["code"], nonsense["status"]) == ("rejected", code, "rejected")
    assert bad["reason"]
    assert good == {"id": actions[2]["id"], "status": "accepted"}


def test_another_members_assignment_is_rejected(campaign, post):
    campaign.join("binta")
    theirs = {"id": campaign.leases("binta")[0].assignment.pk}
    assert post(actions=[submission(theirs, "one")]).json()["results"][0]["code"] == "not_yours"


def test_too_many_actions_are_refused_whole(post):
    first, *_ = post().json()["assignments"]
    assert post(actions=[submission(first, "one") for _ in range(201)]).status_code == 400
    assert not Revision.objects.exists()


def test_a_deactivated_member_is_an_outsider(awa, post):
    change_member(OPERATOR, awa, is_active=False)
    assert post().status_code == 404


def test_a_page_cannot_send_its_work_as_whoever_signed_in_since(awa, campaign, client):
    client.force_login(campaign.join("binta").user)
    headers = {"X-Multitext-User": str(awa.user.pk)}
    assert client.post(URL, {}, "application/json", headers=headers).status_code == 401
    assert client.post(URL, {}, "application/json").status_code == 200


def test_a_batch_takes_no_more_queries_than_one_submission(post):
    held = post().json()["assignments"]

    def queries_for(done):
        with CaptureQueriesContext(connection) as queries:
            post(actions=[submission(each, "one") for each in done])
        return len(queries)

    assert queries_for(held[:1]) == queries_for(held[1:]) <= 22
