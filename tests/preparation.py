"""Datasets for the corpus tools to work on, and what they made of them."""

from hashlib import sha256

from multitext.datasets.actions import import_dataset
from multitext.datasets.queries import dataset_named, table_of
from multitext.organizations.permissions import OPERATOR
from tests.campaign import table

RAW = {
    "eng_Latn": ["The  water is cold.", "Good day.", "Good day.", "Alone <b>here</b>."],
    "bam_Latn": ["Ji ka suma.", "I ni ce.", "I ni ce.", ""],
}


def store(slug, is_evaluation=False, origins=None, **columns):
    rows = table(**columns)
    return import_dataset(OPERATOR, slug, rows, is_evaluation=is_evaluation, origins=origins)


def unlike(count):
    """Lines of which no two are near-duplicates."""
    return [sha256(bytes([n])).hexdigest()[:12] + " and so on" for n in range(count)]


def texts_in(slug):
    return [list(row.texts) for row in table_of(dataset_named(slug)).rows]


def origins_in(slug):
    return {column.language: column.origin for column in dataset_named(slug).columns.all()}


def notes_in(run):
    return list(run.notes.order_by("pk").values_list("source", "key", "status", "reason"))
