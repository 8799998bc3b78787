"""Going back to a submitted segment."""

from playwright.sync_api import expect

from tests.browser.pages import Team
from tests.product import submission


def amend(workspace, card, text):
    workspace.tab("Recent").click()
    workspace.recent.filter(has_text=card).get_by_role("button", name="Amend").click()
    expect(workspace.editor).to_have_value(card)
    workspace.submit(text)


def test_sent_and_unsent_work_is_amended_offline_and_counted_once(site, workspace_of):
    team = Team(site, {"awa": 0}, grace=120)
    awa = workspace_of(team, "awa")
    awa.submit("won")
    awa.wait_until_sent()
    awa.cut_line()
    awa.submit("too")
    awa.editor.fill("thr")

    amend(awa, "won", "one")
    amend(awa, "too", "two")
    expect(awa.editor).to_have_value("thr")
    awa.tab("Recent").click()
    awa.page.reload()
    expect(awa.recent.locator(".typed")).to_have_text(["two", "one"])
    expect(awa.recent.locator(".badge")).to_have_text(["Not sent yet"] * 2)

    awa.mend_line()
    expect(awa.recent.locator(".badge")).to_have_text(["Sent"] * 2)
    assert team.translations() == ["one", "two", ""]
    assert team.work() == {("awa", "translate"): 2}


def test_an_author_sees_a_review_and_what_became_of_a_late_amendment(site, workspace_of):
    team = Team(site, {"awa": 0, "binta": 1}, segments=1)
    awa = workspace_of(team, "awa")
    awa.submit("a red river")
    awa.wait_until_sent()
    awa.cut_line()
    [review] = team.sync("binta")["assignments"]
    team.sync("binta", actions=[submission(review, "a wide river")])

    amend(awa, "a red river", "a long river")
    awa.mend_line()
    expect(awa.page.get_by_role("button", name="Needs your attention")).to_be_in_viewport()
    expect(awa.notices).to_contain_text("The segment had already moved on.")

    awa.tab("Recent").click()
    expect(awa.recent.locator(".badge")).to_have_text(["Kept as a suggestion", "Sent"])
    awa.cut_line()
    awa.page.reload()
    expect(awa.recent.locator(".typed")).to_have_text(["a long river", "a red river"])
    expect(awa.recent.locator("del")).to_have_text("red")
    expect(awa.recent.locator("ins")).to_have_text("wide")
    expect(awa.recent.get_by_role("button", name="Amend")).to_have_count(0)
