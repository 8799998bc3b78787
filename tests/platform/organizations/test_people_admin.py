import pytest
from django.contrib.admin.models import LogEntry

from multitext.accounts.actions import appoint_operator, set_password
from multitext.accounts.models import User
from multitext.errors import RefusalError
from multitext.organizations.models import Event, Member, Organization, Qualification, Token
from multitext.organizations.queries import find_token, member_named
from multitext.organizations.scopes import all_organizations
from multitext.workflows.queries import leased
from tests.admin import Operator, url

PASSWORD = "sixteen green mangoes"


@pytest.fixture
def operator(db):
    return Operator()


@pytest.fixture
def reviewer(campaign):
    """Binta, who holds the first review of the one segment."""
    campaign.team(awa=0, binta=1)
    campaign.submit(by="awa", text="one")
    assert campaign.rounds("binta") == [1]
    return member_named("binta")


def skills(**values):
    return {f"qualifications-0-{name}": value for name, value in values.items()}


def test_an_organization_is_created_and_renamed_but_keeps_its_slug(operator):
    operator.submit(url(Organization, "add"), slug="nko", name="Nko")
    operator.submit(url(Organization.objects.get()), slug="moved", name="ߒߞߏ")
    assert Organization.objects.values_list("slug", "name").get() == ("nko", "ߒߞߏ")


def test_a_wrong_time_zone_is_a_form_error(operator, organization):
    assert "is not a time zone" in operator.submit(url(organization), time_zone="Conakry").text


def test_a_new_member_is_added_with_a_language(operator, organization):
    typed = skills(language="NQO_nkoo", verifier_level=2, sources="fra_Latn, eng_latn")
    page = operator.submit(url(Member, "add"), typed, organization=organization.pk, username="awa")
    assert "was added successfully" in page.text
    with all_organizations():
        added = Qualification.objects.get(member__user__username="awa")
        assert added.organization == added.member.organization == organization
    assert (added.language, added.verifier_level) == ("nqo_Nkoo", 2)
    assert added.sources == ["fra_Latn", "eng_Latn"]
    assert 'value="fra_Latn, eng_Latn"' in operator.get(url(added.member)).text


def test_an_existing_user_joins_a_second_organization_unchanged(operator, cast, in_scope):
    joining = {"organization": cast.owner.organization_id, "username": "Outsider"}
    assert "has an account" in operator.submit(url(Member, "add"), joining, name="Renamed").text
    operator.submit(url(Member, "add"), joining)
    assert member_named("outsider").user == cast.outsider.user


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"username": "owner"}, "already a member"),
        ({"username": "two words"}, "A username starts with"),
        ({"organization": ""}, "This field is required"),
        (skills(language="nko"), "is not a language code"),
        (skills(language="nqo_Nkoo", sources="French"), "is not a language code"),
        (skills(language="nqo_Nkoo", verifier_level=4), "less than or equal to 3"),
    ],
)
def test_a_refused_member_is_a_form_error_and_stores_nothing(operator, cast, typed, cause):
    users = User.objects.count()
    valid = {"organization": cast.owner.organization_id, "username": "awa"}
    page = operator.submit(url(Member, "add"), valid | typed)
    assert cause in page.text
    assert page.context["errors"]
    assert User.objects.count() == users


def test_a_late_refusal_undoes_the_whole_form(operator, organization, monkeypatch):
    def refuse(*args, **kwargs):
        raise RefusalError("Not today.")

    monkeypatch.setattr("multitext.organizations.admin.qualifications.qualify", refuse)
    typed = {"organization": organization.pk, "username": "awa", **skills(language="nqo_Nkoo")}
    assert "Not today." in operator.submit(url(Member, "add"), typed).text
    assert not User.objects.filter(username="awa").exists()


def test_a_member_cannot_be_moved_or_given_to_another_user(operator, cast, in_scope):
    other = {"organization": cast.outsider.organization_id, "user": cast.outsider.user_id}
    operator.submit(url(cast.translator), other, role="coordinator")
    assert member_named("translator").role == "coordinator"


def test_a_members_form_cannot_reach_anothers_qualification(operator, reviewer):
    operator.submit(url(member_named("awa")), skills(id=reviewer.qualifications.get().pk, DELETE=1))
    assert reviewer.qualifications.filter(verifier_level=1).exists()


@pytest.mark.parametrize(
    "change",
    [skills(verifier_level=0), skills(DELETE="on"), {"is_away": "on"}, {"is_active": None}],
)
def test_a_change_on_a_members_page_frees_the_lease(operator, reviewer, change):
    operator.submit(url(reviewer), change)
    assert not leased().exists()


def test_lowering_a_level_on_its_own_page_frees_the_lease(operator, reviewer):
    operator.submit(url(reviewer.qualifications.get()), verifier_level=0)
    assert not leased().exists()


def test_deleting_a_qualification_frees_the_lease(operator, reviewer):
    operator.submit(url(reviewer.qualifications.get(), "delete"))
    assert not leased().exists()


def test_sources_are_set_and_cleared_without_touching_the_lease(operator, reviewer):
    for typed, stored in [("bam_Latn,fra_Latn", ["bam_Latn", "fra_Latn"]), ("", [])]:
        operator.submit(url(reviewer), skills(sources=typed))
        assert Qualification.objects.get(member=reviewer).sources == stored
    assert leased().exists()


@pytest.mark.parametrize(("off", "on"), [("deactivate", "reactivate"), ("mark_away", "mark_back")])
def test_a_member_loses_work_and_gets_it_again(operator, campaign, reviewer, off, on):
    operator.act(off, reviewer)
    assert not leased().exists()
    operator.act(on, reviewer)
    assert campaign.rounds("binta") == [1]


def test_one_action_serves_members_of_several_organizations(operator, cast):
    assert "Marked as away: 2 members" in operator.act("mark_away", cast.owner, cast.outsider)
    assert set(operator.listed(Member, is_away__exact=1)) == {cast.owner, cast.outsider}


def test_deactivating_a_user_frees_their_leases(operator, campaign, reviewer):
    operator.act("deactivate", reviewer.user)
    assert not leased().exists()
    operator.act("reactivate", reviewer.user)
    assert campaign.rounds("binta") == [1]


def test_the_last_operator_who_can_sign_in_stays_active(operator):
    second = appoint_operator("second")
    assert "No other operator can sign in" in operator.act("deactivate", operator.user)
    set_password(second, PASSWORD)
    assert "Nothing was changed" in operator.act("deactivate", operator.user, second)
    assert User.objects.filter(is_active=True).count() == 2
    assert "Deactivated: 1 user" in operator.act("deactivate", second)


def test_a_user_is_added_and_made_an_operator(operator):
    operator.submit(url(User, "add"), username="second")
    operator.submit(url(User.objects.get(username="second"), "operator"))
    assert User.objects.get(username="second").is_superuser


def test_a_password_link_works_once_and_is_not_logged(operator, cast, client):
    link = operator.submit(url(cast.translator, "link")).context["secret"]
    form = client.get(link).url
    client.post(form, {"password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.get(username="translator").check_password(PASSWORD)
    assert client.get(link, follow=True).context["token_fail"]
    assert LogEntry.objects.get().change_message == "Made a password link."


def test_a_password_must_be_strong_and_typed_twice(operator):
    page = url(operator.user, "password")
    assert "too short" in operator.submit(page, password="abc", again="abc").text
    assert "differ" in operator.submit(page, password=PASSWORD, again="another").text
    assert "Set the password." in operator.submit(page, password=PASSWORD, again=PASSWORD).text
    assert User.objects.get().check_password(PASSWORD)


def test_a_token_is_shown_once_and_can_be_revoked(operator, cast):
    secret = operator.submit(url(cast.owner, "token"), name="laptop").context["secret"]
    token = find_token(secret)
    assert token.member == cast.owner
    assert secret not in operator.get(url(Token)).text + operator.get(url(token)).text
    operator.act("revoke", token)
    assert find_token(secret) is None


def test_an_organization_sees_when_the_operator_opens_a_members_account(operator, cast):
    operator.submit(url(cast.translator, "link"))
    operator.submit(url(cast.translator.user, "password"), password=PASSWORD, again=PASSWORD)
    operator.act("reactivate", cast.translator.user)  # it is active, so nothing happens
    with all_organizations():
        events = list(Event.objects.filter(action__startswith="account.").order_by("pk"))
    assert [(each.organization.slug, str(each)) for each in events] == [
        ("nko", "Made a password link for translator"),
        ("nko", "Reset the password of translator"),
    ]
