"""Guidelines, a correction and a pair of one's own, all done without a connection."""

from playwright.sync_api import expect

from tests.browser.pages import Team

OLD, NEW = "ߊ߬ ߞߊ߬ ߢߌ߲߬", "ߊ߬ ߞߊ߬ ߢߌ߲߬ ߞߏߛߓߍ"


def test_they_wait_in_the_outbox_like_any_other_work(site, workspace_of):
    team = Team(site, {"awa": 1}, texts={"eng_Latn": ["It is very good."], "nqo_Nkoo": [OLD]})
    start = ["project", "create", "--dataset=seed", "--target=nqo_Nkoo", "--workflow"]
    site.run(*start, "correction", f"{team.org}/fix", "--guidelines=Keep <b>tone</b> marks.")
    site.run(*start, "peer", f"{team.org}/open")
    awa = workspace_of(team, "awa")
    page = awa.page
    awa.cut_line()

    page.get_by_text("Add a pair of your own").click()
    page.locator("#pair-source").fill("My own.")
    page.locator("#pair-target").fill(NEW)
    awa.reload()
    page.get_by_text("Add a pair of your own").click()
    expect(page.locator("#pair-target")).to_have_value(NEW)
    awa.press("Add")

    awa.tab("Review").click()
    expect(page.locator("#briefing-text")).to_have_text("Keep <b>tone</b> marks.")
    expect(awa.editor).to_be_hidden()
    awa.press("I have read these guidelines")
    expect(page.get_by_label("mistranslation")).to_be_disabled()
    awa.editor.fill(NEW)
    page.get_by_label("mistranslation").check()
    awa.press("Submit")
    expect(awa.unsent).to_have_text("Unsent: 3")

    awa.mend_line()
    awa.wait_until_sent()
    awa.tab("Recent").click()
    expect(awa.recent.filter(has_text="My own.")).to_contain_text("pair-2-")
    awa.recent.filter(has_text="It is very good.").get_by_role("button", name="Amend").click()
    expect(page.get_by_label("mistranslation")).to_be_checked()
    assert "guidelines" not in team.sync("awa")["briefs"]["fix"]
    assert team.work() == {("awa", "translate"): 1, ("awa", "review"): 1}
