"""From a project's finished segments to a model, and from its drafts back to a translator."""

import json

from playwright.sync_api import expect

from tests.browser.pages import Team, sign_in
from tests.engines import bitext
from tests.product import submission, wait_for

FINISHED = 150
IN_NKO = str.maketrans("βγδζθκλμνξπρaoαφως", "ߓߔߕߖߗߘߙߛߜߝߞߟߊߏߌߡߎߣ")
TRUTH = {source: target.translate(IN_NKO) for source, target in bitext(FINISHED + 3, 5).pairs}


def finish_most_segments(team):
    leases = team.sync("awa")["assignments"]
    team.sync("awa", actions=[submission(e, TRUTH[e["sources"][0]["text"]]) for e in leases])
    for reviewer in ("binta", "cheick"):
        while reviews := [each for each in team.sync(reviewer)["assignments"] if each["round"]]:
            team.sync(reviewer, actions=[submission(each, each["text"]) for each in reviews])


def test_a_model_trained_on_finished_segments_drafts_for_a_translator_who_is_offline(
    site, workspace_of, new_device
):
    levels = {"awa": 0, "binta": 1, "cheick": 2}
    team = Team(site, levels, texts={"eng_Latn": list(TRUTH)}, limit=FINISHED)
    finish_most_segments(team)
    team.set_member("cheick", "--role", "coordinator")
    pages, page = f"{site.url}/orgs/{team.org}", new_device()
    page.goto(f"{pages}/models/new/")
    sign_in(page, "cheick")
    page.get_by_role("radio", name="dictionary").check()
    page.get_by_label("Short name").fill("words")
    page.get_by_role("button", name="Train", exact=True).click()
    reload_until(page, "Scores")

    page.goto(f"{pages}/projects/seed/")
    page.get_by_role("link", name="Drafts").click()
    page.get_by_label("Model", exact=True).select_option("words")
    page.get_by_label("Offer its drafts to translators").check()
    page.get_by_role("button", name="Save").click()
    reload_until(page, "Drafts ready: 3")

    awa = workspace_of(team, "awa")
    label, shown, use = (awa.page.locator(f"#machine-{each}") for each in ("label", "text", "use"))
    expect(shown).not_to_be_empty()
    expect(label).to_have_text("Machine draft")
    awa.wait_until_stored()
    awa.page.context.set_offline(True)
    awa.reload()
    expect(shown).not_to_be_empty()
    draft, truth = shown.inner_text(), TRUTH[awa.sources.inner_text()].split()
    assert len(set(draft.split()).intersection(truth)) > len(truth) / 2

    awa.editor.fill("ߖߌ")
    expect(use).to_be_disabled()
    awa.editor.fill("")
    use.click()
    expect(awa.editor).to_have_value(draft)
    awa.editor.press_sequentially("ߖߌ")
    awa.reload()
    expect(label).to_have_text("From a machine draft")
    awa.press("Submit")

    use.click()
    awa.press("Discard")
    expect(awa.editor).to_be_empty()
    awa.submit("ߕߊ")
    use.click()
    awa.press("Submit")
    awa.page.context.set_offline(False)
    awa.wait_until_sent()

    _, answer = site.request(
        f"/api/v1/orgs/{team.org}/projects/seed/segments/?draft=used", team.tokens["cheick"]
    )
    edited, untouched = json.loads(answer)["results"]
    assert (edited["text"], edited["post_edit"]["draft"]) == (draft + "ߖߌ", draft)
    assert (edited["post_edit"]["distance"], untouched["post_edit"]["distance"]) == (2, 0)
    binta = workspace_of(team, "binta")
    expect(binta.page.locator("#machine-label")).to_have_text("From a machine draft")
    binta.press("Submit")
    expect(binta.page.locator("#machine")).to_be_hidden()
    binta.press("Submit")
    expect(binta.page.locator("#machine-label")).to_have_text("Untouched machine draft")


def reload_until(page, text):
    """The page would refresh itself only every ten seconds."""

    def is_shown():
        page.wait_for_timeout(500)
        page.reload()
        return page.get_by_text(text, exact=True).count()

    wait_for(is_shown)
