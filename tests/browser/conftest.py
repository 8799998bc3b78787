import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import LAUNCH, PHONE
from tests.browser.pages import Workspace, sign_in
from tests.product import QuickProduct

expect.set_options(timeout=20_000)


# Not for the session: while Playwright's event loop runs, Django's ORM refuses to.
@pytest.fixture(scope="module")
def browser():
    if LAUNCH["executable_path"] is None:
        pytest.skip("Chromium is not on PATH. Install it, for example: apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**LAUNCH)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory, migrated):
    with QuickProduct(tmp_path_factory.mktemp("site"), copy_of=migrated) as product:
        product.use_settings("tests.quick_passwords")
        product.serve()
        yield product


@pytest.fixture
def new_device(browser):
    """Open a page in a browser of its own, which keeps its data in `profile` if one is given.

    A script's error or a breach of policy fails the test.
    """
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(profile=None):
        if profile:
            context = browser.browser_type.launch_persistent_context(profile, **LAUNCH, **PHONE)
        else:
            context = browser.new_context(**PHONE)
        context.on("weberror", lambda fault: faults.append(fault.error.message))
        context.on("console", note_breach)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def workspace_of(new_device):
    """Sign a member in, and wait for their first sync."""

    def open_workspace(team, username, page=None, stay=False):
        page = page or new_device()
        page.goto(team.url)
        sign_in(page, username, stay)
        workspace = Workspace(page)
        expect(workspace.connection).to_have_text("Online")
        return workspace

    return open_workspace
