"""What members have left for a coordinator: flags, and the texts that came too late."""

from django.db.models import Exists, OuterRef, QuerySet

from multitext.errors import NotFoundError
from multitext.workflows.models import Comment, Project, Suggestion


def open_flags(project: Project) -> QuerySet[Comment]:
    return project.comments.exclude(flag="").filter(settled_at=None)


def suggestions_in(project: Project) -> QuerySet[Suggestion]:
    # Spelt so that the few suggestions lead the query, and not the project's many assignments.
    own = project.assignments.filter(pk=OuterRef("assignment"))
    found = Suggestion.objects.filter(Exists(own)).order_by("pk")
    return found.select_related("assignment__segment", "author__user")


def open_suggestions(project: Project) -> QuerySet[Suggestion]:
    return suggestions_in(project).filter(settled_at=None)


def suggestion_numbered(project: Project, number: int) -> Suggestion:
    if suggestion := suggestions_in(project).filter(pk=number).first():
        return suggestion
    raise NotFoundError(f"{project.slug} has no suggestion {number}.")
