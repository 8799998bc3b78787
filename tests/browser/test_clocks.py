from playwright.sync_api import expect

from tests.browser.clocks import TEXTS, set_clock, work_online_and_offline
from tests.browser.pages import Team, unlock


def test_a_wrong_clock_hides_no_work_and_shuts_nobody_out(site, new_device, workspace_of):
    team, page = Team(site, {"awa": 0}, segments=4), new_device()
    set_clock(page, days=-10)
    awa = workspace_of(team, "awa", page)
    work_online_and_offline(awa)
    assert team.translations() == [*TEXTS, ""]

    awa.set_pin()
    set_clock(page, days=10)  # which is longer than a member may be away
    unlock(page, "awa", "0000")
    expect(page.locator("#pin-refusal")).not_to_be_empty()
    set_clock(page, days=0)
    expect(unlock(page, "awa").connection).to_have_text("Online")
