import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from multitext.corpus.describing import vectors
from multitext.preparation.registry import TOOLS
from tests.jobs import run_waiting_jobs
from tests.preparation import RAW, store, texts_in, unlike

TOOLS_PAGE = "/orgs/nko/datasets/raw/tools/"
API = "/api/v1/orgs/nko/"


@pytest.fixture
def browser(cast, in_scope, client):
    store("raw", **RAW)
    client.force_login(cast.coordinator.user)
    return client


def submit(browser, tool, **changes):
    """Send a tool's form as it is shown, but for the changes, and follow its job."""
    shown = browser.get(f"{TOOLS_PAGE}{tool}/").context["form"].defaults()
    data = {name: value for name, value in shown.items() if value is not None}
    response = browser.post(f"{TOOLS_PAGE}{tool}/", data | changes)
    run_waiting_jobs()
    return browser.get(response.url, follow=True) if response.status_code == 302 else response


def saved(response):
    return b"".join(response.streaming_content)


def test_every_tool_is_offered_and_has_a_form(browser):
    page = browser.get(TOOLS_PAGE).text
    for name in TOOLS:
        assert f"{TOOLS_PAGE}{name}/" in page
        assert browser.get(f"{TOOLS_PAGE}{name}/").status_code == 200
    assert browser.get(f"{TOOLS_PAGE}polish/").status_code == 404


def test_dropped_segments_are_shown_as_text_filtered_and_downloaded(browser):
    page = submit(browser, "clean")
    here = page.request["PATH_INFO"]
    assert "Alone &lt;b&gt;here" in page.text
    assert here in browser.get(TOOLS_PAGE).text
    assert "Alone" not in browser.get(here, {"reason": "duplicate"}).text
    lines = saved(browser.get(f"{here}notes/", {"reason": "empty"})).decode().splitlines()
    assert len(lines) == 2
    assert "Alone <b>here</b>." in lines[1]
    assert "no bam_Latn" in lines[1]
    assert browser.get(here, {"status": "\0"}).status_code == 404


def test_a_recipe_is_downloaded_uploaded_and_run_again(browser):
    first = submit(browser, "clean", steps=["empty"]).context["run"]
    recipe = SimpleUploadedFile(
        "r.toml", saved(browser.get(f"/orgs/nko/datasets/tool-runs/{first.pk}/recipe/"))
    )
    submit(browser, "clean", recipe_file=recipe, slug="again")
    assert texts_in("again") == texts_in("raw-clean") == texts_in("raw")[:3]
    form = browser.get(f"{TOOLS_PAGE}clean/", {"again": first.pk}).context["form"]
    assert (form["steps"].value(), form["slug"].value()) == (["empty"], "raw-clean-2")


def test_a_file_that_is_no_text_is_refused_beside_its_field(browser):
    page = submit(browser, "clean", recipe_file=SimpleUploadedFile("r.toml", b"\xff"))
    assert "r.toml is not utf-8" in page.context["form"].errors["recipe"][0]
    assert "<details open>" in page.text


def test_a_downloaded_rule_table_can_be_uploaded(browser):
    file = SimpleUploadedFile("t.tsv", saved(browser.get("/orgs/nko/rule-tables/latin-nko/")))
    submit(browser, "transliterate", language="bam_Latn", rules_file=file)
    assert texts_in("raw-transliterated")[0][2].startswith("ߖߌ")


def test_statistics_are_a_stored_page_with_a_language_at_a_time(browser):
    store("train", bam_Latn=["ji ka"])
    here = submit(browser, "statistics", against="train").request["PATH_INFO"]
    page = browser.get(here, {"language": "bam_Latn"}).text
    assert ">suma</text>" in page
    assert ">water</text>" not in page
    assert "77.8%" in page  # 7 of the 9 words
    assert "<b>" not in browser.get(here).text


@pytest.mark.skipif(not vectors.is_installed(), reason="needs the analysis extra")
def test_a_word_map_shows_the_nearest_words(use, browser):
    store("lines", eng_Latn=unlike(12))
    run = use("vectors", "lines", words="so", min_count=1, epochs=1, map_words=10, neighbours=3)
    page = browser.get(f"/orgs/nko/datasets/tool-runs/{run.pk}/").text
    assert page.count('class="plot"') == 2
    assert run.report["vectors"]["neighbourhoods"][0]["nearest"][0][0] in page


def test_more_runs_take_no_more_queries(use, browser):
    def queries():
        submit(browser, "clean")
        with CaptureQueriesContext(connection) as captured:
            browser.get(TOOLS_PAGE)
        return len(captured)

    assert queries() == queries()


def test_the_api_runs_a_tool_with_its_defaults_and_lists_what_it_dropped(cast, browser, api_as):
    api = api_as(cast.coordinator)
    tools = {tool["name"]: tool["options"] for tool in api.get(f"{API}datasets/raw/tools/").json()}
    assert (tools["clean"][0]["name"], tools["clean"][0]["choices"]) == ("languages", list(RAW))
    asked = {"tool": "clean", "options": {"steps": ["empty"]}}
    job = api.post(f"{API}datasets/raw/tool-runs/", asked, format="json").json()
    run_waiting_jobs()
    result = api.get(f"{API}jobs/{job['id']}/").json()["result"]
    run = api.get(f"{API}tool-runs/{result['run']}/").json()
    assert (result["datasets"], run["started_by"]) == (["raw-clean"], "coordinator")
    [note] = api.get(f"{API}tool-runs/{run['id']}/notes/").json()["results"]
    assert (note["reason"], note["texts"]) == ("empty", {"eng_Latn": RAW["eng_Latn"][3]})


@pytest.mark.parametrize(
    "value", ["\ud800", "\0", None, 10**400, -1, [[]], {}, "x" * 600_000], ids=range(8)
)
def test_no_value_of_an_option_is_a_server_error(cast, browser, api_as, value):
    api = api_as(cast.coordinator)
    for tool, name in [("clean", "recipe"), ("clean", "steps"), ("split", "dev"), ("split", "by")]:
        body = json.dumps({"tool": tool, "options": {name: value}})
        answer = api.post(f"{API}datasets/raw/tool-runs/", body, content_type="application/json")
        assert answer.status_code == 400
