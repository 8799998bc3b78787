"""From an empty organization to a closed month and a downloaded release, by pages alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Workspace, choose_account, sign_in
from tests.product import wait_for
from tests.releases import SOURCE, unzipped

TARGET = "nqo_Nkoo"
ENGLISH = ["Water.", "A house."]
FIRST, FINAL = ["ߖߌ", "ߓߏ߲"], ["ߖߌ.", "ߓߏ߲."]


@pytest.fixture(scope="module")
def _operator(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(wait_for(lambda: re.search(r"http\S+/setup/\S+", site.log()))[0])
        choose_account(page, "boss", "Create account")
        expect(page.locator(".menu summary")).to_have_text("boss")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name, exact=True).first.click()


def from_menu(page, name):
    page.locator(".menu summary").click()
    page.get_by_role("navigation", name="Menu").get_by_role("link", name=name, exact=True).click()


def create_organization(page, name):
    from_menu(page, "Create an organization")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Short name").fill(name)
    press(page, "Create an organization")
    card = page.locator("section", has=page.get_by_role("heading", name=name))
    card.get_by_role("link", name="Create a project").click()


def create_project(page, workflow, texts):
    follow(page, "Upload a corpus")
    page.get_by_label("Files").set_input_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": "\n".join(lines).encode()}
            for name, lines in texts.items()
        ]
    )
    press(page, "Preview")
    page.get_by_label("Name", exact=True).fill("Words")
    page.get_by_label("Short name").fill("words")
    press(page, "Import")
    page.get_by_label("Target language").fill(TARGET)
    press(page, "Continue")
    page.get_by_role("radio", name=workflow).check()
    if TARGET in texts:
        page.get_by_label("Percentage that a level-3").fill("100")
    press(page, "Continue")
    expect(page.get_by_role("heading", name="Who does what?")).to_be_visible()
    press(page, "Continue")
    page.get_by_label("Guidelines").fill("End with a full stop.")
    press(page, "Create the project")
    follow(page, "Settings")
    settings = page.locator("form", has=(grace := page.get_by_label("Minutes to amend")))
    grace.fill("0")
    settings.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    return page.url


def invitation(page, places):
    from_menu(page, "Team")
    follow(page, "Invite")
    page.get_by_label("People who can join").fill(str(places))
    page.get_by_label("Target language").first.fill(TARGET)
    page.get_by_label("Review level").first.select_option("3")
    press(page, "Create the invitation")
    return page.get_by_label("Link", exact=True).input_value()


def work(page, tab, texts):
    workspace = Workspace(page)
    expect(workspace.connection).to_have_text("Online")
    workspace.tab(tab).click()
    workspace.press("I have read these guidelines")
    for source, text in zip(ENGLISH, texts, strict=True):
        expect(workspace.sources).to_have_text(source)
        workspace.submit(text)
    expect(workspace.reason).to_be_visible()
    workspace.wait_until_sent()


def choose_credit(page, name):
    from_menu(page, "Your name in releases")
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()


def close_month(page):
    from_menu(page, "Pay")
    follow(page, "Rates")
    for kind, amount in (("translate", "1000"), ("review", "100")):
        page.get_by_label("Work", exact=True).select_option(kind)
        page.get_by_label("Unit").select_option("segment")
        page.get_by_label("Amount").fill(amount)
        page.get_by_label("Currency").fill("GNF")
        press(page, "Set a rate")
        expect(page.get_by_label("Amount")).to_be_empty()
    follow(page, "Months")
    page.get_by_role("rowheader").get_by_role("link").first.click()
    follow(page, "Close the month")
    press(page, "Close the month")
    expect(page.get_by_role("heading", name="Closed")).to_be_visible()


def download_release(page):
    follow(page, "Releases")
    follow(page, "New release")
    page.get_by_label("Name", exact=True).fill("v1.0")
    page.get_by_label("Where do the source texts come from").fill(SOURCE)
    page.get_by_label("Licence of the source texts").select_option("own")
    page.get_by_label("Licence of the release").select_option("CC-BY-SA-4.0")
    press(page, "Make the release")
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("link", name="Download").click(timeout=60_000)
    return unzipped(download.value.path())


@pytest.mark.usefixtures("_operator")
@pytest.mark.parametrize(
    ("workflow", "translators", "reviewers"),
    [("Translation and review", 1, 3), ("Correction", 0, 2), ("Peer validation", 1, 3)],
)
def test_a_campaign_needs_no_command_line(site, new_device, workflow, translators, reviewers):
    """The first reviewer edits both segments and chooses a name. The others approve."""
    boss, name = new_device(), workflow.split()[0].lower()
    boss.goto(site.url)
    sign_in(boss, "boss")
    create_organization(boss, name)
    texts = {"eng_Latn": ENGLISH} | ({} if translators else {TARGET: FIRST})
    project = create_project(boss, workflow, texts)

    turns = [("Translate", FIRST)] * translators + [("Review", FINAL)] * reviewers
    link = invitation(boss, len(turns))
    for number, turn in enumerate(turns):
        member = new_device()
        member.goto(link)
        choose_account(member, f"user-{name}-{number}", "Join")
        work(member, *turn)
        if number == translators:
            choose_credit(member, "ߊߥߊ")
        member.close()

    close_month(boss)
    total = 2 * (1000 * translators + 100 * reviewers)
    expect(boss.locator("tfoot")).to_contain_text(f"{total:,}")

    boss.goto(project)
    files = download_release(boss)
    assert files["texts/eng_Latn"].splitlines() == ENGLISH
    assert files[f"texts/{TARGET}"].splitlines() == FINAL
    assert files[f"edits/{TARGET}.v1"].splitlines() == FIRST
    for line in ("Finished segments: 2 of 2.", f"{workflow}. ", "- Review: ߊߥߊ, and"):
        assert line in files["README.md"]
    assert not re.search("user-|boss|GNF", "".join(files.values()))
    site.run("doctor")
