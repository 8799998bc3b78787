from pytest_django.asserts import assertRedirects

from multitext.organizations.actions.members import add_member
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.workflows.sync.messages import Idle
from multitext.workspace.wording import WORDING

WORKSPACE = "/orgs/nko/workspace/"


def test_only_members_open_the_workspace(client, cast):
    assertRedirects(client.get(WORKSPACE), f"/accounts/login/?next={WORKSPACE}")
    client.force_login(cast.outsider.user)
    assert client.get(WORKSPACE).status_code == 404


def test_the_page_gives_its_scripts_what_a_sync_needs(client, cast):
    client.force_login(cast.translator.user)
    page = client.get(WORKSPACE)
    config = page.context["config"]
    assert (config["user"], config["apiRoot"]) == (
        cast.translator.user_id,
        "/api/v1/orgs/nko/",
    )
    assert config["csrfCookie"] in page.cookies


def test_each_user_has_a_database_for_each_organization(client, cast):
    with scope(cast.outsider.organization_id):
        elsewhere = add_member(OPERATOR, "translator")

    def database_of(member):
        member.user.refresh_from_db()
        client.force_login(member.user)
        page = client.get(f"/orgs/{member.organization.slug}/workspace/")
        return page.context["config"]["database"]

    assert len({database_of(member) for member in (cast.translator, cast.owner, elsewhere)}) == 3


def test_every_reason_for_having_no_work_has_a_sentence():
    assert {f"empty.{reason}" for reason in Idle} <= WORDING.keys()
