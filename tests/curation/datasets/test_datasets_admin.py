import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from multitext.datasets import actions
from multitext.datasets.models import Dataset, Segment, Text
from multitext.datasets.queries import dataset_named
from multitext.organizations.permissions import OPERATOR
from tests.admin import Operator, url
from tests.campaign import table


@pytest.fixture
def operator(in_scope):
    return Operator()


@pytest.fixture
def dataset(in_scope):
    return actions.import_dataset(OPERATOR, "seed", table(eng_Latn=["<b>One</b>", "Two"]))


def files(**contents):
    return [SimpleUploadedFile(name, content) for name, content in contents.items()]


def upload(operator, organization, **contents):
    values = {"organization": organization.pk, "slug": "new", "uploads": files(**contents)}
    return operator.submit(url(Dataset, "add"), values)


def test_uploaded_files_export_byte_for_byte(operator, organization):
    contents = {"eng_Latn": b"One\n Two \n", "nqo_Nkoo": "ߞߋߟߋ߲߫\nߝߌ߬ߟߊ߬\n".encode()}
    upload(operator, organization, **contents)
    download = operator.submit(url(dataset_named("new"), "export"), format="lines")
    archive = zipfile.ZipFile(io.BytesIO(download.getvalue()))
    assert {name: archive.read(name) for name in archive.namelist()} == contents
    assert dataset_named("new").provenance["files"] == list(contents)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ({"eng_Latn": b"One\nTwo\n", "fra_Latn": b"Un\n"}, "must be equally long"),
        ({"fra_Latn": "Été\n".encode("cp1252")}, "is not utf-8 text"),
        ({"notes": b"One\n"}, "does not tell its language"),
        ({"eng_Latn": b""}, "the files are empty"),
        ({}, "This field is required"),
    ],
)
def test_a_refused_upload_says_why_and_stores_nothing(operator, organization, contents, cause):
    assert cause in upload(operator, organization, **contents).text
    assert not Dataset.objects.exists()


def test_an_import_is_not_wrapped_in_one_transaction(operator, organization):
    depths, outside = [], len(connection.atomic_blocks)

    def note_depth(execute, sql, *args):
        if sql.startswith('INSERT INTO "datasets_dataset"'):
            depths.append(len(connection.atomic_blocks))
        return execute(sql, *args)

    with connection.execute_wrapper(note_depth):
        upload(operator, organization, eng_Latn=b"One\n")
    assert depths == [outside]


def test_a_language_is_added_under_a_given_code_and_encoding(operator, dataset):
    given = {"language": "fra_Latn", "encoding": "cp1252"}
    short = operator.submit(url(dataset, "languages"), given, uploads=files(notes=b"Un\n"))
    assert "must be equally long" in short.text
    operator.submit(url(dataset, "languages"), given, uploads=files(notes=b"Un\n\xe9t\xe9\n"))
    french = Text.objects.filter(column__language="fra_Latn").order_by("pk")
    assert [text.content for text in french] == ["Un", "été"]


def test_only_the_name_of_a_dataset_changes(operator, dataset):
    operator.submit(url(dataset), name="Seed", slug="other", segment_count=9)
    assert Dataset.objects.values_list("name", "slug", "segment_count").get() == ("Seed", "seed", 2)


def test_an_unused_dataset_is_deleted_with_its_texts(operator, dataset):
    assert "Deleted the dataset seed" in operator.submit(url(dataset, "delete")).text
    assert not Text.objects.exists()


def test_a_dataset_in_use_stays(operator, campaign):
    assert "so it must stay" in operator.submit(url(campaign.dataset, "delete")).text
    assert dataset_named("seed")


@pytest.mark.parametrize("page", ["delete", "export", "languages"])
def test_an_import_under_way_is_left_alone(operator, page):
    hidden = Dataset.objects.create(slug="hidden", name="hidden")
    assert operator.post(url(hidden, page)).status_code == 404


def test_texts_are_found_and_shown_escaped_in_their_language(operator, dataset):
    (text,) = operator.listed(Text, q="one")
    for address in (url(Text), url(text), url(Segment.objects.get(key="1"))):
        assert 'lang="en-Latn" dir="ltr">&lt;b&gt;One&lt;/b&gt;<' in operator.get(address).text
