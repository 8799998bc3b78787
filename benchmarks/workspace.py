"""Measure the workspace in Chromium: what a first visit downloads, and how soon a segment shows."""

import http.client
import statistics
import threading
from collections import Counter
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import click
from playwright.sync_api import expect, sync_playwright

from benchmarks.printing import print_table
from benchmarks.sites import FOLDER, empty_site
from tests.browser.chromium import LAUNCH, PHONE
from tests.browser.pages import Team, Workspace, sign_in
from tests.real.files import lines_of

SLOWDOWN = 4
# Time enough for the last sync and the help panels, which a member's typing would leave them.
PAUSE_MS = 600
# A message posted in an animation frame arrives once that frame has been painted.
TIME_PAINTS = """() => {
    window.paints = [];
    addEventListener("keydown", ({ key, timeStamp }) => {
        if (key !== "Enter") return;
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => paints.push(performance.now() - timeStamp);
        requestAnimationFrame(() => port2.postMessage(null));
    }, true);
}"""


def kind_of(path):
    if path.startswith("/api/"):
        return "Segments and their help"
    return "Fonts" if path.endswith(".woff2") else "App"


@contextmanager
def metered(url):
    """Relay a site, and count the bytes that really reach the browser and its service worker."""
    bodies, headers = Counter(), Counter()

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if "Upgrade" in self.headers:
                return self.send_error(501)
            with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as server:
                server.request(self.command, self.path, sent, dict(self.headers))
                response = server.getresponse()
                body = response.read()
            bodies[kind_of(self.path)] += len(body)
            headers[kind_of(self.path)] += len(response.headers.as_bytes())
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                if name.lower() != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            return self.wfile.write(body)

        do_POST = do_GET  # noqa: N815

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{relay.server_port}", bodies, headers
        relay.shutdown()


def first_visit(browser, team, cookies):
    with metered(team.site.url) as (url, bodies, headers):
        with browser.new_context(**PHONE) as device:
            device.add_cookies(cookies)
            page = device.new_page()
            page.goto(url + urlsplit(team.url).path)
            Workspace(page).wait_until_stored()
            page.wait_for_timeout(2000)
        return [
            [kind, f"{bodies[kind] / 1000:.1f} KB", f"{headers[kind] / 1000:.1f} KB"]
            for kind in sorted(bodies)
        ]


def paint_times(page, translations):
    """Milliseconds from Ctrl+Enter until the next segment is painted."""
    workspace = Workspace(page)
    workspace.wait_until_stored()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.evaluate(TIME_PAINTS)
    for text in translations:
        workspace.editor.fill(text)
        page.wait_for_timeout(PAUSE_MS)
        page.keyboard.press("Control+Enter")
        page.wait_for_timeout(PAUSE_MS)
    return page.evaluate("paints")


def lines_in(corpus, language):
    if not (file := next(corpus.glob(f"*{language}*"), None)):
        raise click.ClickException(f"{corpus} has no file for {language}.")
    return lines_of(file)


@click.command()
@click.argument("corpus", type=FOLDER)
@click.option("--segments", type=click.IntRange(2, 100), default=40, show_default=True)
@click.option("--sources", default="eng_Latn,bam_Latn,ary_Arab", show_default=True)
def main(corpus, segments, sources):
    """Translate into Nko from CORPUS, a folder with a line file for each language."""
    texts = {language: lines_in(corpus, language)[:200] for language in sources.split(",")}
    translations = lines_in(corpus, "nqo_Nkoo")[:segments]
    expect.set_options(timeout=60_000)
    with empty_site() as site, sync_playwright() as playwright:
        site.serve()
        team = Team(site, {"awa": 0}, texts=texts)
        browser = playwright.chromium.launch(**LAUNCH)
        page = browser.new_page(**PHONE)
        page.goto(team.url)
        sign_in(page, "awa")
        sizes = first_visit(browser, team, page.context.cookies())
        times = paint_times(page, translations)
    print_table(["First visit", "Compressed", "HTTP/1.1 headers"], sizes)
    figures = [f"{each:.0f} ms" for each in (statistics.median(times), max(times))]
    print_table(
        ["Next segment", "Times", "Median", "Worst"],
        [[f"CPU slowed {SLOWDOWN}x", str(len(times)), *figures]],
    )


if __name__ == "__main__":
    main()
