import json

import pytest

from multitext.datasets.actions import import_dataset
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from tests.campaign import TARGET, Campaign, table

PROJECTS = "/api/v1/orgs/nko/projects/"
SEED = f"{PROJECTS}seed/"


@pytest.fixture
def api(cast, api_as):
    return api_as(cast.coordinator)


@pytest.fixture
def under_way(in_scope):
    """Awa has translated and amended segment 1, and holds 2 and 3."""
    campaign = Campaign(segments=3, grace_seconds=60)
    campaign.join("awa")
    campaign.send("awa", "amend", campaign.submit(by="awa", text="one"), "One")
    return campaign


def listed(api, what, *names, **filters):
    rows = api.get(f"{SEED}{what}/", filters).json()["results"]
    return [tuple(row[name] for name in names) for row in rows]


def create(api, **fields):
    return api.post(PROJECTS, {"slug": "new", "target": TARGET, **fields}, format="json")


def test_a_new_project_has_its_settings_and_can_be_deleted(campaign, api):
    made = create(api, dataset="seed", target="ZGH-tfng", priority=5).json()
    assert (made["dataset"], made["target"], made["priority"]) == ("seed", "zgh_Tfng", 5)
    assert api.get(f"{PROJECTS}new/").json() == made
    assert api.delete(f"{PROJECTS}new/").status_code == 204
    assert [each["slug"] for each in api.get(PROJECTS).json()["results"]] == ["seed"]


def test_another_organizations_dataset_is_as_unknown_as_none(cast, api):
    missing = create(api, dataset="theirs")
    with scope(cast.outsider.organization_id):
        import_dataset(OPERATOR, "theirs", table(eng_Latn=["One."]))
    foreign = create(api, dataset="theirs")
    assert (foreign.status_code, foreign.json()) == (400, missing.json())


def test_settings_change_but_the_target_does_not(campaign, api):
    assert api.patch(SEED, {"lease_seconds": 60}, format="json").status_code == 200
    assert api.patch(SEED, {"target": "fra_Latn"}, format="json").status_code == 400
    shown = api.get(SEED).json()
    assert (shown["lease_seconds"], shown["target"]) == (60, TARGET)


def test_a_project_with_work_in_it_stays_and_so_does_its_dataset(under_way, api):
    for url in (SEED, "/api/v1/orgs/nko/datasets/seed/"):
        assert "must stay" in api.delete(url).json()["detail"]


def test_an_export_has_sources_only_on_request(under_way, api):
    def first_texts(query):
        return json.loads(api.get(f"{SEED}export/?{query}").getvalue().splitlines()[0])["texts"]

    assert first_texts("format=jsonl") == {"nqo_Nkoo.v1": "One"}
    assert first_texts("format=jsonl&with_sources=true")["eng_Latn"] == "Sentence 1."


def test_assignments_are_filtered_by_state_round_and_holder(under_way, api):
    def found(**filters):
        return listed(api, "assignments", "segment", "round", "state", **filters)

    assert found(holder="awa") == [("1", 0, "submitted"), ("2", 0, "leased"), ("3", 0, "leased")]
    assert found(round=1) == [("1", 1, "cancelled"), ("1", 1, "waiting")]
    assert found(state="leased", round=0, page_size=1) == [("2", 0, "leased")]


def test_an_expired_lease_is_listed_as_waiting(under_way, api, clock):
    clock.advance(hours=25)
    assert listed(api, "assignments", "segment", state="waiting", round=0) == [("2",), ("3",)]


def test_a_filter_that_names_nobody_is_refused(under_way, api):
    response = api.get(f"{SEED}assignments/?holder=outsider")
    assert response.json() == {"holder": ["outsider is not a member of this organization."]}


def test_a_withdrawn_lease_goes_to_someone_else_and_its_late_text_is_kept(under_way, api):
    lease = under_way.leases("awa")[0]
    withdrawn = api.post(f"{SEED}assignments/{lease.assignment.pk}/withdraw/").json()
    assert (withdrawn["state"], withdrawn["holder"]) == ("waiting", None)
    under_way.join("binta")
    under_way.submit(by="binta", text="two")
    under_way.send("awa", "submit", lease, "late")
    assert listed(api, "suggestions", "author", "text", segment="2") == [("awa", "late")]
    assert listed(api, "suggestions", "text", segment="1") == []
    assert listed(api, "suggestions", "text", author="binta") == []


def test_a_lease_is_not_withdrawn_through_another_project(under_way, api):
    lease = under_way.leases("awa")[0]
    create(api, dataset="seed")
    assert api.post(f"{PROJECTS}new/assignments/{lease.assignment.pk}/withdraw/").status_code == 404
    assert listed(api, "assignments", "segment", state="leased") == [("2",), ("3",)]


def test_revisions_are_filtered_by_segment_and_author(under_way, api):
    under_way.submit(by="awa", text="two")
    first = listed(api, "revisions", "text", "is_amendment", segment="1")
    assert first == [("one", False), ("One", True)]
    assert listed(api, "revisions", "segment", author="awa") == [("1",), ("1",), ("2",)]
    assert listed(api, "revisions", "segment", author="owner") == []
    assert listed(api, "revisions", "segment", segment="99") == []
