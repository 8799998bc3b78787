"""Sentence pairs that members bring. Each becomes a new segment of the project's dataset."""

from collections.abc import Collection
from secrets import token_hex

from django.db.models import QuerySet

from multitext.datasets.models import CONTRIBUTED, MAX_SEGMENTS, Column, Dataset, Segment, Text
from multitext.datasets.queries import visible_columns
from multitext.text.typed import clean_typed
from multitext.workflows.models import Assignment, Project, Revision
from multitext.workflows.sync.messages import Action, Outcome, fault_in
from multitext.workflows.sync.visit import Visit


def may_contribute(visit: Visit, project: Project) -> bool:
    is_open = project.rules.takes_pairs and project.accepts_pairs and not project.is_archived
    return is_open and 0 in visit.roster.staffing(project).rounds_of(visit.member.pk)


def pair_columns(projects: Collection[Project]) -> QuerySet[Column]:
    """A member's sentence has no place in an evaluation set, or among a machine's."""
    dataset_ids = [project.dataset_id for project in projects]
    return visible_columns().filter(
        dataset__in=dataset_ids, dataset__is_evaluation=False, origin=Column.Origin.IMPORTED
    )


def open_pair(visit: Visit, project: Project, action: Action) -> Assignment | Outcome:
    """Store the pair's source, and lease its translation to the member. Or else say why not."""
    source, text = clean_typed(action.source), clean_typed(action.text)
    if fault := fault_in(source) or fault_in(text):
        return fault
    if not may_contribute(visit, project):
        return Outcome.NO_PAIRS
    column = pair_columns([project]).filter(language=action.language).first()
    if column is None or column.language == project.target:
        return Outcome.WRONG_LANGUAGE
    dataset = Dataset.objects.select_for_update(no_key=True).get(pk=project.dataset_id)
    if dataset.segment_count >= MAX_SEGMENTS:
        return Outcome.NO_PAIRS
    # Through the assignment, so that SQLite walks the member's revisions and not the project's.
    own = Revision.objects.filter(author=visit.member, assignment__project=project)
    alike = own.filter(round=0, text=text)
    if Text.objects.filter(segment__in=alike.values("segment"), content=source).exists():
        return Outcome.DUPLICATE
    segment = _append(dataset, column, source, project)
    return Assignment.objects.create(
        project=project,
        segment=segment,
        position=segment.position,
        round=0,
        history="",
        text="",
        holder=visit.member,
        expires_at=visit.now + project.lease,
        is_final=False,
    )


def _append(dataset: Dataset, column: Column, source: str, project: Project) -> Segment:
    dataset.segment_count += 1
    dataset.save(update_fields=["segment_count"])
    # No plain number, which a later version of the dataset's files could use for another sentence.
    key = f"{CONTRIBUTED}{dataset.segment_count}-{token_hex(2)}"
    segment = Segment.objects.create(
        dataset=dataset, position=dataset.segment_count, key=key, only_for=project.pk
    )
    Text.objects.create(segment=segment, column=column, content=source)
    return segment
