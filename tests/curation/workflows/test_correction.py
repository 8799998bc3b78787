import pytest

from multitext.datasets.actions import import_dataset
from multitext.errors import RefusalError
from multitext.organizations.permissions import OPERATOR
from multitext.reports.queries import work
from multitext.workflows.actions.error_types import set_error_types
from multitext.workflows.actions.projects import change_project, create_project, delete_project
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.actions.rounds import open_missing_rounds
from multitext.workflows.error_types import DEFAULTS, error_types
from multitext.workflows.history import NOBODY, Step
from multitext.workflows.models import Project, Revision
from multitext.workflows.rules import Correction
from tests.campaign import TARGET, Campaign, action, table

pytestmark = pytest.mark.usefixtures("in_scope")


def correction(segments=1, **settings):
    return Campaign(segments, workflow="correction", **{"spot_check_percent": 0, **settings})


def test_the_existing_translation_is_v1_and_nobodys_work(organization):
    campaign = correction()
    campaign.team(awa=0, binta=1)
    assert campaign.rounds("awa") == []
    assert campaign.submit(by="binta", text="New.").assignment.text == "Old 1."
    assert campaign.exported() == ["New.", "Old 1.", "New.", "New."]
    assert [(row.username, row.kind) for row in work(organization)] == [("binta", "review")]
    assert open_missing_rounds(campaign.project) == 0


def test_two_passes_are_by_two_people():
    campaign = correction(passes=2)
    campaign.team(awa=1, binta=1)
    campaign.submit(by="awa", text="Old 1.")
    assert campaign.rounds("awa") == []
    campaign.submit(by="binta", text="New.")
    assert campaign.exported() == ["New.", "Old 1.", "Old 1.", "New.", "New."]


def test_a_segment_without_a_translation_is_translated_first():
    campaign = correction(2, existing=["Old.", " "])
    campaign.team(awa=0, binta=1)
    assert (campaign.positions("awa"), campaign.rounds("awa")) == ([2], [0])
    campaign.submit(by="awa", text="First.")
    assert campaign.rounds("binta") == [1, 1]


def test_an_approval_leaves_the_existing_text_byte_for_byte():
    campaign = correction(existing=["cafe\u0301 "])
    campaign.join("awa", 1)
    campaign.submit(by="awa", text="caf\xe9")
    assert set(campaign.exported()) == {"cafe\u0301 "}


def test_a_senior_checks_those_that_the_lot_chose_and_no_others():
    campaign = correction(40, spot_check_percent=50)
    campaign.team(awa=1, binta=2, senior=3)
    assert campaign.rounds("senior") == []  # the only one who can check
    campaign.sync("awa", *(action("submit", each, "New.") for each in campaign.leases("awa")))
    assert campaign.rounds("binta") == []
    corrected = (Step(NOBODY, True), Step(1, True))
    chosen = [n for n in range(1, 41) if Project.objects.get().round_after(corrected, n)]
    assert campaign.positions("senior") == chosen
    assert [n for n in range(1, 41) if not campaign.exported(n)[0]] == chosen
    campaign.submit(by="senior", text="Newer.")
    assert campaign.exported(chosen[0]) == ["Newer.", f"Old {chosen[0]}.", "New.", "Newer."]


@pytest.mark.parametrize(("percent", "low", "high"), [(0, 0, 0), (10, 120, 280), (100, 2000, 2000)])
def test_the_lot_chooses_the_share_that_was_set(percent, low, high):
    project = correction(spot_check_percent=percent).project
    corrected = (Step(NOBODY, True), Step(1, True))
    assert low <= sum(project.round_after(corrected, n) == 2 for n in range(2000)) <= high


def test_without_spot_checks_the_senior_corrects_too():
    campaign = correction(spot_check_percent=10)
    campaign.team(awa=1, senior=3)
    change_project(OPERATOR, campaign.project, spot_check_percent=0)
    assert campaign.rounds("senior") == [1]


def test_a_change_carries_known_error_types_and_an_approval_none():
    campaign = correction(2)
    campaign.join("awa", 1)
    set_error_types(OPERATOR, ["word order"])
    set_error_types(OPERATOR, [" tone ", "", "tone"])
    answer = campaign.sync("awa")
    assert answer.briefs[campaign.project].error_types == ["tone"]
    marks = ("tone", "word order", "invented", "spelling", "tone")
    campaign.send("awa", "submit", answer.leases[0], "New.", error_types=marks, seconds=4.5)
    campaign.send("awa", "submit", answer.leases[1], "Old 2.", error_types=marks)
    stored = Revision.objects.filter(round=1).order_by("pk").values_list("error_types", "seconds")
    assert list(stored) == [(["tone", "word order", "spelling"], 4.5), ([], None)]


def test_the_error_types_start_as_the_papers_and_can_be_emptied():
    assert error_types() == list(DEFAULTS)
    with pytest.raises(RefusalError, match="at most 30 error types"):
        set_error_types(OPERATOR, ["x" * 61])
    set_error_types(OPERATOR, [])
    assert error_types() == []


def test_the_page_keeps_defaults_that_it_showed_in_another_language(cast, client):
    client.force_login(cast.coordinator.user)
    page = "/orgs/nko/error-types/"
    shown = client.get(page, headers={"Accept-Language": "fr"}).context["form"].initial["names"]
    client.post(page, {"names": f"{shown}\r\ntone"}, headers={"Accept-Language": "fr"})
    assert error_types() == [*DEFAULTS, "tone"]
    client.post(page, {"names": "tone", "reset": ""})
    assert error_types() == list(DEFAULTS)


def test_a_correction_needs_something_to_correct(campaign):
    with pytest.raises(RefusalError, match=f"seed has no text in {TARGET} to correct"):
        create_project(OPERATOR, "fix", campaign.dataset, TARGET, "correction")
    assert Project.objects.count() == 1


def test_an_untouched_correction_can_be_deleted():
    delete_project(OPERATOR, correction().project)
    assert not Revision.objects.exists()


def test_help_and_recent_work_cope_with_changes_from_outside(api_as):
    campaign = correction()
    api = api_as(campaign.join("awa", 1))
    (lease,) = campaign.leases("awa")
    asked = {"assignments": [lease.assignment.pk]}
    (help,) = api.post("/api/v1/orgs/nko/help/", asked, format="json").json()["help"].values()
    assert (help["versions"], help["matches"]) == ([{"round": 0, "text": "Old 1."}], [])
    campaign.send("awa", "submit", lease, "New.", error_types=["spelling"])

    def decide(pk, past):
        texts = {"edit": "Newer.", "close": "Newer."}
        return [Change(origin, text, past.history, closes=True) for origin, text in texts.items()]

    rewrite(campaign.project, [lease.assignment.segment_id], decide, event=None)
    (mine,) = api.get("/api/v1/orgs/nko/recent/").json()["submissions"]
    assert (mine["error_types"], mine["amendable"]) == (["spelling"], False)
    assert mine["later"] == [{"round": 1, "text": "Newer.", "by_coordinator": True}]


def test_the_admin_shows_a_revision_without_an_author(admin_client):
    correction()
    revision = Revision.objects.get()
    pages = ["workflows/revision/", f"workflows/revision/{revision.pk}/change/"]
    for page in [*pages, f"datasets/segment/{revision.segment_id}/change/"]:
        assert "existing translation" in admin_client.get(f"/admin/{page}").text


def test_a_corrections_rounds_are_named_for_what_they_are():
    names = [Correction(passes=2).round_name(number) for number in range(4)]
    assert names == ["Existing translation", "Review 1", "Review 2", "Spot check"]


def test_an_evaluation_set_is_not_corrected_from_a_machines_text():
    texts = table(eng_Latn=["Water."], **{TARGET: ["ߖߌ"]})
    made = import_dataset(OPERATOR, "made", texts, origins={TARGET: "machine"}, is_evaluation=True)
    with pytest.raises(RefusalError, match="that people wrote"):
        create_project(OPERATOR, "fix", made, TARGET, "correction")
    assert not Project.objects.exists()
