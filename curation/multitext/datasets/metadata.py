"""Facts about segments, such as the document that each comes from."""

from collections.abc import Mapping, Sequence

from django.db import connection, transaction
from django.utils.translation import gettext_noop

from multitext.datasets import storing
from multitext.datasets.models import Dataset, Segment
from multitext.errors import RefusalError
from multitext.formats.marks import SYNTHETIC
from multitext.formats.metadata import as_table
from multitext.formats.table import Table
from multitext.languages.wording import worded
from multitext.organizations import audit
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role

Facts = Sequence[Mapping[str, str]]


def table_of_facts(facts: Facts) -> Table:
    return as_table(list(dict.fromkeys(name for values in facts for name in values)), facts)


def attach_metadata(by: Actor, dataset: Dataset, facts: Facts) -> None:
    """Replace segments' metadata, by id or else row for row, once all of it is known to fit."""
    require_role(by, Role.COORDINATOR)
    statement = f"UPDATE {Segment._meta.db_table} SET metadata = %s WHERE id = %s"  # noqa: S608
    table = table_of_facts(facts)
    if SYNTHETIC in dataset.metadata_names and SYNTHETIC not in table.metadata:
        raise RefusalError(
            worded(
                "This would take the mark off the synthetic segments of {dataset}. Keep the "
                "column {column} of its export.",
                dataset=dataset.slug,
                column=repr(SYNTHETIC),
            )
        )
    pages = [
        [(storing.as_json(row.metadata), pk) for pk, row in zip(ids, rows, strict=True)]
        for ids, rows in storing.aligned(dataset, table)
    ]
    for page in pages:
        # `bulk_update` builds an expression for each row, which takes many times as long.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(statement, page)
    others = dataset.metadata_names if len(facts) < dataset.segment_count else []
    save_changes(dataset, {"metadata_names": list(dict.fromkeys([*others, *table.metadata]))})
    message = gettext_noop("Attached metadata to the dataset %(dataset)s")
    audit.record(by, "dataset.metadata", message, dataset=dataset.slug)


def document_of(metadata: Mapping[str, str]) -> tuple[str, str]:
    """A segment's document as a title and a link that is safe to follow. Either may be empty."""
    values = {name.lower(): value for name, value in metadata.items()}
    title, link = values.get("title") or values.get("document", ""), values.get("url", "")
    return title, link if link.lower().startswith(("https://", "http://")) else ""
