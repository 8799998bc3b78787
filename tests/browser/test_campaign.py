"""From an empty site to the export, through the pages."""

import re
import zipfile

from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, Team, sign_in


def test_the_printed_link_creates_the_first_operator(new_device, product):
    product.serve()
    link = re.search(r"http://\S+/setup/\S+", product.log())[0]
    page = new_device()
    page.goto(product.url)
    expect(page.get_by_text("open the link that the server printed")).to_be_visible()

    page.goto(link)
    page.get_by_label("Username").fill("operator")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.locator(".menu summary").click()
    page.get_by_role("link", name="Site administration").click()

    expect(page).to_have_url(f"{product.url}/admin/")
    assert page.goto(f"{product.url}/admin/accounts/user/1/change/").ok
    assert page.goto(link).status == 404


def test_the_api_page_works_under_the_content_security_policy(site, new_device):
    page = new_device()
    page.goto(f"{site.url}/api/docs/")
    expect(page.get_by_text("/api/v1/orgs/{org}/archive/")).to_be_visible()


def test_one_segment_goes_through_four_people_to_the_export(site, workspace_of, new_device):
    team = Team(site, {"awa": 0, "binta": 1, "cheick": 2, "djene": 3}, segments=1)
    awa = workspace_of(team, "awa")
    awa.submit("ߞߋߟߋ߲߫")
    awa.wait_until_sent()

    rounds = [("binta", "ߞߋߟߋ߲߫", "ߝߌ߬ߟߊ"), ("cheick", "ߝߌ߬ߟߊ", "ߝߌ߬ߟߊ"), ("djene", "ߝߌ߬ߟߊ", "ߛߓߊ߬")]
    for number, (username, latest, text) in enumerate(rounds, 1):
        reviewer = workspace_of(team, username)
        expect(reviewer.tab("Review 1")).to_have_attribute("aria-selected", "true")
        expect(reviewer.page.locator("#round")).to_have_text(f"Review {number}")
        expect(reviewer.editor).to_have_value(latest)
        reviewer.submit(text)
        reviewer.wait_until_sent()

    team.set_member("djene", "--role", "coordinator")
    page = new_device()
    page.goto(f"{site.url}/orgs/{team.org}/reports/")
    sign_in(page, "djene")
    expect(page.get_by_text("Finished: 1 of 1.")).to_be_visible()
    page.goto(f"{site.url}/orgs/{team.org}/projects/seed/")
    page.get_by_role("link", name="Download the final text").click()
    page.get_by_label("Format").first.select_option("lines")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == {
            "eng_Latn": "Sentence 1.\n",
            "nqo_Nkoo": "ߛߓߊ߬\n",
            "nqo_Nkoo.v1": "ߞߋߟߋ߲߫\n",
            "nqo_Nkoo.v2": "ߝߌ߬ߟߊ\n",
            "nqo_Nkoo.v3": "ߝߌ߬ߟߊ\n",
            "nqo_Nkoo.v4": "ߛߓߊ߬\n",
        }
