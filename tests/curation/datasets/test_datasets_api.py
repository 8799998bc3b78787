import io
import json
import zipfile
from itertools import islice, product
from string import ascii_lowercase

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from multitext.datasets.models import MAX_LANGUAGES

DATASETS = "/api/v1/orgs/nko/datasets/"
SEED = f"{DATASETS}seed/"
FILES = {"eng_Latn": b"One.\n=Two\n", "dev.nqo_Nkoo": "ߞߋߟߋ߲߫\n\n".encode()}


@pytest.fixture
def api(cast, api_as):
    return api_as(cast.coordinator)


def send(api, url, files, **fields):
    return api.post(url, {"files": [SimpleUploadedFile(*each) for each in files.items()], **fields})


def upload(api, files=FILES, **fields):
    return send(api, DATASETS, files, slug="seed", **fields)


def texts(api):
    return [row["texts"] for row in api.get(f"{SEED}segments/").json()["results"]]


def many_languages(count):
    codes = islice(product(ascii_lowercase, repeat=3), count)
    return [f"{''.join(letters)}_Latn" for letters in codes]


def test_line_files_become_a_dataset(api):
    response = upload(api, name="Seed")
    assert response.status_code == 201
    assert api.get(DATASETS).json()["results"] == [api.get(SEED).json()]
    assert response.json() == {**api.get(SEED).json(), "warnings": []}
    assert response.json()["languages"] == ["eng_Latn", "nqo_Nkoo"]
    assert texts(api) == [{"eng_Latn": "One.", "nqo_Nkoo": "ߞߋߟߋ߲߫"}, {"eng_Latn": "=Two"}]


def test_languages_and_an_encoding_can_be_given_outright(api):
    files = {"a.txt": "Été.".encode("cp1252"), "eng_Latn": b"Summer."}
    upload(api, files, languages="fra_Latn,", encoding="cp1252")
    assert texts(api) == [{"fra_Latn": "Été.", "eng_Latn": "Summer."}]


@pytest.mark.parametrize(
    ("files", "fields", "cause"),
    [
        ({}, {}, "required"),
        ({"eng_Latn": b""}, {}, "empty"),
        ({"notes": b"a"}, {}, "does not tell its language"),
        ({"eng_Latn": b"a\nb", "fra_Latn": b"a"}, {}, "equally long"),
        ({"eng_Latn": b"\xe9"}, {}, "not utf-8"),
        ({"eng_Latn": b"a\0"}, {}, "NUL"),
        ({"eng_Latn": b"a"}, {"encoding": "base64"}, "not an encoding"),
        ({"eng_Latn": b"+2AA-"}, {"encoding": "utf-7"}, "as UTF-8"),
        (FILES, {"languages": "eng_Latn"}, "for each line file"),
    ],
)
def test_a_bad_upload_is_told_why_and_stores_nothing(files, fields, cause, api):
    response = upload(api, files, **fields)
    assert (response.status_code, cause in response.text) == (400, True), response.text
    assert api.get(DATASETS).json()["results"] == []


def test_one_upload_holds_as_many_files_as_a_dataset_has_languages(api):
    languages = many_languages(MAX_LANGUAGES)
    response = upload(api, dict.fromkeys(languages, b"text\n" * 41))
    assert response.json()["languages"] == languages
    page = api.get(f"{SEED}segments/").json()
    assert len(page["results"]) == 40
    assert [row["id"] for row in api.get(page["next"]).json()["results"]] == ["41"]


def test_too_many_files_are_refused_in_json(api, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1
    response = upload(api)
    assert response.status_code == 413
    assert "too many files" in response.json()["detail"]


def test_a_language_is_added_only_if_it_is_as_long_as_the_dataset(api):
    upload(api)
    assert send(api, f"{SEED}languages/", {"fra_Latn": b"Un.\n"}).status_code == 400
    added = send(api, f"{SEED}languages/", {"fra_Latn": b"Un.\nDeux.\n"})
    assert added.json()["languages"] == ["eng_Latn", "nqo_Nkoo", "fra_Latn"]


def test_a_dataset_is_renamed_and_deleted(api):
    upload(api)
    api.patch(SEED, {"name": "ߛߌ"}, format="json")
    assert api.get(SEED).json()["name"] == "ߛߌ"
    assert (api.delete(SEED).status_code, api.get(SEED).status_code) == (204, 404)


def test_lines_come_back_byte_for_byte_in_a_zip_archive(api):
    upload(api)
    response = api.get(f"{SEED}export/?format=lines")
    assert response["Content-Disposition"] == 'attachment; filename="seed.zip"'
    archive = zipfile.ZipFile(io.BytesIO(response.getvalue()))
    assert [archive.read(name) for name in ("eng_Latn", "nqo_Nkoo")] == list(FILES.values())


def test_tables_are_exported_whatever_the_client_says_it_accepts(api):
    upload(api)
    csv = api.get(f"{SEED}export/?format=csv", headers={"Accept": "text/csv"}).getvalue()
    jsonl = api.get(f"{SEED}export/?format=jsonl").getvalue()
    assert csv.decode("utf-8-sig").splitlines()[::2] == ["id,eng_Latn,nqo_Nkoo", "2,'=Two,"]
    assert [json.loads(line)["texts"] for line in jsonl.splitlines()] == texts(api)


def test_an_unknown_format_is_refused(api):
    upload(api)
    response = api.get(f"{SEED}export/?format=pdf")
    assert (response.status_code, list(response.json())) == (400, ["format"])


def test_an_upload_is_previewed_corrected_and_stored(api):
    uploads = "/api/v1/orgs/nko/uploads/"
    sent = send(api, uploads, {"words.csv": b"water,eau\n"}).json()
    assert "no header" in sent["preview"]["error"]
    assert (
        api.post(f"{uploads}{sent['id']}/store/", {"slug": "seed"}, format="json").status_code
        == 400
    )
    read = api.put(f"{uploads}{sent['id']}/", {"languages": "en,fr"}, format="json").json()
    assert read["preview"]["rows"][0]["texts"] == ["water", "eau"]
    job = api.post(f"{uploads}{sent['id']}/store/", {"slug": "seed"}, format="json").json()
    assert (job["state"], texts(api)) == ("done", [{"eng_Latn": "water", "fra_Latn": "eau"}])


def test_an_export_can_run_as_a_job(api):
    upload(api)
    job = api.post(f"{SEED}export/", {"format": "tsv"}, format="json").json()
    assert b"One." in api.get(f"/api/v1/orgs/nko/jobs/{job['id']}/file/").getvalue()
