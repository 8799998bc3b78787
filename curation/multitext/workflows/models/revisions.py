"""What members and coordinators have written."""

from typing import Any, ClassVar, NoReturn

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Segment
from multitext.organizations.models import Event, Member
from multitext.organizations.tenancy import TenantManager, TenantModel
from multitext.workflows.models.assignments import Assignment
from multitext.workflows.models.projects import Project

COUNTS_AS_WORK = Q(origin="work", is_amendment=False)


def _refuse_rewrite(*args: object, **kwargs: object) -> NoReturn:
    raise TypeError("Revisions are append-only: reports, exports and pay derive from them.")


class RevisionQuerySet(models.QuerySet["Revision"]):
    update = delete = _refuse_rewrite


RevisionManager = TenantManager.from_queryset(RevisionQuerySet)


class Revision(TenantModel):
    """A segment's text and state after a submission, or after a change from outside.

    A later revision of the same assignment amends it.
    """

    class Origin(models.TextChoices):
        WORK = "work", _("submitted")
        IMPORT = "import", _("done elsewhere")
        EXISTING = "existing", _("existing translation")
        EDIT = "edit", _("edited by a coordinator")
        REOPEN = "reopen", _("reopened")
        REASSIGN = "reassign", _("reassigned")
        CLOSE = "close", _("closed")
        UNDO = "undo", _("undone")
        SOURCE = "source", _("source changed")

    ROUNDS = (Origin.WORK, Origin.IMPORT, Origin.EXISTING)
    """The origins whose text is a round's version. The others add no step to the history."""

    assignment = models.ForeignKey(Assignment, on_delete=models.PROTECT, related_name="revisions")
    project = models.ForeignKey(Project, on_delete=models.PROTECT, related_name="revisions")
    segment = models.ForeignKey(Segment, on_delete=models.PROTECT, related_name="+", db_index=False)
    round = models.PositiveSmallIntegerField()
    origin = models.CharField(max_length=16, choices=Origin, default=Origin.WORK)
    event = models.ForeignKey(
        Event,
        on_delete=models.PROTECT,
        null=True,
        blank=True,
        related_name="revisions",
        db_index=False,
        help_text="The upload or the coordinator's action that brought it.",
    )
    author = models.ForeignKey(
        Member, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    text = models.TextField(blank=True)
    history = models.TextField(blank=True, help_text="The segment's history from here on.")
    is_final = models.BooleanField(default=False, help_text="It left the segment finished.")
    is_amendment = models.BooleanField(default=False, help_text="Not counted as more work.")
    error_types = models.JSONField(default=list, blank=True, help_text="What the change mended.")
    seconds = models.FloatField(
        null=True, blank=True, help_text="How long its author's device showed the segment."
    )
    created_at = models.DateTimeField()

    objects: ClassVar[Any] = RevisionManager()

    class Meta:
        indexes = [
            models.Index(fields=["segment", "project"], name="revisions_by_segment"),
            models.Index(
                fields=["event"], condition=Q(event__isnull=False), name="revisions_by_event"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["assignment"], condition=Q(is_amendment=False), name="work_counts_once"
            )
        ]

    def __str__(self) -> str:
        return self.text[:80]

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            _refuse_rewrite()
        super().save(**kwargs)

    delete = _refuse_rewrite


class Suggestion(TenantModel):
    """A text that came too late for its round. Typed text is never thrown away."""

    assignment = models.ForeignKey(Assignment, on_delete=models.PROTECT, related_name="suggestions")
    author = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField()
    settled_at = models.DateTimeField(null=True, blank=True)
    is_accepted = models.BooleanField(default=False, help_text="It became the segment's text.")

    def __str__(self) -> str:
        return self.text[:80]


class Comment(TenantModel):
    """A remark on a segment. With a flag, it waits for a coordinator or a senior reviewer."""

    class Flag(models.TextChoices):
        BAD_SOURCE = "bad_source", _("Bad source")
        QUESTION = "question", _("Question for a senior reviewer")

    project = models.ForeignKey(Project, on_delete=models.PROTECT, related_name="comments")
    segment = models.ForeignKey(Segment, on_delete=models.PROTECT, related_name="+")
    author = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    flag = models.CharField(max_length=16, choices=Flag, blank=True)
    created_at = models.DateTimeField()
    settled_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.text[:80] or self.get_flag_display()
