"""The installed workspace, while the server is away or changes."""

import os
import shutil
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from multitext import workspace
from tests.browser.pages import Team, Workspace, sign_in, unlock
from tests.product import wait_for

STORED_FONTS = "caches.open('fonts').then(all => all.keys()).then(all => all.map(each => each.url))"
STORED_PAGES = """async () => {
    const pages = await (await caches.open("pages")).matchAll();
    return pages.map(({ url, headers }) => [url, headers.get("X-Multitext-Version")]);
}"""


class Portal(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<p>Buy credit")

    do_POST = do_GET  # noqa: N815


@contextmanager
def stopped(site):
    """Stop the server, and start it again at the same address."""
    address = ("127.0.0.1", urlsplit(site.url).port)
    site.server.terminate()
    site.server.wait()
    try:
        yield address
    finally:
        site.serve(port=address[1])


@contextmanager
def portal_at(address):
    with ThreadingHTTPServer(address, Portal) as portal:
        threading.Thread(target=portal.serve_forever).start()
        try:
            yield
        finally:
            portal.shutdown()


def test_fifty_segments_done_after_a_restart_with_no_server_are_each_stored_once(
    site, workspace_of, new_device, tmp_path
):
    team = Team(site, {"awa": 0}, segments=50)
    awa = workspace_of(team, "awa", new_device(tmp_path), stay=True)
    awa.set_pin()
    awa.wait_until_stored()
    devtools = awa.page.context.new_cdp_session(awa.page)
    assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    wait_for(lambda: any("nko" in url for url in awa.page.evaluate(STORED_FONTS)))
    texts = [f"ߞߎߡߊ {number}" for number in range(1, 51)]

    with stopped(site):
        awa.page.context.close()
        page = new_device(tmp_path)
        page.goto(f"{site.url}/workspace/")
        awa = unlock(page, "awa")
        for number, text in enumerate(texts, 1):
            expect(awa.sources).to_have_text(f"Sentence {number}.")
            awa.editor.fill(text)
            awa.editor.press("Control+Enter")
        expect(awa.unsent).to_have_text("Unsent: 50")
        assert page.evaluate(
            "document.fonts.load('1em \"Noto Sans NKo\"', 'ߞ').then(f => f.length)"
        )

    awa.mend_line()
    awa.wait_until_sent()
    assert team.translations() == texts
    assert team.work() == {("awa", "translate"): 50}


def test_one_visit_is_enough_for_a_dead_line_a_portal_and_a_hanging_line(site, workspace_of):
    team = Team(site, {"awa": 0})
    awa = workspace_of(team, "awa")
    awa.wait_until_stored()

    def opens_everywhere(paths):
        for path in paths:
            awa.page.goto(site.url + path, wait_until="commit")
            expect(awa.sources).to_have_text("Sentence 1.")

    paths = ["/workspace/", urlsplit(team.url).path]
    with stopped(site) as address:
        opens_everywhere(["/", *paths])
        with portal_at(address):
            opens_everywhere(paths)
            expect(awa.connection).to_have_text("Offline")
            awa.wait_until_stored()  # the worker has asked the portal for a newer page
        with socket.create_server(address):
            opens_everywhere(paths)


def test_the_stored_page_follows_the_interface_language(site, workspace_of):
    team = Team(site, {"djene": 0})
    djene = workspace_of(team, "djene")
    djene.wait_until_stored()
    djene.page.locator(".menu summary").click()
    djene.page.get_by_role("link", name="Preferences").click()
    djene.page.get_by_role("button", name="Français").click()
    expect(djene.page.locator("html")).to_have_attribute("lang", "fr")

    djene.page.goto(team.url)
    expect(djene.page.locator("html")).to_have_attribute("lang", "fr")
    expect(djene.page.locator("#sources")).to_contain_text("anglais", ignore_case=True)
    djene.wait_until_stored()
    djene.page.context.set_offline(True)
    djene.page.reload()
    expect(djene.sources).to_have_text("Sentence 1.")
    expect(djene.page.locator("html")).to_have_attribute("lang", "fr")


def test_an_update_swaps_in_whole_and_strands_no_member(site, workspace_of, tmp_path, monkeypatch):
    team = Team(site, {"awa": 0, "binta": 0}, segments=4, limit=2)
    binta = workspace_of(team, "binta")
    page = binta.page
    binta.set_pin()
    binta.wait_until_stored()
    binta.sign_out()
    sign_in(page, "awa")
    page.goto(team.url, wait_until="commit")
    awa = Workspace(page)
    expect(awa.sources).to_have_text("Sentence 3.")
    awa.set_pin()
    awa.wait_until_stored()
    [old] = {version for _, version in page.evaluate(STORED_PAGES)}

    # Either module, changed alone, would fail to load.
    package = shutil.copytree(Path(workspace.__file__).parent, tmp_path / "multitext/workspace")
    for script in (package / "static").rglob("*.js"):
        script.write_text(script.read_text("utf-8").replace("showTabs", "showNewTabs"), "utf-8")
    monkeypatch.setitem(site.env, "PYTHONPATH", f"{tmp_path}{os.pathsep}{site.env['PYTHONPATH']}")
    awa.cut_line()
    with stopped(site):
        awa.submit("three")
        awa.editor.fill("fo")
        expect(awa.unsent).to_have_text("Unsent: 1")
    page.reload()
    expect(awa.editor).to_have_value("fo")
    wait_for(lambda: [version for _, version in page.evaluate(STORED_PAGES)].count(old) == 1)

    page.reload()
    expect(awa.editor).to_have_value("fo")
    assert old not in page.content()
    awa.mend_line()
    awa.wait_until_sent()
    assert team.translations() == ["", "", "three", ""]

    page.context.set_offline(True)
    awa.press("Lock")
    unlock(page, "binta")
    expect(binta.sources).to_have_text("Sentence 1.")
