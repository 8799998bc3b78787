from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, sign_in


def test_a_large_upload_leads_through_its_jobs_to_the_dataset(site, new_device, tmp_path):
    site.run("org", "create", "files")
    site.run("member", "add", "files", "boss", "--role", "coordinator")
    site.run("user", "password", "boss", input=f"{PASSWORD}\n" * 2)
    (file := tmp_path / "eng_Latn").write_text(f"{'A long sentence. ' * 20}\n" * 1_000)
    page = new_device()
    page.goto(f"{site.url}/orgs/files/datasets/uploads/new/")
    sign_in(page, "boss")
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Name", exact=True).fill("Long", timeout=60_000)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", name="Long")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("Segments: 1,000")).to_be_visible()
