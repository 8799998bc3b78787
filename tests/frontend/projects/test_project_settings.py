from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from lxml import html

from multitext.organizations.actions.members import change_member
from multitext.organizations.models import Organization
from multitext.organizations.permissions import OPERATOR
from multitext.workflows.actions.teams import add_to_team, reserve
from multitext.workflows.models import Acknowledgement, Project, Reservation
from multitext.workflows.queries import team_of
from tests.campaign import Campaign

PAGE = "/orgs/nko/projects/seed/settings/"


@pytest.fixture
def campaign(in_scope):
    return Campaign(segments=5)


@pytest.fixture
def send(client, cast, campaign):
    """Send one of the page's forms as it stands, but for what is typed."""
    client.force_login(cast.coordinator.user)

    def send_form(part, **typed):
        (form,) = html.fromstring(client.get(PAGE).text).xpath(f"//form[@action='{PAGE}{part}/']")
        sent = dict(form.form_values()) | typed
        kept = {name: value for name, value in sent.items() if value is not None}
        return client.post(form.action, kept, follow=True).text

    return send_form


def test_a_project_is_paused_archived_and_resumed(send, campaign):
    campaign.join("awa")
    for state, held in [("paused", 0), ("archived", 0), ("active", 5)]:
        send("state", state=state)
        assert (Project.objects.get().state, len(campaign.leases("awa"))) == (state, held)


def test_times_are_typed_in_hours_and_minutes(send, campaign):
    campaign.join("awa")
    typed = {"lease_seconds": "1.5", "grace_seconds": "3", "priority": "7"}
    send("general", first_position="2", last_position="3", **typed)
    assert Project.objects.values_list(*typed).get() == (5400, 180, 7)
    assert campaign.positions("awa") == [2, 3]


@pytest.mark.parametrize("seconds", [1, 61, 365 * 24 * 3600 - 1])
def test_saving_the_form_as_it_stands_changes_nothing(send, seconds):
    Project.objects.update(lease_seconds=seconds, grace_seconds=seconds)
    before = Project.objects.values().get()
    for part in ("general", "team", "guidelines"):
        assert "Saved." in send(part)
    assert Project.objects.values().get() == before


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"first_position": "9"}, "within segments 1 to 5"),
        ({"first_position": "3", "last_position": "2"}, "ends before it starts"),
        ({"lease_seconds": "0"}, "too short"),
        ({"lease_seconds": "1e308"}, "longer than a year"),
        ({"priority": "9" * 30}, "less than or equal"),
    ],
)
def test_a_bad_setting_is_explained_and_nothing_is_stored(send, typed, message):
    page = send("general", name="Renamed", **typed)
    assert message in page
    assert "<bdi>Renamed" not in page
    assert Project.objects.get().name == "seed"


def test_a_change_of_team_keeps_the_volunteers(send, campaign):
    awa, binta, guest = campaign.team(awa=0, binta=1, guest=0)
    change_member(OPERATOR, guest, is_volunteer=True)
    add_to_team(OPERATOR, campaign.project, guest)

    send("team", is_open=None, **{f"member-{awa.pk}": "translates-2", f"member-{binta.pk}": "out"})
    assert list(team_of(campaign.project)) == [awa, guest]
    assert (awa.qualifications.get().verifier_level, campaign.leases("binta")) == (2, [])

    send("team", is_open="on", **{f"member-{binta.pk}": "translates-1"})
    assert (list(team_of(campaign.project)), Project.objects.get().has_team) == ([guest], False)


@pytest.mark.parametrize("workflow", ["copyedit", "correction", "peer"])
def test_a_part_is_offered_only_where_it_gets_work(send, campaign, workflow):
    Project.objects.update(workflow=workflow)
    awa = campaign.join("awa")
    page = send("team", **{f"member-{awa.pk}": "reviews-0"})
    assert ("Only reviews, level 0" in page) == (workflow == "peer")
    assert awa.qualifications.get().translates == (workflow != "peer")


def test_a_small_team_is_warned_until_its_members_may_return(send, campaign):
    campaign.team(awa=3, binta=3)
    assert "cannot finish every segment" in send("team")
    assert "can finish every segment" in send("team", members_may_return="on")


def test_the_page_says_who_has_acknowledged_the_present_guidelines(send, campaign):
    def listed(page, label):
        return html.fromstring(page).xpath("//p[starts-with(., $label)]/bdi/text()", label=label)

    awa, _ = campaign.team(awa=0, binta=1)
    send("guidelines", guidelines="Mark tones.")
    version = Project.objects.get().guidelines_version
    campaign.project.acknowledgements.add(
        Acknowledgement(member=awa, version=version, created_at=timezone.now()), bulk=False
    )
    page = send("guidelines")
    assert (listed(page, "Acknowledged by"), listed(page, "Not yet")) == (["awa"], ["binta"])
    assert listed(send("guidelines", guidelines="Keep names."), "Not yet") == ["awa", "binta"]


def test_a_batch_is_reserved_to_the_end_of_a_local_day_and_cancelled(send, client, campaign):
    Organization.objects.update(time_zone="Asia/Tokyo")
    awa, _ = campaign.team(awa=0, binta=0)
    day = timezone.now().date() + timedelta(days=3)
    batch = {"member": awa.pk, "first_position": 1, "last_position": 3, "deadline": day}
    assert f"{day} 23:59" in send("reserve", **batch)
    assert campaign.positions("binta") == [4, 5]
    assert "already reserved for awa" in send("reserve", **batch)
    assert "within the next year" in send("reserve", **batch | {"deadline": "9999-12-31"})

    stored = Reservation.objects.get()
    assert stored.deadline.hour == 14
    client.post(f"/orgs/nko/reservations/{stored.pk}/cancel/")
    assert campaign.positions("binta") == [1, 2, 3, 4, 5]


def test_an_unstarted_project_is_deleted(send):
    send("delete")
    assert not Project.objects.exists()


def test_a_started_project_stays(send, campaign):
    campaign.join("awa")
    campaign.leases("awa")
    assert "must stay" in send("delete")


def test_the_queries_do_not_grow_with_the_team(send, client, campaign):
    def queries_with(name, position):
        deadline = timezone.now() + timedelta(days=1)
        reserve(OPERATOR, campaign.project, campaign.join(name), position, position, deadline)
        with CaptureQueriesContext(connection) as queries:
            client.get(PAGE)
        return len(queries)

    send("guidelines", guidelines="Mark tones.")
    assert queries_with("awa", 1) == queries_with("binta", 2) == queries_with("cheick", 3)


def test_a_translator_finds_none_of_it(client, cast, campaign):
    client.force_login(cast.translator.user)
    parts = ["state", "general", "guidelines", "team", "reserve", "delete"]
    answers = [client.get(PAGE), *(client.post(f"{PAGE}{part}/") for part in parts)]
    answers += [client.get(f"{PAGE}interface/"), client.get("/orgs/nko/interface/")]
    assert {answer.status_code for answer in answers} == {404}
