from playwright.sync_api import expect

from tests.browser.pages import Team, sign_in


def test_an_upload_leads_back_to_the_steps_and_on_to_a_project(site, new_device):
    team = Team(site, {"awa": 0}, segments=1)
    team.set_member("awa", "--role", "coordinator")
    page = new_device()
    page.goto(f"{site.url}/orgs/{team.org}/new-project/")
    sign_in(page, "awa")
    page.get_by_role("link", name="Upload a corpus").click()
    file = {"name": "eng_Latn", "mimeType": "text/plain", "buffer": b"The river rose.\n"}
    page.locator("input[type=file]").first.set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Short name").fill("river")
    page.get_by_role("button", name="Import", exact=True).click()

    page.get_by_label("Target language").fill("Bambara")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Edits before")).to_be_hidden()
    page.get_by_label("Peer validation").check()
    page.get_by_label("Edits before").fill("2")
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("awa").select_option("Translates, level 1")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("This team cannot finish every segment.")).to_be_visible()
    page.get_by_role("button", name="Create the project").click()

    expect(page).to_have_url(f"{site.url}/orgs/{team.org}/projects/river-bam/")
    assert [each["project"] for each in team.sync("awa")["assignments"]].count("river-bam") == 1
