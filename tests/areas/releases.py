from django.core.files.base import ContentFile
from django.utils import timezone

from multitext.releases.actions import choose_credit
from multitext.releases.models import Release
from tests.calls import COORDINATOR, TRANSLATOR

RELEASES = "projects/{project}/releases/"
TERMS = {"licence": "CC-BY-4.0", "source_licence": "own", "answers": {"source": "Ours."}}
ASKED = {"name": "v2", "sources": ["eng_Latn"], "is_draft": False, **TERMS}

CALLS = [
    (COORDINATOR, "GET", RELEASES, None),
    (COORDINATOR, "POST", RELEASES, ASKED),
    (COORDINATOR, "GET", RELEASES + "{release}/", None),
    (COORDINATOR, "GET", RELEASES + "{release}/file/", None),
    (TRANSLATOR, "GET", "credit/", None),
    (TRANSLATOR, "PUT", "credit/", {"name": "A name"}),
]


def fill(tenant):
    choose_credit(tenant.translator, f"{tenant.slug}-credit")
    release = Release.objects.create(
        project=tenant.campaign.project,
        name=f"{tenant.slug}-v1",
        file=ContentFile(tenant.slug.encode(), "zip"),
        created_at=timezone.now(),
        **dict.fromkeys(["segments", "finished", "size"], 1),
        **TERMS,
    )
    return {"release": release.name}
