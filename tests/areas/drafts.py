from django.utils import timezone

from multitext.drafts.models import Drafting, Retraining
from multitext.workflows.models import Draft, PostEdit, Revision
from tests.calls import COORDINATOR

PROJECT = "projects/{project}/"
CALLS = [
    (COORDINATOR, "GET", PROJECT + "drafts/", None),
    (COORDINATOR, "PATCH", PROJECT + "drafts/", {"model": "nko-model", "is_on": True, "ahead": 50}),
    (COORDINATOR, "GET", PROJECT + "post-edits/", None),
    (COORDINATOR, "GET", PROJECT + "retrainings/", None),
    (COORDINATOR, "POST", PROJECT + "retrainings/", None),
]


def fill(tenant):
    project, model = tenant.campaign.project, f"{tenant.slug}-model"
    revision = Revision.objects.filter(project=project).earliest("pk")
    draft = Draft.objects.create(
        project=project,
        segment=revision.segment,
        model=model,
        language="eng_Latn",
        source=tenant.slug,
        text=revision.text,
        was_offered=True,
    )
    PostEdit.objects.create(revision=revision, draft=draft, distance=0, change=0)
    Drafting.objects.create(project=project)
    Retraining.objects.create(
        project=project, number=1, finished=0, old_model=model, created_at=timezone.now()
    )
    return {}
