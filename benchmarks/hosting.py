"""Run deploy/ as real processes, and use it over HTTPS: python -m benchmarks.hosting

It needs caddy, Docker Compose (but no Docker engine), PostgreSQL, Redis and Chromium. It contacts
no other host. Each line that it prints is a check that has passed.
"""

import json
import signal
import time
from contextlib import contextmanager, suppress
from secrets import token_hex
from tempfile import TemporaryDirectory

import redis
import requests
from playwright.sync_api import expect, sync_playwright

from benchmarks.deployment import HOST, Deployment
from tests.browser.chromium import LAUNCH, PHONE
from tests.browser.pages import PASSWORD, Team, Workspace, sign_in
from tests.oidc import Provider
from tests.product import submission, wait_for

PRIVATE = "ߜߎ߲߬ߘߏ"


def passed(what):
    print(f"ok  {what}", flush=True)


def is_well(site):
    with suppress(requests.RequestException):
        return site.visitor().get(f"{site.url}/readyz", timeout=30).json()["ok"]
    return False


def metrics(site):
    token = {"Authorization": f"Bearer {site.secrets['MULTITEXT_METRICS_TOKEN']}"}
    lines = site.visitor().get(f"{site.url}/metrics", headers=token).text.splitlines()
    return dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))


def call(team, username, path="sync/", **body):
    token = {"Authorization": f"Token {team.tokens[username]}"}
    url = f"{team.site.url}/api/v1/orgs/{team.org}/{path}"
    return team.site.visitor().post(url, json=body, headers=token, timeout=60)


def check_the_door(site):
    assert "no issues" in site.run("check", "--deploy")
    visitor = site.visitor("127.0.0.5")
    plain = visitor.get(f"http://{HOST}:{site.plain_port}/x", allow_redirects=False)
    assert plain.headers["Location"] == f"{site.url}/x"
    page = visitor.get(f"{site.url}/accounts/login/")
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert visitor.get(f"{site.url}/metrics").status_code == 404
    passed("check --deploy is clean, HTTP leads to HTTPS, and metrics are not public")

    form = {"login": "nobody", "password": PRIVATE}
    form["csrfmiddlewaretoken"] = visitor.cookies["csrftoken"]
    visitor.post(page.url, form, headers={"Origin": site.url, "X-Forwarded-For": "127.0.0.9"})
    with redis.from_url(site.env["REDIS_URL"], decode_responses=True) as counts:
        assert {key.rpartition(":")[2] for key in counts.keys("*:ip:*")} == {"127.0.0.5"}
    passed("sign-in limits count a visitor's own address, whatever they claim")


def check_metrics(site, team):
    for _ in range(10):
        call(team, "script")
    wait_for(lambda: metrics(site)['multitext_sync_seconds_count{status="2xx"}'] == "10.0")
    assert all('"route": "api/v1/orgs/<slug:org>/sync/"' in site.log(web) for web in site.webs)
    passed("both web processes take syncs, and either reports them all")


def check_the_workspace(page, team):
    page.goto(team.url)
    sign_in(page, "awa", stay=True)
    workspace = Workspace(page)
    workspace.wait_until_stored()
    page.context.set_offline(True)
    workspace.reload()
    workspace.submit(PRIVATE)
    page.context.set_offline(False)
    workspace.wait_until_sent()
    passed("the service worker opens the workspace offline, and its work is sent later")


class Hints:
    """What a page hears. It is never reloaded, so it must find its way back by itself."""

    def __init__(self, page):
        self.page, self.sockets, self.heard = page, [], []
        page.on("websocket", self._listen)

    def check(self, team, when):
        def is_heard():
            self.heard.clear()
            team.site.run("member", "add", team.org, token_hex(4), "--language=nqo_Nkoo")
            self.page.wait_for_timeout(2000)
            return self.heard

        self.page.wait_for_timeout(100)
        wait_for(is_heard, 120)
        passed(f"another process's hint reaches the page over {self.sockets[-1].url[:3]} {when}")

    def wait_until_closed(self):
        wait_for(lambda: self.page.wait_for_timeout(100) or self.sockets[-1].is_closed())

    def _listen(self, socket):
        self.sockets.append(socket)
        socket.on("framereceived", lambda frame: self.heard.append(frame))


def check_an_upload(page, team, lines=12_000):
    (file := team.site.folder / "eng_Latn").write_text(f"{'A long sentence. ' * 60}\n" * lines)
    page.goto(f"{team.site.url}/orgs/{team.org}/datasets/uploads/new/")
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Name", exact=True).fill("Long", timeout=120_000)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text(f"Segments: {lines:,}")).to_be_visible(timeout=120_000)
    passed(f"an upload of {file.stat().st_size / 1e6:.1f} MB is imported by the worker")


def check_the_provider(page, team):
    page.goto(link := call(team, "awa", "invitations/").json()["link"])
    page.get_by_role("button", name="Continue with Campus").click()
    page.get_by_label("Username").fill("binta")
    page.get_by_role("button", name="Join").click()
    expect(page.locator(".menu summary")).to_have_text("binta")
    passed("a newcomer accepts an invitation through OpenID Connect")
    return link.split("/")[-2]


@contextmanager
def outage(site, name, *, hangs=False):
    server = site.servers[name]
    server.process.send_signal(signal.SIGSTOP) if hangs else server.kill()
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT) if hangs else server.start()
    back = time.time()

    def has_worked_since():
        silence = metrics(site).get("multitext_last_task_seconds", "inf")
        return time.sleep(0.5) or float(silence) < time.time() - back - 1

    wait_for(lambda: has_worked_since() and is_well(site), 120)


def check_outages(site, team, hints):
    leases = iter(call(team, "script").json()["assignments"])
    for how in ("hangs", "is killed"):
        hints.check(team, f"before Redis {how}")
        with outage(site, "redis", hangs=how == "hangs"):
            sent = [
                call(team, "script", actions=[submission(next(leases), PRIVATE)]) for _ in range(8)
            ]
            assert all(each.json()["results"][0]["status"] == "accepted" for each in sent)
            job = call(team, "awa", "projects/seed/exports/", format="parquet")
            assert job.json()["state"] == "waiting"
            hints.wait_until_closed()
        slowest = max(each.elapsed.total_seconds() for each in sent)
        passed(
            f"while Redis {how}, the slowest of 8 syncs takes {slowest:.2f} s, starting a job "
            f"{job.elapsed.total_seconds():.2f} s, pages turn to polling, and all comes back"
        )
    action = submission(next(leases), PRIVATE)
    with outage(site, "postgresql"):
        assert [call(team, "script", actions=[action]).status_code for _ in site.webs] == [503] * 2
        assert site.visitor().get(f"{site.url}/livez").ok
    assert call(team, "script", actions=[action]).json()["results"][0]["status"] == "accepted"
    passed("while PostgreSQL is killed, a sync gets 503, and it is accepted afterwards")
    with outage(site, "web2"):
        assert all(call(team, "script").ok for _ in range(4))
    passed("while one web process is killed, the other answers everything")


def check_the_logs(site, invitation):
    assert all(time.time() - path.stat().st_mtime < 120 for path in site.folder.glob("*.pulse"))
    for web in site.webs:
        site.servers[web].stop()
    assert site.visitor().get(f"{site.url}/join/{invitation}/").status_code >= 502
    hidden = [PRIVATE, PASSWORD, invitation, "/setup/", *site.secrets.values()]
    hidden += [site.env[name].split(":")[2].split("@")[0] for name in ("DATABASE_URL", "REDIS_URL")]
    for name, server in site.servers.items():
        log = server.log.read_text()
        assert not [each for each in hidden if each in log], name
        if name not in ("postgresql", "redis"):
            assert all(map(json.loads, log.replace("Preparing the database.\n", "").splitlines()))
    passed("no log holds a text, a link or a secret, and those of multitext and Caddy are JSON")


def rehearse(site, playwright):
    site.launch()
    wait_for(lambda: is_well(site), 300)
    passed("two web processes, a worker and beat start together on an empty database")
    check_the_door(site)
    team = Team(site, {"awa": 0, "script": 0}, segments=150)
    team.set_member("awa", "--role=coordinator")
    check_metrics(site, team)
    trust = f"--ignore-certificate-errors-spki-list={site.key_digest()}"
    browser = playwright.chromium.launch(**{**LAUNCH, "args": [*LAUNCH["args"], trust]})
    page = browser.new_context(**PHONE).new_page()
    hints = Hints(page)
    check_the_workspace(page, team)
    invitation = check_the_provider(browser.new_context(**PHONE).new_page(), team)
    check_outages(site, team, hints)
    hints.check(team, "after the outages")
    check_an_upload(page, team)
    browser.close()
    check_the_logs(site, invitation)


def main():
    expect.set_options(timeout=60_000)
    with TemporaryDirectory() as folder, Provider() as provider:
        site = Deployment(folder, **provider.environment, MULTITEXT_LOG_LEVEL="INFO")
        with site, sync_playwright() as playwright:
            try:
                rehearse(site, playwright)
            except BaseException:
                for name, server in site.servers.items():
                    print(f"\n{name}:\n{server.log.read_text()[-1500:]}")
                raise


if __name__ == "__main__":
    main()
