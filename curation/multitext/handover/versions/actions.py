from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext_noop

from multitext.datasets.models import Version
from multitext.datasets.signals import texts_will_change
from multitext.datasets.storing import Progress
from multitext.datasets.versions.comparison import Comparison
from multitext.datasets.versions.staging import staged
from multitext.handover.versions import work
from multitext.jobs.actions import enqueue
from multitext.organizations import audit
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role


def import_version(
    by: Actor,
    comparison: Comparison,
    *,
    keep_work: bool = False,
    provenance: Mapping[str, object] | None = None,
    progress: Progress | None = None,
) -> Version:
    """Replace a dataset's texts with the compared ones: all of them, or none.

    Work on a segment whose source has changed goes back to review, unless `keep_work` is chosen.
    """
    require_role(by, Role.COORDINATOR)
    with staged(comparison, keeps_work=keep_work, provenance=provenance or {}) as stage:
        stage.fill(progress)
        version = stage.version
        texts_will_change.send(Version, dataset=version.dataset)
        with transaction.atomic():
            version.event = audit.record(
                by,
                "dataset.version",
                gettext_noop("Imported version %(number)s of the dataset %(dataset)s"),
                dataset=version.dataset.slug,
                number=version.number,
                keeps_work=keep_work,
            )
            stage.show()
            work.move(version)
            # Stored with the switch, so that no crash leaves work on a source that has gone.
            name = f"Follow version {version.number} of {version.dataset.slug}"
            enqueue(name, f"{work.__name__}.follow_if_interrupted", version=version.pk)
    work.follow(version)
    return version
