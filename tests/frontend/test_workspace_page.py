import re

from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from multitext.accounts.actions import set_password
from multitext.organizations.actions.members import add_member
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.workflows.sync.messages import Idle
from multitext.workspace.key import COOKIE, account_of
from multitext.workspace.release import current_release, without_comments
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


def test_a_password_hands_over_the_key_until_the_browser_closes_or_sign_out(client, cast):
    user, password = cast.translator.user, "a long walk to the river"
    set_password(user, password)
    form = {"login": user.username, "password": password, "remember": "on"}
    key = client.post("/accounts/login/", form).cookies[COOKIE]
    assert (key.value, key["max-age"], key["expires"]) == (account_of(user), "", "")

    assert COOKIE not in client.get(WORKSPACE).cookies
    assert client.post("/accounts/logout/").cookies[COOKIE].value == ""


def test_the_start_page_names_nobody(client, cast):
    client.force_login(cast.translator.user)
    assertNotContains(client.get("/workspace/"), cast.translator.user.username)


def test_a_stored_page_leaves_messages_for_the_page_that_the_member_sees(client, cast):
    client.force_login(cast.translator.user)
    client.post("/accounts/logout/")
    assertNotContains(client.get("/workspace/", headers={"X-Multitext-Copy": "1"}), "signed out")
    assertContains(client.get("/workspace/"), "signed out")


def test_the_worker_stores_every_script_and_style_of_the_page(client, cast):
    client.force_login(cast.translator.user)
    used = re.findall(r'"(/[^"]+\.(?:js|css|svg))"', client.get(WORKSPACE).text)
    used.remove("/service-worker.js")
    assert set(used) < set(re.findall(r'"(/app/[^"]+)"', client.get("/service-worker.js").text))


def test_a_file_is_served_only_under_its_own_version(client, db):
    address = current_release().url("workspace/main.js")
    assert "immutable" in client.get(address)["Cache-Control"]
    assert client.get(address.replace(current_release().version, "0" * 12)).status_code == 404
    assert client.get(address.replace("main.js", "../../views.py")).status_code == 404


def test_only_comments_on_lines_of_their_own_are_left_out():
    code = b'/** a */ f("//", "/*");\ng(); /* b */\n'
    assert without_comments(b"/**\n * Why.\n */\n  // How.\n" + code) == b"\n" * 4 + code
