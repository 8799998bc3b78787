"""What `multitext doctor` checks here."""

from collections.abc import Iterator

from django.db.models import Max, Sum

from multitext.reports.ledger import COUNTS
from multitext.reports.models import Tally
from multitext.workflows.models import Revision


def counts_equal_revisions() -> Iterator[str]:
    """The reports' daily counts equal the revisions."""
    sums = {f"total_{name}": Sum(name) for name in COUNTS}
    zones = Tally.objects.values_list("organization", "time_zone")
    for organization, _, last, *kept in zones.annotate(last=Max("up_to"), **sums):
        found = Revision.objects.filter(organization=organization, pk__lte=last).aggregate(**COUNTS)
        for name, count in zip(COUNTS, kept, strict=True):
            if found[name] != count:
                yield f"Organization {organization} has {found[name]:,} {name}, not {count:,}."
