"""A campaign on a real server, and the workspace as its members see it."""

import json
import uuid

from playwright.sync_api import expect

from tests.product import wait_for

PASSWORD = "a long walk to the river"
PIN = "2580"
SYNC = "**/sync/"
COUNT_OUTBOX = """async () => {
    const main = document.querySelector("script[src$='/main.js']").src;
    const { openDatabase, resultOf } = await import(new URL("storage/database.js", main));
    const config = JSON.parse(document.getElementById("config").textContent);
    const database = await openDatabase(config.database);
    return resultOf(database.transaction("outbox").objectStore("outbox").count());
}"""


class Team:
    """A new organization with one project into Nko. `team` gives each member's verifier level."""

    def __init__(self, site, team, segments=3, texts=None, limit=50, grace=0):
        self.site, self.org = site, f"org-{uuid.uuid4().hex[:8]}"
        self.url = f"{site.url}/orgs/{self.org}/workspace/"
        texts = texts or {"eng_Latn": [f"Sentence {n + 1}." for n in range(segments)]}
        plan = {"org": self.org, "texts": texts, "team": team, "limit": limit, "grace": grace}
        given = json.dumps({**plan, "password": PASSWORD})
        self.tokens = json.loads(site.run_module("tests.browser.seed", input=given))

    def sync(self, username, **body):
        return self.site.sync(self.org, self.tokens[username], **body)

    def set_member(self, username, *options):
        self.site.run("member", "set", self.org, username, *options)

    def translations(self):
        """The first version of each segment, as exported."""
        folder = self.site.folder / self.org
        self.site.run(
            "project", "export", f"{self.org}/seed", "--format", "lines", "--output", folder
        )
        return (folder / "nqo_Nkoo.v1").read_text(encoding="utf-8").splitlines()

    def work(self):
        rows = self.site.json("report", "work", self.org)
        return {(row["username"], row["kind"]): row["segments"] for row in rows}


def sign_in(page, username, stay=False):
    page.get_by_label("Username or email").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Stay signed in").set_checked(stay)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator(".menu summary")).to_have_text(username)


def choose_account(page, username, button):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name=button).click()


def unlock(page, username, pin=PIN):
    page.get_by_label(username).check()
    page.get_by_label("PIN").fill(pin)
    page.get_by_role("button", name="Unlock").click()
    return Workspace(page)


class Workspace:
    def __init__(self, page):
        self.page = page
        self.sources = page.locator("#sources .text")
        self.editor = page.locator("#editor")
        self.connection = page.locator("#connection")
        self.unsent = page.locator("#unsent")
        self.reason = page.locator("#empty-reason")
        self.notices = page.locator(".notice")
        self.recent = page.locator(".submission")

    def tab(self, name):
        return self.page.get_by_role("tab", name=name)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def submit(self, text):
        self.editor.fill(text)
        self.press("Submit")

    def propose(self, term, translation):
        self.page.get_by_text("Propose a term").click()
        self.page.get_by_label("Term", exact=True).fill(term)
        self.page.get_by_label("Translation", exact=True).fill(translation)
        self.press("Propose")
        expect(self.page.locator("#term-source")).to_be_empty()

    def set_pin(self, pin=PIN):
        self.press("This device")
        self.page.get_by_label("New PIN").fill(pin)
        self.page.get_by_label("PIN (again)").fill(pin)
        self.press("Save PIN")
        expect(self.page.get_by_text("Your PIN is saved.")).to_be_visible()
        self.press("Close")

    def sign_out(self):
        self.page.locator(".menu summary").click()
        self.page.get_by_role("link", name="Sign out").click()
        self.press("Sign out")

    def wait_until_stored(self):
        """Until the page can open without a network."""
        expect(self.page.locator("#stored")).to_have_js_property("hidden", False)

    def reload(self):
        """No hand is quicker than the device's write of the last key, behind which a read waits."""
        self.page.evaluate(COUNT_OUTBOX)
        self.page.reload()

    def another_tab(self):
        page = self.page.context.new_page()
        page.goto(self.page.url)
        return Workspace(page)

    def cut_line(self):
        """Fail every sync, while the page itself can still be loaded."""
        self.page.context.route(SYNC, lambda route: route.abort())

    def mend_line(self):
        self.page.context.unroute(SYNC)
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def wait_until_sent(self):
        wait_for(lambda: self.page.evaluate(COUNT_OUTBOX) == 0, seconds=20)
        expect(self.unsent).to_be_hidden()
