from multitext.spotchecks.actions import store_ranking
from multitext.spotchecks.models import Misfit
from tests.calls import COORDINATOR

CALLS = [
    (COORDINATOR, "GET", "projects/{project}/ranking/", None),
    (COORDINATOR, "POST", "projects/{project}/ranking/", {"model": "", "source": "eng_Latn"}),
    (COORDINATOR, "GET", "projects/{project}/spot-checks/", {"checked": "false"}),
    (COORDINATOR, "PATCH", "projects/{project}/spot-checks/{misfit}/", {"is_checked": True}),
]


def fill(tenant):
    project, text = tenant.campaign.project, f"{tenant.slug}-misfit"
    misfit = Misfit(segment=project.dataset.segments.first(), score=1, source=text, text=text)
    store_ranking(tenant.owner, project, [misfit], source="eng_Latn", segments=1)
    return {"misfit": misfit.pk}
