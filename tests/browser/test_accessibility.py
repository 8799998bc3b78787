"""axe-core reads a translator's and a coordinator's screens, in both directions, light and dark."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.help_texts import AVOIDED, MATCHED, WATER
from tests.browser.pages import PASSWORD, PIN
from tests.product import submission

CHECKOUT = Path(__file__).parents[2]
AXE = CHECKOUT / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async (rules) => {
    const only = rules && { runOnly: rules };
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...only });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
PROJECT_PAGES = ["", "segments/", "segments/1/", "settings/"]
COORDINATOR_PAGES = ["reports/", "new-project/", "team/", "team/invite/", "pay/rates/", "audit/"]


@pytest.fixture(scope="module")
def axe():
    if not AXE.exists():
        pytest.skip("axe-core is not installed. Run: npm ci")
    return AXE.read_text(encoding="utf-8")


def seed(site, org):
    """An organization with every kind of help, in which one segment awaits review."""
    tokens = site.run_module("tests.browser.seed_help", input=json.dumps([org]))
    token = json.loads(tokens)[org]["awa"]
    site.run("member", "set", org, "awa", "--translation-limit", "1")
    [lease] = site.sync(org, token)["assignments"]
    site.sync(org, token, actions=[submission(lease, MATCHED)])


def send(page, control):
    with page.expect_navigation():
        page.locator(control).press("Enter")


def sign_in(page, password):
    page.locator("[name=login]").fill("binta")
    page.locator("[name=password]").fill(password)
    send(page, "[name=password]")


def screens(page, site, org, language):
    """Go through a member's pages, and stop at each screen to give its name."""
    pages = f"{site.url}/orgs/{org}"
    page.goto(f"{site.url}/accounts/login/?next=/accounts/preferences/")
    send(page, f"button[value={language}]")
    sign_in(page, "wrong")
    yield "sign-in"

    sign_in(page, PASSWORD)
    send(page, f"button[value={language}]")
    page.locator(".menu summary").press("Enter")
    yield "preferences"

    page.goto(f"{pages}/workspace/")
    yield from workspace_screens(page)

    for name in ("reports", "glossary", "glossary/new", "flags"):
        page.goto(f"{pages}/{name}/")
        yield name

    page.goto(f"{pages}/workspace/")
    page.locator("#lock").click()
    expect(page.locator("#pin")).to_be_visible()
    yield "locked"


def workspace_screens(page):
    page.locator("#tab-review").click()
    expect(page.locator("#matches li")).to_be_visible()
    page.locator("#editor").fill(f"{AVOIDED} {WATER}، x")
    expect(page.locator("#findings li").first).to_be_visible()
    page.locator("#palette-toggle").click()
    page.locator("#panel-hints summary").click()
    yield "review with hints"

    page.locator("#tab-context").click()
    yield "context"

    page.locator("#tab-search").click()
    page.locator("#query").fill("water")
    page.keyboard.press("Enter")
    expect(page.locator("#hits li").first).to_be_visible()
    yield "search"

    page.locator("#tab-comments").click()
    page.locator("#comment-text").fill(WATER)
    page.locator("#comment-flag").select_option("question")
    page.locator("#comment button").click()
    expect(page.locator("#comment-list li")).to_be_visible()
    yield "comments"

    page.locator("#submit").click()
    page.locator("#tab-recent").click()
    expect(page.locator(".submission")).to_be_visible()
    yield "recent"

    page.locator("#open-device").click()
    page.locator("#new-pin").fill(PIN)
    page.locator("#pin-again").fill(PIN)
    page.keyboard.press("Enter")
    expect(page.locator("#pin-outcome")).not_to_be_empty()
    yield "device"


def coordinator_screens(page, site, org):
    page.goto(f"{site.url}/accounts/login/?next=/accounts/preferences/")
    sign_in(page, PASSWORD)
    send(page, "button[value=nqo]")
    pages = f"{site.url}/orgs/{org}"
    for name in [*(f"projects/seed/{each}" for each in PROJECT_PAGES), *COORDINATOR_PAGES]:
        assert page.goto(f"{pages}/{name}").ok
        yield name

    page.goto(f"{pages}/projects/seed/segments/undo/")
    page.locator("[name=member]").select_option("awa")
    send(page, "main .primary")
    yield "preview"

    page.goto(f"{pages}/pay/")
    for name in ("month", "statement"):
        send(page, "main tbody a")
        yield name


def faults_in(page, screens, axe, direction):
    for screen in screens:
        expect(page.locator("html")).to_have_attribute("dir", direction)
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        for scheme, rules in [("dark", COLOUR_RULES), ("light", None)]:
            page.emulate_media(color_scheme=scheme)
            yield from (f"{screen}, {scheme}: {each}" for each in page.evaluate(VIOLATIONS, rules))
        if page.evaluate(OVERFLOW) > 0:
            yield f"{screen}: wider than the phone"


@pytest.mark.parametrize(("language", "direction"), [("en", "ltr"), ("nqo", "rtl")])
def test_no_screen_has_a_serious_violation_or_is_wider_than_a_phone(
    axe, site, new_device, language, direction
):
    org, page = f"axe-{language}", new_device()
    seed(site, org)
    assert list(faults_in(page, screens(page, site, org, language), axe, direction)) == []


def test_a_coordinators_pages_have_no_serious_violation_and_their_menu_fits(axe, site, new_device):
    org, page = "axe-coordinator", new_device()
    seed(site, org)
    site.run("member", "set", org, "binta", "--role", "owner")
    assert list(faults_in(page, coordinator_screens(page, site, org), axe, "rtl")) == []
    page.set_viewport_size({"width": 960, "height": 740})  # the narrowest with the whole menu
    expect(page.locator(".masthead > .sections")).to_be_visible()
    assert page.evaluate(OVERFLOW) <= 0
