from django.db.models import QuerySet

from multitext.handover.histories import MOVE
from multitext.organizations.models import Event
from multitext.workflows.models import Project

IMPORT = "work.import"


def imports_into(project: Project) -> QuerySet[Event]:
    """The log's entries for the files that brought work, newest first."""
    found = Event.objects.filter(action__in=[IMPORT, MOVE], details__project=project.slug)
    return found.select_related("actor__user").order_by("-pk")
