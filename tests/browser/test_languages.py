from playwright.sync_api import expect

from tests.browser.pages import Team

TEXTS = {"eng_Latn": ["Water", "Fire"], "fra_Latn": ["Eau", "Feu"]}


def test_by_keyboard_a_member_changes_their_languages_and_the_stored_workspace_follows(
    site, workspace_of
):
    team = Team(site, {"awa": 0}, texts=TEXTS, limit=1)
    awa = workspace_of(team, "awa")
    page = awa.page
    awa.wait_until_stored()
    page.goto(f"{site.url}/accounts/preferences/")

    page.get_by_label("Language 1").focus()
    for key in ("f", "Tab", "e", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Your source languages are saved.")).to_be_visible()
    page.get_by_role("button", name="Español").press("Enter")
    expect(page.get_by_role("heading", name="Preferencias")).to_be_visible()

    page.goto(team.url)
    expect(awa.connection).to_have_text("En línea")
    awa.editor.fill("ߖߌ")
    awa.press("Enviar")
    expect(awa.sources).to_have_text(["Feu", "Fire"])
    expect(page.locator("#sources .language")).to_have_text(["francés", "inglés"])
