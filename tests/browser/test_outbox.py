"""The workspace on a bad line: nothing typed is lost, and nothing is stored twice."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.pages import SYNC, Team, Workspace, sign_in

PLAIN_HTTP = "delete Navigator.prototype.locks; delete Navigator.prototype.serviceWorker"


def test_offline_work_survives_a_reload_and_is_stored_once(site, workspace_of, new_device):
    team = Team(site, {"awa": 0})
    page = new_device()
    page.add_init_script(PLAIN_HTTP)
    awa = workspace_of(team, "awa", page)
    awa.cut_line()
    awa.submit("one")
    awa.submit("two")
    awa.editor.fill("thr")
    expect(awa.unsent).to_have_text("Unsent: 2")

    awa.reload()
    expect(awa.connection).to_have_text("Offline")
    expect(awa.editor).to_have_value("thr")
    awa.submit("three")
    expect(awa.reason).to_contain_text("You are offline")
    expect(awa.unsent).to_have_text("Unsent: 3")

    awa.mend_line()
    awa.wait_until_sent()
    assert team.translations() == ["one", "two", "three"]
    assert team.work() == {("awa", "translate"): 3}


def test_an_action_stays_in_the_outbox_until_the_server_has_answered_it(site, workspace_of):
    def lose_the_answer(route):
        assert route.fetch().json()["results"][0]["status"] == "accepted"
        route.abort()

    faults = [
        (lambda route: route.fulfill(status=500, body="Error"), "Server trouble"),
        (lambda route: route.fulfill(content_type="text/html", body="<p>Buy credit"), "Offline"),
        (lambda route: route.fulfill(status=429, json={"detail": "Slow down"}), "Server trouble"),
        (lambda route: route.fulfill(json={"ok": True}), "Offline"),
        (lambda route: route.fulfill(status=503, body="Later"), "Server trouble"),
        (lose_the_answer, "Offline"),
    ]
    team = Team(site, {"awa": 0})
    awa = workspace_of(team, "awa")
    awa.cut_line()
    awa.submit("one")
    for fault, light in faults:
        awa.page.context.route(SYNC, fault)
        awa.page.evaluate("dispatchEvent(new Event('online'))")
        expect(awa.connection).to_have_text(light)
        expect(awa.unsent).to_have_text("Unsent: 1")

    awa.mend_line()
    awa.wait_until_sent()
    expect(awa.notices).to_have_count(0)
    assert team.work() == {("awa", "translate"): 1}


def test_a_long_outbox_goes_in_several_requests(site, workspace_of):
    team = Team(site, {"awa": 0}, segments=205, limit=205)
    awa = workspace_of(team, "awa")
    awa.cut_line()
    awa.editor.evaluate(
        """editor => {
            for (let n = 1; n <= 205; n++) {
                editor.value = n;
                editor.dispatchEvent(new Event("input"));
                document.getElementById("submit").click();
            }
        }"""
    )
    expect(awa.unsent).to_have_text("Unsent: 205")

    awa.mend_line()
    awa.wait_until_sent()
    assert team.translations() == [str(n) for n in range(1, 206)]


def test_two_tabs_share_one_draft_and_one_outbox(site, workspace_of):
    team = Team(site, {"awa": 0})
    first = workspace_of(team, "awa")
    second = first.another_tab()
    expect(second.connection).to_have_text("Online")
    first.editor.fill("one")
    expect(second.editor).to_have_value("one")
    first.tab("Comments").click()
    first.page.locator("#comment-text").fill("a doubt")
    expect(second.page.locator("#comment-text")).to_have_value("a doubt")
    second.tab("Comments").click()
    second.press("Send")
    expect(first.page.locator("#comment-text")).to_be_empty()

    second.press("Submit")
    expect(first.sources).to_have_text("Sentence 2.")
    first.submit("two")
    first.wait_until_sent()
    assert team.translations() == ["one", "two", ""]


def test_drafts_and_the_outbox_survive_a_crash(site, workspace_of):
    team = Team(site, {"awa": 0})
    awa = workspace_of(team, "awa")
    awa.cut_line()
    awa.submit("one")
    awa.editor.fill("tw")
    witness = awa.another_tab()
    expect(witness.editor).to_have_value("tw")
    witness.page.close()
    with awa.page.expect_event("crash"), suppress(Error):
        awa.page.goto("chrome://crash")
    awa.page.close()

    awa = Workspace(awa.page.context.new_page())
    awa.page.goto(team.url)
    expect(awa.editor).to_have_value("tw")
    awa.mend_line()
    awa.wait_until_sent()
    assert team.translations() == ["one", "", ""]


def test_work_waits_through_an_expired_sign_in(site, workspace_of):
    team = Team(site, {"awa": 0})
    awa = workspace_of(team, "awa")
    awa.wait_until_stored()
    awa.page.context.clear_cookies(name="sessionid")
    awa.submit("one")
    awa.editor.fill("tw")
    expect(awa.connection).to_have_text("Signed out")
    awa.reload()
    expect(awa.unsent).to_have_text("Unsent: 1")

    awa.page.get_by_role("link", name="Sign in again").click()
    sign_in(awa.page, "awa")
    expect(awa.editor).to_have_value("tw")
    awa.wait_until_sent()
    assert team.work() == {("awa", "translate"): 1}


def test_a_text_that_the_device_cannot_store_stays_on_screen(site, workspace_of):
    awa = workspace_of(Team(site, {"awa": 0}), "awa")
    awa.page.evaluate(
        """() => {
            addEventListener("unhandledrejection", (event) => event.preventDefault());
            IDBObjectStore.prototype.add = () => {
                throw new DOMException("The disk is full.", "QuotaExceededError");
            };
        }"""
    )
    awa.submit("one")

    expect(awa.page.get_by_text("cannot save your work")).to_be_visible()
    expect(awa.sources).to_have_text("Sentence 1.")
    expect(awa.editor).to_have_value("one")
