"""The workspace on a good line."""

from playwright.sync_api import expect

from tests.browser.pages import Team
from tests.product import submission


def test_each_text_keeps_its_language_and_direction_and_markup_stays_text(site, workspace_of):
    markup = "<img src=x> & <b>bold</b>"
    team = Team(site, {"awa": 0}, texts={"arb_Arab": ["صباح الخير"], "eng_Latn": [markup]})
    awa = workspace_of(team, "awa")
    awa.editor.fill("ߒߞߏ")

    expect(awa.sources).to_have_text(["صباح الخير", markup])
    assert awa.page.locator(".text:visible").evaluate_all(
        "texts => texts.map(text => [text.lang, text.dir])"
    ) == [["arb-Arab", "rtl"], ["en-Latn", "ltr"], ["nqo-Nkoo", "rtl"]]
    assert awa.page.evaluate("document.documentElement.scrollWidth") == 360
    assert awa.page.evaluate(
        "document.fonts.ready.then(all => [...all].filter(font => font.status === 'loaded')"
        ".map(font => font.family))"
    ) == ["Noto Sans NKo", "Noto Sans Arabic"]


def test_ctrl_enter_submits_only_a_finished_text(site, workspace_of):
    team = Team(site, {"awa": 0})
    awa = workspace_of(team, "awa")
    awa.editor.fill(" \u200f")
    awa.editor.press("Control+Enter")
    expect(awa.page.get_by_text("Type a text first")).to_be_visible()

    awa.editor.fill("half")
    for unfinished in ("isComposing", "repeat"):
        awa.editor.dispatch_event("keydown", {"key": "Enter", "ctrlKey": True, unfinished: True})
    awa.editor.fill("whole")
    awa.editor.press("Control+Enter")

    expect(awa.sources).to_have_text("Sentence 2.")
    expect(awa.editor).to_be_focused()
    expect(awa.tab("Translate")).to_have_text("Translate 2")
    awa.wait_until_sent()
    assert team.translations() == ["whole", "", ""]


def test_a_skipped_segment_goes_to_others_and_its_draft_stays(site, workspace_of):
    team = Team(site, {"awa": 0, "binta": 0}, segments=1)
    awa = workspace_of(team, "awa")
    awa.editor.fill("a start")
    awa.press("Skip")

    expect(awa.reason).to_contain_text("segments that you skipped")
    expect(awa.notices).to_contain_text("a start")
    assert [each["segment"] for each in team.sync("binta")["assignments"]] == ["1"]

    awa.press("Dismiss")
    expect(awa.notices).to_have_count(0)


def test_an_empty_tab_says_why_and_fills_when_work_arrives(site, workspace_of):
    team = Team(site, {"awa": 0, "binta": 1}, segments=1)
    [assignment] = team.sync("awa")["assignments"]
    binta = workspace_of(team, "binta")
    expect(binta.reason).to_contain_text("Other members hold the remaining segments")
    binta.tab("Translate").press("ArrowRight")
    expect(binta.reason).to_contain_text("as others translate them")
    binta.page.wait_for_timeout(4000)  # until the syncs that opening the page causes are over

    team.sync("awa", actions=[submission(assignment, "ߒߞߏ")])

    expect(binta.editor).to_have_value("ߒߞߏ")


def test_urgent_work_comes_next_but_never_replaces_the_segment_on_screen(site, workspace_of):
    team = Team(site, {"awa": 0}, segments=2)
    awa = workspace_of(team, "awa")
    place = awa.page.locator("#place")
    options = ["--dataset", "seed", "--target", "nqo_Nkoo", "--priority", 5]
    site.run("project", "create", f"{team.org}/urgent", *options)
    awa.mend_line()

    expect(awa.tab("Translate")).to_have_text("Translate 4")
    expect(place).to_contain_text("seed")
    awa.submit("one")
    expect(place).to_contain_text("urgent")


def test_a_draft_outlives_its_lease_and_comes_back_as_a_suggestion(site, workspace_of):
    team = Team(site, {"awa": 0, "binta": 0}, segments=1)
    awa = workspace_of(team, "awa")
    awa.editor.fill("my words")
    team.set_member("awa", "--away")
    team.sync("binta")
    awa.mend_line()
    expect(awa.page.locator("#released")).to_be_visible()
    expect(awa.editor).to_have_value("my words")

    awa.page.reload()
    expect(awa.reason).to_contain_text("marked as away")
    awa.press("Continue")
    awa.press("Submit")
    awa.wait_until_sent()
    awa.page.reload()

    for part in ("Kept as a suggestion", "another member holds this segment", "my words"):
        expect(awa.notices).to_contain_text(part)
