from playwright.sync_api import expect

from tests.browser.pages import Team, sign_in
from tests.product import submission


def test_the_dashboard_follows_the_work_and_says_when_it_cannot(site, new_device):
    team = Team(site, {"awa": 0}, segments=2)
    team.set_member("awa", "--role", "coordinator")
    first, second = team.sync("awa")["assignments"]
    team.sync("awa", actions=[submission(first, "ߞߋߟߋ߲߫")])
    page = new_device()
    page.clock.install()
    page.goto(f"{site.url}/orgs/{team.org}/projects/seed/")
    sign_in(page, "awa")
    page.get_by_text("As a table").click()

    team.sync("awa", actions=[submission(second, "ߝߌ߬ߟߊ")])
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("2 segments wait for a level-1 reviewer.")).to_be_visible()
    expect(page.get_by_role("columnheader", name="Day")).to_be_visible()

    page.context.set_offline(True)
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("These figures could not be updated.")).to_be_visible()
