"""Open the rounds that no submission has opened: the first ones, and any that are missing."""

from django.core.cache import caches
from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from multitext.datasets.models import Text
from multitext.datasets.queries import columns_of, segment_pages
from multitext.organizations.bulk import insert_rows
from multitext.organizations.hints import announce
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.history import NOBODY, Step, encode
from multitext.workflows.models import CURRENT, Assignment, Project, Revision
from multitext.workflows.versions import Versions, versions_of

# What `str.strip` takes away, spelled out: in PostgreSQL, `\s` depends on the locale.
NOT_BLANK = "[^\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"

LOOK_AGAIN = 24 * 3600  # seconds

Positions = dict[int, int]
"""By segment id."""


def open_missing_rounds(project: Project) -> int:
    """Give each segment that has a source text its current assignment. Return how many."""
    dataset, count = project.dataset, Assignment.objects.filter(CURRENT, project=project).count()
    if count == dataset.segment_count:
        return 0
    sources = [c for c in columns_of(dataset) if c.language != project.target]
    # Segments without a source never get a round, and beat must not look for them each time.
    key, state = f"rounds.{project.pk}", (count, dataset.segment_count, [c.pk for c in sources])
    if caches["local"].get(key) == state:
        return 0
    texts = Text.objects.filter(
        segment=OuterRef("pk"), column__in=sources, content__regex=NOT_BLANK
    )
    is_theirs = Q(only_for=None) | Q(only_for=project.pk)
    opened = 0
    # Flat queries: PostgreSQL has no statistics on a new project, and plans nested ones badly.
    for page in segment_pages(dataset):
        positions = dict(page.filter(is_theirs, Exists(texts)).values_list("pk", "position"))
        if missing := _without_round(project, positions):
            opened += _start_from_existing(project, missing) + _open(project, missing)
    if opened:
        announce("work")
    else:
        caches["local"].set(key, state, LOOK_AGAIN)
    return opened


def _without_round(project: Project, positions: Positions) -> Positions:
    current = Assignment.objects.filter(CURRENT, project=project, segment__in=positions)
    begun = set(current.values_list("segment", flat=True))
    return {pk: position for pk, position in positions.items() if pk not in begun}


def _start_from_existing(project: Project, segments: Positions) -> int:
    """In a correction, the dataset's own translation stands for round 0."""
    if not project.rules.corrects:
        return 0
    columns = [c for c in columns_of(project.dataset) if c.language == project.target]
    found = Text.objects.filter(segment__in=segments, column__in=columns, content__regex=NOT_BLANK)
    texts = dict(found.order_by("segment").values_list("segment", "content"))

    def decide(pk: int, past: Versions) -> list[Change]:
        start = Change(Revision.Origin.EXISTING, texts[pk], (Step(NOBODY, wrote=True),))
        return [start] if past == Versions() else []

    return rewrite(project, texts, decide, event=None)


@transaction.atomic
def _open(project: Project, segments: Positions) -> int:
    project.locked()  # one opener at a time
    positions = _without_round(project, segments)
    rows = [
        (project.pk, pk, positions[pk], round, encode(past.history), past.latest)
        for pk, past in versions_of(project, list(positions)).items()
        if not past.is_final and (round := project.rules.next_round(past.history)) is not None
    ]
    columns = ["project_id", "segment_id", "position", "round", "history", "text"]
    insert_rows(Assignment, columns, rows)
    return len(rows)
