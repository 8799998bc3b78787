"""For each purpose of an upload: its preview, which stores nothing, and its import."""

from typing import Any, TypedDict, Unpack

from multitext.datasets import actions, storing
from multitext.datasets.files import Files
from multitext.datasets.metadata import attach_metadata, table_of_facts
from multitext.datasets.models import Dataset, Upload
from multitext.datasets.survey import Survey
from multitext.datasets.versions.comparison import compare
from multitext.errors import RefusalError
from multitext.glossary.actions.dictionaries import import_dictionary
from multitext.glossary.actions.terms import import_terms
from multitext.handover.versions.actions import import_version
from multitext.handover.versions.preview import changes_in
from multitext.jobs.resuming import noted
from multitext.languages.wording import worded
from multitext.organizations.permissions import Actor

Purpose = Upload.Purpose
FOR_A_DATASET = (Purpose.LANGUAGES, Purpose.METADATA, Purpose.VERSION)


class Choices(TypedDict, total=False):
    """What is decided after the preview. Each purpose reads its own."""

    slug: str
    name: str
    is_evaluation: bool
    for_project: bool
    keep_work: bool
    source_language: str
    target_language: str
    is_agreed: bool
    author: str
    replace_work: bool


def preview(
    purpose: str, dataset: Dataset | None, files: Files, progress: storing.Progress | None = None
) -> dict[str, Any]:
    """Read the files to their end, and meet every refusal that depends on them alone."""
    table = table_of_facts(files.facts()) if purpose == Purpose.METADATA else files.table()
    survey = Survey(table, progress)
    if purpose not in FOR_A_DATASET:
        storing.check_languages([], table.columns)
        return survey.summary()
    dataset = _present(dataset)
    if purpose == Purpose.VERSION:
        with compare(dataset, survey.table) as comparison:
            return {**survey.summary(), "changes": changes_in(comparison)}
    if purpose == Purpose.LANGUAGES:
        actions.check_addition(dataset, table)
    for _ in storing.aligned(dataset, survey.table):
        pass
    return survey.summary()


def store(
    by: Actor, upload: Upload, files: Files, progress: storing.Progress, **choices: Unpack[Choices]
) -> Dataset | None:
    """Return the dataset that has the files now, unless the glossary has."""
    provenance, name = files.provenance, choices.get("name", "")
    if upload.purpose == Purpose.DATASET:
        return actions.import_dataset(
            by,
            choices["slug"],
            files.table(),
            name=name,
            is_evaluation=choices.get("is_evaluation", False),
            provenance=provenance,
            progress=progress,
        )
    if upload.purpose == Purpose.GLOSSARY:
        pair = choices.get("source_language", ""), choices.get("target_language", "")
        if choices.get("is_agreed"):
            import_terms(by, files.table(), pair)
        else:
            import_dictionary(by, files.table(), pair, name=name, progress=progress)
        return None
    dataset = _present(upload.dataset)
    if noted(Dataset.objects.filter(pk=dataset.pk)):
        return dataset
    if upload.purpose == Purpose.LANGUAGES:
        actions.add_languages(by, dataset, files.table(), provenance=provenance, progress=progress)
    elif upload.purpose == Purpose.METADATA:
        attach_metadata(by, dataset, files.facts())
    elif upload.preview["changes"]["version"] != dataset.version + 1:
        raise RefusalError(
            worded(
                "{dataset} has changed since the preview. Read the files again.",
                dataset=dataset.slug,
            )
        )
    else:
        with compare(dataset, files.table()) as comparison:
            keep_work = choices.get("keep_work", False)
            import_version(
                by, comparison, keep_work=keep_work, provenance=provenance, progress=progress
            )
    return dataset


def _present(dataset: Dataset | None) -> Dataset:
    if dataset is None or not dataset.is_visible:
        raise RefusalError(worded("The dataset that these files are for has been deleted."))
    return dataset
