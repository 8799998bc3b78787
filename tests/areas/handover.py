from multitext.handover.models import Credit
from multitext.organizations.actions.members import qualify
from multitext.organizations.permissions import OPERATOR
from tests.calls import COORDINATOR, TRANSLATOR
from tests.campaign import TARGET

SHEET = b"assignment,nqo_Nkoo__text,mark\n1,,\n"

CALLS = [
    (COORDINATOR, "POST", "projects/{project}/exports/", {"format": "csv", "with_sources": True}),
    (TRANSLATOR, "POST", "spreadsheet/", {"format": "csv"}),
    (TRANSLATOR, "POST", "spreadsheet/return/", {"files": SHEET}),
]


def fill(tenant):
    revision = tenant.campaign.project.revisions.first()
    Credit.objects.create(revision=revision, name=f"{tenant.slug}-author")
    for member in (tenant.owner, tenant.coordinator):  # so that there is work for their sheets
        qualify(OPERATOR, member, TARGET)
    return {}
