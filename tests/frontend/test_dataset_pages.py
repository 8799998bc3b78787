import io
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from multitext.datasets import queries, uploads
from multitext.datasets.actions import import_dataset
from multitext.datasets.models import Upload, UploadedFile
from multitext.formats.registry import FORMATS
from multitext.glossary.models import Term
from multitext.organizations.permissions import OPERATOR
from tests.campaign import table
from tests.glossary import PAIR, term
from tests.jobs import run_waiting_jobs

pytestmark = pytest.mark.usefixtures("in_scope")

DATASETS = "/orgs/nko/datasets/"
SEED = f"{DATASETS}seed/"
SHEET = "id,English,tzm_Tfng,title\na,<b>Water</b>,ⴰⵎⴰⵏ,Rivers\nb,Fire,,\n".encode()


@pytest.fixture
def site(cast, client):
    client.force_login(cast.coordinator.user)
    return client


def send(site, files, query="", **more):
    files = [SimpleUploadedFile(*each) for each in files.items()]
    return site.post(f"{DATASETS}uploads/new/?{query}", {"sent": files, **more}, follow=True)


def press(site, button, **values):
    return site.post(f"{DATASETS}uploads/{Upload.objects.last().pk}/{button}/", values, follow=True)


def seed(site):
    send(site, {"seed.csv": SHEET})
    return press(site, "store", name="Seed")


def rows(slug="seed"):
    return [tuple(row) for row in queries.table_of(queries.dataset_named(slug)).rows]


def test_an_upload_is_previewed_before_anything_is_stored(site):
    page = send(site, {"seed.csv": SHEET}).text
    assert all(each in page for each in ("eng_Latn", "&lt;b&gt;Water", "title: Rivers"))
    assert not queries.datasets()
    assert "seed.csv" in site.get(DATASETS).text


def test_an_import_leads_to_its_dataset_and_leaves_no_file(
    site, settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.MEDIA_ROOT = tmp_path
    with django_capture_on_commit_callbacks(execute=True):
        page = seed(site)
    assert page.request["PATH_INFO"] == SEED
    assert "seed.csv" in page.text
    assert rows() == [("a", ["<b>Water</b>", "ⴰⵎⴰⵏ"], {"title": "Rivers"}), ("b", ["Fire", ""], {})]
    assert UploadedFile.objects.get().content.name == ""
    assert not any(path.is_file() for path in tmp_path.rglob("*"))
    assert press(site, "store", slug="again", name="Again").request["PATH_INFO"] == SEED


def test_a_wrong_encoding_or_language_is_corrected_without_another_upload(site):
    assert "not utf-8" in send(site, {"eng_Latn": "Été".encode("cp1252")}).text.lower()
    press(site, "read", encoding="Windows-1252")
    press(site, "read", encoding="Windows-1252", language_0="fra_Latn")
    press(site, "store", slug="seed", name="Seed")
    assert [each.language for each in queries.dataset_named("seed").columns.all()] == ["fra_Latn"]
    assert rows() == [("1", ["Été"], {})]


def test_a_script_that_is_not_the_labels_gets_a_warning(site):
    assert "mostly in the script" in send(site, {"sat_Beng": "ᱥᱟᱱᱛᱟᱲᱤ ᱯᱟᱹᱨᱥᱤ".encode() * 9}).text


def test_an_archive_with_a_metadata_file_is_read_and_stored_by_jobs(site):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("seed/eng_Latn", "One.\nTwo.\n")
    facts = SimpleUploadedFile("facts.csv", b"url,topic\nx,y\nz,\n")
    assert "Refresh" in send(site, {"seed.zip": packed.getvalue()}, metadata=facts)
    run_waiting_jobs()
    assert "Refresh" in press(site, "store", slug="seed", name="Seed")
    run_waiting_jobs()
    assert rows() == [("1", ["One."], {"url": "x", "topic": "y"}), ("2", ["Two."], {"url": "z"})]


def test_languages_and_metadata_are_added_by_id(site):
    seed(site)
    assert (
        "id c"
        in send(site, {"a.csv": b"id,fra_Latn\nc,Air\n"}, "purpose=languages&dataset=seed").text
    )
    send(site, {"a.csv": b"id,fra_Latn\nb,Feu\n"}, "purpose=languages&dataset=seed")
    press(site, "store")
    send(site, {"a.tsv": b"id\turl\nb\tx\n"}, "purpose=metadata&dataset=seed")
    press(site, "store")
    assert rows()[1] == ("b", ["Fire", "", "Feu"], {"url": "x"})
    assert queries.dataset_named("seed").metadata_names == ["title", "url"]


def test_a_version_shows_its_changes_first_and_keeps_them_on_record(site):
    seed(site)
    new = {"seed.csv": SHEET.replace(b"Fire", b"Flame")}
    assert "changed: 1" in send(site, new, "purpose=version&dataset=seed").text
    assert rows()[1][1][0] == "Fire"
    press(site, "store")
    assert rows()[1][1][0] == "Flame"
    assert "Fire" in site.get(f"{SEED}changes/").text


def test_a_preview_of_a_version_that_was_overtaken_is_not_stored(site):
    seed(site)
    for word in (b"Flame", b"Blaze"):
        send(site, {"seed.csv": SHEET.replace(b"Fire", word)}, "purpose=version&dataset=seed")
    press(site, "store")
    Upload.objects.last().delete()
    assert "changed since the preview" in press(site, "store").text


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_imports_back(format, site):
    seed(site)
    response = site.post(f"{SEED}export/", {"format": format}, follow=True)
    if not response.streaming:
        run_waiting_jobs()
        response = site.get(f"{response.request['PATH_INFO']}file/")
    send(site, {response.filename: response.getvalue()})
    run_waiting_jobs()
    press(site, "store", slug="back", name="Back")
    run_waiting_jobs()
    assert [row[1] for row in rows("back")] == [row[1] for row in rows()]
    assert format == "lines" or rows("back")[0][2]["title"] == "Rivers"


def test_a_dataset_is_marked_relabelled_and_deleted(site):
    seed(site)
    site.post(f"{SEED}settings/", {"name": "Test", "is_evaluation": "on"})
    assert (
        "not a language code" in site.post(f"{SEED}relabel/", {"old": "tzm_Tfng", "new": "?"}).text
    )
    assert (
        "zgh_Tfng"
        in site.post(f"{SEED}relabel/", {"old": "tzm_Tfng", "new": "zgh_Tfng"}, follow=True).text
    )
    assert queries.dataset_named("seed").is_evaluation
    assert site.post(f"{SEED}delete/", follow=True).request["PATH_INFO"] == DATASETS
    assert not queries.datasets()


def test_the_page_tells_how_a_dataset_was_made(site):
    made = {"provenance": {"tool": "augment", "items": 3}, "origins": {"eng_Latn": "synthetic"}}
    import_dataset(OPERATOR, "seed", table(eng_Latn=["One."]), **made)
    assert all(word in site.get(SEED).text for word in ("augment", "synthetic"))


def test_a_translator_finds_no_dataset_page(site, cast):
    seed(site)
    site.force_login(cast.translator.user)
    for path in (DATASETS, SEED, f"{DATASETS}uploads/new/", "/orgs/nko/glossary/files/"):
        assert site.get(path).status_code == 404


def test_too_much_is_refused_before_it_is_kept(site, settings):
    settings.MAX_UPLOAD_SIZE = 10
    assert "holds at most" in send(site, {"seed.csv": SHEET}).text
    assert not Upload.objects.exists()


def test_a_forgotten_upload_is_discarded(site, clock, django_capture_on_commit_callbacks):
    send(site, {"seed.csv": SHEET})
    name = UploadedFile.objects.get().content.name
    clock.advance(days=3)
    with django_capture_on_commit_callbacks(execute=True):
        uploads.discard_old_uploads()
    assert not Upload.objects.exists()
    assert not default_storage.exists(name)


@pytest.mark.parametrize("agreed", [False, True])
@pytest.mark.parametrize("format", ["csv", "tbx"])
def test_a_glossary_imports_back_with_its_notes(format, agreed, site):
    term("eau", "ߖߌ", note="To drink.", discouraged=["ߊ", "ߋ"])
    response = site.get("/orgs/nko/glossary/files/", {**PAIR, "format": format})
    Term.objects.all().delete()
    send(site, {response.filename: response.getvalue()}, "purpose=glossary")
    assert press(site, "store", name="Words", is_agreed=agreed, **PAIR).status_code == 200
    back = Term.objects.get()
    assert (back.source, back.note, back.discouraged) == ("eau", "To drink.", ["ߊ", "ߋ"])
    assert back.required == agreed
