"""Several members on one device, and one member on two."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PIN, Team, sign_in, unlock
from tests.product import wait_for


def test_a_member_neither_sees_nor_sends_the_work_of_another(site, workspace_of):
    team = Team(site, {"awa": 0, "binta": 0}, segments=4, limit=2)
    awa = workspace_of(team, "awa")
    page = awa.page
    awa.set_pin()
    awa.wait_until_stored()
    awa.cut_line()
    awa.submit("one")
    awa.editor.fill("a secret")
    left_open = awa.another_tab()
    expect(left_open.editor).to_have_value("a secret")

    page.goto(f"{site.url}/accounts/logout/")
    expect(page.get_by_role("alert")).to_contain_text("only on this device: 2")
    awa.press("Sign out")
    expect(left_open.page.get_by_role("button", name="Unlock")).to_be_visible()
    left_open.page.close()
    awa.mend_line()
    page.goto(team.url)
    page.get_by_role("link", name="Sign in").click()
    sign_in(page, "binta")
    expect(awa.sources).to_have_text("Sentence 3.")
    expect(awa.unsent).to_be_hidden()
    awa.set_pin("9999")

    awa.press("Lock")
    unlock(page, "awa", "9999")
    expect(page.get_by_text("Wrong PIN.")).to_be_visible()
    unlock(page, "awa", "߂߅߈߀")
    expect(awa.editor).to_have_value("a secret")
    expect(awa.connection).to_have_text("Signed out")
    assert team.work() == {}

    page.get_by_role("link", name="Sign in again").click()
    sign_in(page, "awa")
    expect(awa.connection).to_have_text("Online")
    awa.wait_until_sent()
    assert team.work() == {("awa", "translate"): 1}


def test_a_pin_locks_every_tab_in_time_and_a_stranger_signs_in_to_their_own_workspace(
    site, new_device, workspace_of
):
    page = new_device()
    page.clock.install()
    awa = workspace_of(Team(site, {"awa": 0}), "awa", page)
    elsewhere = Team(site, {"sekou": 0})
    awa.wait_until_stored()
    other_tab = awa.another_tab()
    other_tab.set_pin()
    other_tab.page.close()
    cookies = page.evaluate("document.cookie")
    page.clock.fast_forward("00:31")
    wait_for(lambda: page.evaluate("document.cookie") != cookies)  # this tab has renewed the key
    page.clock.fast_forward("16:00")

    awa.page.get_by_role("link", name="Sign in").click()
    sign_in(awa.page, "sekou")

    expect(awa.page).to_have_url(elsewhere.url)


def test_wrong_pins_bring_growing_waits_and_a_password_ends_them(site, workspace_of):
    awa = workspace_of(Team(site, {"awa": 0}), "awa")
    page, refusal = awa.page, awa.page.locator("#pin-refusal")
    awa.set_pin()
    awa.editor.fill("my words")
    page.clock.install()
    awa.press("Lock")
    for pin, answer in [("1", "Wrong"), ("2", "Wrong"), ("3", "wait: 1"), (PIN, "wait: 1")]:
        unlock(page, "awa", pin)
        expect(refusal).to_contain_text(answer)
        page.reload()
    page.clock.fast_forward("01:00")
    unlock(page, "awa", "4")
    expect(refusal).to_contain_text("wait: 2")

    page.get_by_role("link", name="Sign in").click()
    sign_in(page, "awa")
    expect(awa.editor).to_have_value("my words")
    awa.set_pin("1357")
    page.clock.fast_forward("16:00")
    unlock(page, "awa", "1357")
    expect(awa.editor).to_have_value("my words")


@pytest.mark.parametrize("stay", [True, False])
def test_without_a_pin_a_closed_browser_reopens_offline_only_if_told_to_stay_signed_in(
    stay, site, workspace_of, new_device, tmp_path
):
    team = Team(site, {f"awa-{stay}": 0})
    awa = workspace_of(team, f"awa-{stay}", new_device(tmp_path), stay=stay)
    awa.wait_until_stored()
    awa.page.context.close()

    page = new_device(tmp_path)
    page.context.set_offline(True)
    page.goto(team.url, wait_until="commit")
    if stay:
        expect(page.locator("#sources .text")).to_have_text("Sentence 1.")
    else:
        expect(page.get_by_text("you need a connection and your password")).to_be_visible()


def test_unsent_work_moves_in_a_file_and_is_stored_once(site, workspace_of, tmp_path):
    def upload(workspace, content, answer):
        file = tmp_path / "work.json"
        file.write_text(content, encoding="utf-8")
        workspace.page.locator("#file").set_input_files(file)
        expect(workspace.page.locator("#file-outcome")).to_contain_text(answer)

    team = Team(site, {"awa": 0, "binta": 0})
    phone = workspace_of(team, "awa")
    phone.cut_line()
    phone.submit("one")
    phone.editor.fill("tw")
    phone.propose("town", "ߛߏ")
    phone.press("This device")
    with phone.page.expect_download() as download:
        phone.press("Save as a file")
    saved = download.value.path().read_text(encoding="utf-8")

    binta = workspace_of(team, "binta")
    upload(binta, saved, "another member")
    damaged = json.dumps({**json.loads(saved), "drafts": [{"lease": None}]})
    for content in (saved[:-1], "null", damaged, saved + " " * 10 * 2**20):
        upload(binta, content, "damaged or too large")

    laptop = workspace_of(team, "awa")
    for _ in range(2):
        upload(laptop, saved, "now on this device")
        laptop.wait_until_sent()
        expect(laptop.editor).to_have_value("tw")
    _, terms = site.request(f"/api/v1/orgs/{team.org}/glossary/", team.tokens["awa"])
    assert [term["source"] for term in json.loads(terms)["results"]] == ["town"]
    phone.mend_line()
    phone.wait_until_sent()
    expect(phone.notices).to_have_count(0)
    expect(laptop.notices).to_have_count(0)
    assert team.work() == {("awa", "translate"): 1}
