from multitext.datasets.models import Dataset
from tests.calls import COORDINATOR
from tests.campaign import TARGET

CALLS = [
    (COORDINATOR, "POST", "interface/", {"slug": "pages", "target": TARGET}),
    (COORDINATOR, "GET", "projects/{project}/interface/", None),
    (COORDINATOR, "GET", "projects/{project}/interface/po/", None),
]


def fill(tenant):
    """Loading the real strings for each tenant would slow every sweep."""
    made = {"interface": "multitext", "target": TARGET, "plural_forms": "nplurals=1; plural=0;"}
    Dataset.objects.filter(pk=tenant.campaign.dataset.pk).update(provenance=made)
    return {}
