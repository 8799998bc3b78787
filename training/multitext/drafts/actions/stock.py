"""Keep drafts in stock, and hand them to devices."""

from collections.abc import Collection, Sequence

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation

from multitext.drafts import queries
from multitext.drafts.backlog import Wanted, backlog_of
from multitext.drafts.models import MAKE, Drafting
from multitext.jobs.actions import enqueue
from multitext.jobs.models import JobState
from multitext.jobs.queries import LATELY
from multitext.jobs.running import wake_a_worker
from multitext.jobs.titles import Title
from multitext.text.typed import clean_typed
from multitext.workflows.models import Draft, Project
from multitext.workflows.sync.messages import fault_in


def order_drafts(drafting: Drafting) -> None:
    """A failure is told in the language that is active now."""
    slug = drafting.project.slug
    drafting.job = enqueue(Title("Make drafts for {slug}", slug=slug), MAKE, slug=slug)
    drafting.save(update_fields=["job"])
    wake_a_worker(drafting.job.lane)


def order_more_drafts(drafting: Drafting) -> None:
    """Nobody asks for these, so they keep the language in which the settings were last saved."""
    with translation.override(drafting.job.language if drafting.job else settings.LANGUAGE_CODE):
        order_drafts(drafting)


def restock() -> None:
    """Only once half the stock is gone, so that no model is loaded for each few leases."""
    for drafting in queries.offering().filter(project__state=Project.State.ACTIVE):
        model = drafting.model
        if model and _is_free(drafting) and backlog_of(drafting, model, drafting.ahead // 2):
            order_more_drafts(drafting)


@transaction.atomic
def store_drafts(drafting: Drafting, wanted: Sequence[Wanted], texts: Sequence[str]) -> None:
    earlier = drafting.project.drafts.filter(segment__in=[each.segment_id for each in wanted])
    earlier.update(is_current=False)
    earlier.filter(was_offered=False).delete()
    Draft.objects.bulk_create(
        Draft(
            project=drafting.project,
            segment_id=segment_id,
            model=str(drafting.model),
            language=drafting.language,
            source=source,
            text=_usable(text),
        )
        for (segment_id, source), text in zip(wanted, texts, strict=True)
    )


def offer_drafts(project: Project, segment_ids: Collection[int]) -> dict[int, Draft]:
    """By segment id. From here on each is kept, since a translation may start from it."""
    drafting = project.has_had_drafts and queries.offering().filter(project=project).first()
    if not drafting:
        return {}
    drafts = queries.valid_drafts(drafting).filter(segment__in=segment_ids).exclude(text="")
    # Asking first spares SQLite's write lock whenever help is only refreshed.
    if (unoffered := drafts.filter(was_offered=False)).exists():
        unoffered.update(was_offered=True)
    return {each.segment_id: each for each in drafts.filter(was_offered=True)}


def _is_free(drafting: Drafting) -> bool:
    """A failure is not repeated without a pause."""
    job = drafting.job
    if job is None or job.finished_at is None:
        return job is None
    return job.state == JobState.DONE or job.finished_at < timezone.now() - LATELY


def _usable(output: str) -> str:
    """As it would be stored if a member submitted it, or nothing if it would be refused."""
    text = clean_typed(output.replace("\0", ""))
    return "" if fault_in(text) else text
