"""What `multitext doctor` checks here."""

from collections.abc import Iterator

from django.db.models import Max, Sum

from multitext.reports.ledger import COUNTS
from multitext.reports.models import Tally
from multitext.workflows.models import Revision


def counts_equal_revisions() -> Iterator[str]:
    """The reports' daily counts equal the revisions."""
    sums = {f"total_{name}": Sum(name) for name in COUNTS}
    for kept in Tally.objects.values("organization", "time_zone").annotate(
        last=Max("up_to"), **sums
    ):
        revisions = Revision.objects.filter(organization=kept["organization"], pk__lte=kept["last"])
        for name, found in revisions.aggregate(**COUNTS).items():
            if found != kept[f"total_{name}"]:
                yield f"Organization {kept['organization']} has {found:,} {name}, not as counted."
