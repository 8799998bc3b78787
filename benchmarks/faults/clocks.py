"""The real workspace in Chromium, on phones whose clocks are days wrong."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from benchmarks.faults.diaries import Diary
from benchmarks.population import ORG
from tests.browser.chromium import LAUNCH, PHONE
from tests.browser.clocks import DAYS_WRONG, set_clock, work_online_and_offline
from tests.browser.pages import PASSWORD, Workspace, sign_in


@contextmanager
def wrong_clocks(trial):
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright, playwright.chromium.launch(**LAUNCH) as browser:
        for login, days in zip(trial.spare, DAYS_WRONG, strict=True):
            trial.cluster.run("user", "password", login.username, input=f"{PASSWORD}\n" * 2)
            trial.diaries.append(diary := Diary(login.username))
            with browser.new_context(**PHONE) as context:
                _watch(page := context.new_page(), diary)
                set_clock(page, days)
                page.goto(f"{trial.cluster.url}/orgs/{ORG}/workspace/")
                sign_in(page, login.username)
                try:
                    work_online_and_offline(Workspace(page))
                except AssertionError as error:
                    trial.problems.append(f"With a clock {days} days off: {error}")
    yield


def _watch(page, diary):
    def is_sync(request):
        return request.url.endswith("/sync/")

    def answered(request):
        if is_sync(request) and (response := request.response()).ok:
            diary.answered(request.post_data_json, response.json())

    page.on("request", lambda each: is_sync(each) and diary.sending(each.post_data_json))
    page.on("requestfinished", answered)
