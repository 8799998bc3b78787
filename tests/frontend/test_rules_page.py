import pytest

from multitext.checks.defaults import defaults_for
from multitext.conventions.actions import set_conventions
from multitext.conventions.queries import conventions_of
from multitext.organizations.permissions import OPERATOR
from tests.campaign import TARGET

URL = f"/orgs/nko/rules/{TARGET}/"


@pytest.fixture
def linguist(client, cast, campaign):
    client.force_login(cast.coordinator.user)
    return client


def save(client, url=URL, **changes):
    """Send the form as the page shows it, but for the changes."""
    form = client.get(url).context["form"]
    parts = [form, form.look_alikes.management_form, *form.look_alikes]
    shown = {field.html_name: field.value() or "" for part in parts for field in part}
    return client.post(url, shown | changes)


def test_the_section_opens_on_a_target_language(linguist):
    page = linguist.get("/orgs/nko/rules/", follow=True)
    assert page.request["PATH_INFO"] == URL
    assert "Arabic comma" in page.text


@pytest.mark.parametrize("language", [TARGET, "fra_Latn", "bam_Latn", "ful_Adlm", "pes_Arab"])
def test_saving_the_page_as_it_is_changes_nothing(linguist, language):
    row = set_conventions(OPERATOR, language, {"space_before": "%"})
    assert save(linguist, f"/orgs/nko/rules/{language}/").status_code == 302
    row.refresh_from_db()
    assert row.edits == {"space_before": "%"}


def test_a_linguist_edits_the_rules_and_restores_them(linguist):
    row = {"form-0-typed": "U+005F", "form-0-meant": "ߺ"}
    save(linguist, checks=["spacing"], space_before="߸ ؟", palette="ߊ߫ U+00A0", **row)
    saved = conventions_of(TARGET)
    assert (saved.space_before, saved.palette) == ("߸؟", ["ߊ߫", "\u00a0"])
    assert saved.look_alikes["_"] == "ߺ"
    assert "number" in saved.off
    assert "spacing" not in saved.off
    linguist.post(URL, {"reset": ""})
    assert conventions_of(TARGET) == defaults_for(TARGET)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"scripts": "Klingon"}, "script codes"),
        ({"form-0-typed": "?"}, "is listed twice"),
        ({"form-0-typed": "ab"}, "single characters"),
        ({"form-0-typed": "U+D800", "form-1-typed": "U+D800"}, "is listed twice"),
        ({"form-TOTAL_FORMS": "many"}, "could not be read"),
        ({"palette": "U+0000"}, "at most 200 keys"),
        ({"longest_percent": ""}, "required"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_saved(linguist, changes, message):
    assert message in save(linguist, **changes).text
    assert conventions_of(TARGET) == defaults_for(TARGET)


def test_the_page_is_missing_for_a_translator_and_for_an_unused_language(linguist, cast):
    assert linguist.get("/orgs/nko/rules/fra_Latn/").status_code == 404
    linguist.force_login(cast.translator.user)
    assert [linguist.get(URL).status_code, linguist.post(URL).status_code] == [404, 404]
