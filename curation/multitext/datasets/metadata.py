"""Facts about segments, such as the document that each comes from."""

from collections.abc import Sequence
from itertools import groupby

from django.db import transaction

from multitext.datasets.models import Dataset
from multitext.datasets.queries import MAX_PAGE, segments_between
from multitext.errors import RefusalError
from multitext.formats.metadata import Metadata
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role


def attach_metadata(by: Actor, dataset: Dataset, rows: Sequence[Metadata]) -> None:
    """Replace every segment's metadata, in transactions small enough to stop no translator."""
    require_role(by, Role.COORDINATOR)
    if len(rows) != dataset.segment_count:
        raise RefusalError(
            f"The metadata has {len(rows)} lines below its header, but the dataset {dataset.slug} "
            f"has {dataset.segment_count} segments. They must be equally long."
        )
    for page in range(0, len(rows), MAX_PAGE):
        with transaction.atomic():
            start = page
            for values, alike in groupby(rows[page : page + MAX_PAGE]):
                stop = start + len(list(alike))
                segments_between(dataset, start, stop).update(metadata=values)
                start = stop


def document_of(metadata: Metadata) -> tuple[str, str]:
    """A segment's document as a title and a link that is safe to follow. Either may be empty."""
    values = {name.lower(): value for name, value in metadata.items()}
    title, link = values.get("title") or values.get("document", ""), values.get("url", "")
    return title, link if link.lower().startswith(("https://", "http://")) else ""
