"""Help while typing, from the real server and from the device."""

import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.help_texts import AVOIDED, MARKUP, MATCHED, PEOPLE, RIVER, SOURCES, WATER
from tests.product import submission, wait_for

ARABIC_COMMA, NKO_COMMA = "\u060c", "\u07f8"
CACHED = """async () => {
    const { openDatabase, resultOf } = await import("/static/workspace/storage/database.js");
    const config = JSON.parse(document.getElementById("config").textContent);
    const database = await openDatabase(config.database);
    return resultOf(database.transaction("cache").objectStore("cache").getAllKeys());
}"""

BOTH_SIDES = """async (pairs) => {
    const { difference } = await import("/static/workspace/ui/difference.js");
    const without = (tag, pair) => [...difference(...pair).childNodes]
        .filter((node) => node.nodeName !== tag).map((node) => node.textContent).join("");
    return pairs.map((pair) => [without("INS", pair), without("DEL", pair)]);
}"""


@pytest.fixture(scope="module")
def seeded(site):
    """An organization for each test, all seeded by one process."""
    names = [f"help-{n}" for n, name in enumerate(globals()) if name.startswith("test_")]
    tokens = site.run_module("tests.browser.seed_help", input=json.dumps(names))
    return json.loads(tokens)


@pytest.fixture
def team(site, seeded):
    org, tokens = seeded.popitem()
    return SimpleNamespace(org=org, tokens=tokens, url=f"{site.url}/orgs/{org}/workspace/")


@pytest.fixture
def awa(team, workspace_of):
    """A translator, once all her help is on her device."""
    workspace = workspace_of(team, "awa")
    wait_until_stocked(workspace.page, len(SOURCES))
    expect(workspace.page.get_by_role("button", name="Characters")).to_be_visible()
    return workspace


def wait_until_stocked(page, segments):
    def is_stocked():
        kinds = [key.split("/")[1] for key in page.evaluate(CACHED) if key.startswith("help/")]
        return kinds.count("segment") >= segments and "completions" in kinds

    wait_for(is_stocked, seconds=20)


def open_tab(workspace, name):
    workspace.tab(name).click()
    return workspace.page.get_by_role("tabpanel", name=name)


def test_hints_go_in_at_the_caret_and_can_be_undone(awa):
    hints = open_tab(awa, "Hints")
    expect(hints.locator("#terms")).to_contain_text(f"Avoid: {AVOIDED}")
    expect(hints.locator("#matches del")).to_have_text("farms")
    expect(hints.locator("#matches ins")).to_have_text("towns")

    hints.get_by_role("button", name=WATER).click()
    awa.editor.press("Home")
    hints.get_by_role("button", name=RIVER).click()
    expect(awa.editor).to_have_value(f"{RIVER} {WATER} ")
    awa.press("Use")
    expect(awa.editor).to_have_value(MATCHED)

    awa.page.keyboard.press("Control+z")
    expect(awa.editor).to_have_value(f"{RIVER} {WATER} ")

    awa.press("Use")
    awa.press("Undo")  # as on a phone
    expect(awa.editor).to_have_value(f"{RIVER} {WATER} ")
    awa.press("Use")
    awa.editor.press_sequentially("!")
    expect(hints.get_by_role("button", name="Undo")).to_have_count(0)


def test_markup_in_any_help_stays_text(awa):
    for name, places in {"Hints": 2, "Context": 3}.items():
        expect(open_tab(awa, name).get_by_text(MARKUP)).to_have_count(places)
    link = awa.page.get_by_role("link", name=MARKUP)
    expect(link).to_have_attribute("href", "https://example.org/rivers")

    search = open_tab(awa, "Search")
    search.get_by_role("searchbox").fill("<B>")
    search.get_by_role("searchbox").press("Enter")
    expect(search.locator("mark")).to_have_text("<b>")
    comments = open_tab(awa, "Comments")
    comments.get_by_role("textbox").fill(MARKUP)
    awa.press("Send")
    expect(comments.get_by_role("listitem")).to_contain_text(MARKUP)

    expect(awa.page.locator(".bench :is(img, b)")).to_have_count(0)
    assert awa.page.evaluate("document.documentElement.scrollWidth") == 360


def test_words_complete_without_tone_marks_and_tab_still_moves_on(awa):
    submit = awa.page.locator("#submit")
    place = submit.bounding_box()
    completion = awa.page.locator("#strip").get_by_role("button", name=PEOPLE)

    awa.editor.press_sequentially("ߡߐߟ")
    expect(completion).to_be_visible()
    awa.editor.press("Tab")
    expect(completion).to_be_focused()
    expect(awa.editor).to_have_value("ߡߐߟ")
    awa.page.keyboard.press("Enter")
    awa.page.keyboard.type("ߖ")
    awa.page.keyboard.press("Enter")

    expect(awa.editor).to_have_value(f"{PEOPLE} {WATER} ")
    expect(awa.page.get_by_text("Glossary term not used")).to_be_visible()
    assert submit.bounding_box() == place


def test_nothing_is_written_into_an_unfinished_composition(awa):
    keyboard = awa.page.context.new_cdp_session(awa.page)
    awa.editor.focus()
    keyboard.send("Input.imeSetComposition", {"text": "ߡߐ", "selectionStart": 2, "selectionEnd": 2})
    completion = awa.page.locator("#strip").get_by_role("button", name=PEOPLE)

    completion.dispatch_event("click")
    awa.editor.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(awa.editor).to_have_value("ߡߐ")

    completion.click()  # a real tap ends the composition first
    expect(awa.editor).to_have_value(f"{PEOPLE} ")


def test_the_palette_types_without_taking_the_focus(awa):
    awa.editor.fill(WATER)
    awa.editor.evaluate("editor => editor.onblur = () => editor.dataset.left = true")
    awa.press("Characters")
    tone = awa.page.get_by_role("button", name="short high tone")
    expect(tone).to_have_text("\u25cc\u07eb")
    tone.click()

    expect(awa.editor).to_have_value(f"{WATER}\u07eb")
    assert awa.editor.get_attribute("data-left") is None


def test_help_and_checks_work_offline_and_never_block(awa):
    awa.page.context.set_offline(True)
    awa.editor.fill(f"{AVOIDED}{ARABIC_COMMA} {WATER}{ARABIC_COMMA} ߛߏ ߁߃")
    for fault in ("Look-alike", "The glossary advises", "A number"):
        awa.page.get_by_role("button", name=f"Fix: {fault}").click()
    mended = f"{RIVER}{NKO_COMMA} {WATER}{NKO_COMMA} ߛߏ ߁߂"
    expect(awa.editor).to_have_value(mended)
    expect(awa.page.locator(".finding")).to_have_count(0)

    awa.press("Submit")
    expect(open_tab(awa, "Context")).to_contain_text(mended)
    expect(open_tab(awa, "Hints").get_by_role("button", name=WATER)).to_be_visible()
    awa.page.locator("#entries").get_by_role("button", name="water").click()
    expect(awa.page.get_by_text("Search needs a connection")).to_be_visible()

    awa.editor.fill(SOURCES[1])
    expect(awa.page.get_by_text("This is the same as the source")).to_be_visible()
    awa.press("Submit")
    expect(awa.sources).to_have_text(SOURCES[2])

    awa.tab("Recent").click()
    awa.page.locator(".submission", has_text=mended).get_by_role("button", name="Amend").click()
    expect(awa.page.locator("#matches")).to_contain_text(MATCHED)
    awa.press("Cancel")
    expect(awa.sources).to_have_text(SOURCES[2])


def test_help_comments_and_terms_wait_on_the_device(site, team, awa):
    awa.page.context.route("**/api/**", lambda route: route.abort())
    awa.propose("town", "ߛߏ")
    comments = open_tab(awa, "Comments")
    comments.get_by_label("Flag").select_option("Bad source")
    awa.press("Send")
    expect(comments.get_by_role("listitem")).to_have_text("YouBad source")
    comments.get_by_role("textbox").fill("half a thought")
    open_tab(awa, "Hints").get_by_label("Note").fill("half a note")
    wait_for(lambda: any("/begun/" in key for key in awa.page.evaluate(CACHED)))

    awa.page.reload()
    expect(awa.page.locator("#terms")).to_contain_text(RIVER)
    expect(awa.unsent).to_have_text("Unsent: 2")
    expect(awa.page.locator("#comment-text")).to_have_value("half a thought")
    expect(awa.page.locator("#term-note")).to_have_value("half a note")
    expect(awa.tab("Comments")).to_have_text("Comments 1")
    awa.submit(MATCHED)
    expect(awa.page.get_by_text("First send your comment")).to_be_in_viewport()
    expect(awa.sources).to_have_text(SOURCES[0])

    awa.page.context.unroute("**/api/**")
    awa.page.evaluate("dispatchEvent(new Event('online'))")
    awa.wait_until_sent()
    expect(open_tab(awa, "Comments").locator(".author")).to_have_text(["awa"])
    _, terms = site.request(f"/api/v1/orgs/{team.org}/glossary/?q=town", team.tokens["awa"])
    assert [term["status"] for term in json.loads(terms)["results"]] == ["proposed"]


def test_a_refused_term_leaves_the_outbox_and_is_shown_with_the_reason(awa):
    awa.propose("?", "ߛߏ")

    expect(awa.page.locator("#proposal-status")).to_have_text("Give at least one word.")
    expect(awa.notices.locator(".reason")).to_have_text("Give at least one word.")
    expect(awa.notices.locator(".typed[lang=''][dir=auto]")).to_have_text("? ߛߏ")
    expect(awa.unsent).to_be_hidden()


def test_the_help_on_screen_is_renewed_while_the_member_reads(site, team, new_device, workspace_of):
    page = new_device()
    page.clock.install()
    awa = workspace_of(team, "awa", page)
    wait_until_stocked(page, len(SOURCES))
    [lease, *_] = site.sync(team.org, team.tokens["awa"])["assignments"]
    comment = {**submission(lease, "From my other phone"), "type": "comment"}
    site.sync(team.org, team.tokens["awa"], actions=[comment])

    page.clock.fast_forward("03:00")

    expect(open_tab(awa, "Comments")).to_contain_text("From my other phone")


def test_search_finds_either_language_and_can_mind_tone_marks(awa):
    awa.page.locator("#entries").get_by_role("button", name="water").click()
    search = awa.page.get_by_role("tabpanel", name="Search")
    expect(search.locator("[lang='en-Latn'] mark")).to_have_text("water")

    search.get_by_role("searchbox").fill("ߡߐߟߎ")
    search.get_by_role("searchbox").press("Enter")
    expect(search.locator("[lang='nqo-Nkoo'][dir='rtl'] mark")).to_have_text(PEOPLE)
    search.get_by_label("Ignore tone marks").uncheck()
    expect(search.get_by_role("status")).to_have_text("Found: 0")


def test_a_reviewer_sees_their_change_in_whole_words(site, team, workspace_of):
    leases = site.sync(team.org, team.tokens["awa"])["assignments"]
    site.sync(team.org, team.tokens["awa"], actions=[submission(each, MATCHED) for each in leases])
    binta = workspace_of(team, "binta")
    expect(binta.editor).to_have_value(MATCHED)

    binta.editor.fill(MATCHED.replace(WATER, f"{WATER}\u07eb"))
    expect(binta.page.locator("#change del")).to_have_text(WATER)
    expect(binta.page.locator("#change ins")).to_have_text(f"{WATER}\u07eb")
    binta.page.get_by_text("Earlier versions").click()
    expect(binta.page.locator("#versions .phrase")).to_have_text([MATCHED])


def test_a_difference_spells_both_of_its_texts(site, new_device):
    page = new_device()
    page.goto(f"{site.url}/healthz")
    pairs = [
        ["", "a"],
        ["a b c d e", "b x y e f"],
        ["a a a", "a a"],
        ["𝔸, b.", "𝔹,  b"],
        ["a " * 600, "b a " * 600 + "c"],  # too long to align
    ]

    assert page.evaluate(BOTH_SIDES, pairs) == pairs


def test_failing_help_disturbs_nothing_and_is_asked_for_again(team, new_device, workspace_of):
    page = new_device()
    page.context.route("**/help/", lambda route: route.fulfill(status=500))
    awa = workspace_of(team, "awa", page)
    awa.submit(MATCHED)
    awa.wait_until_sent()
    expect(awa.sources).to_have_text(SOURCES[1])
    expect(awa.connection).to_have_text("Online")
    expect(page.locator("#storage-fault")).to_be_hidden()

    page.context.unroute("**/help/")
    expect(page.locator("#entries")).to_contain_text(WATER)


def test_source_editor_and_submit_share_the_screen_with_a_keyboard(awa):
    awa.editor.fill(f"{PEOPLE} " * 60)
    awa.page.set_viewport_size({"width": 360, "height": 360})

    for part in ("#sources .text", "#editor", "#strip", "#submit"):
        expect(awa.page.locator(part)).to_be_in_viewport(ratio=0.99)
