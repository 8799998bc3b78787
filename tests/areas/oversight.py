from multitext.organizations.audit import record
from multitext.oversight.actions.scans import start_scan
from multitext.workflows.models import Suggestion
from tests.calls import COORDINATOR, TRANSLATOR

SHARED_ARGUMENTS = ["position"]

SEGMENT, SCANS = "projects/{project}/segments/{position}/", "projects/{project}/scans/"
FILTERS = {"q": "e", "language": "", "state": "", "round": "", "member": "", "event": ""}
REPLACE = {"find": "-", "replacement": " ", "whole_word": False, "match_case": False}
UNDO = {"member": None, "event": 1, "since": "2020-01-31", "even_if_changed": False}

CALLS = [
    (TRANSLATOR, "GET", "flags/", None),
    (COORDINATOR, "POST", "flags/{flag}/settle/", {"answer": "Yes."}),
    (COORDINATOR, "GET", "projects/{project}/comments/", None),
    (
        COORDINATOR,
        "GET",
        "projects/{project}/assignments/",
        {"state": "", "round": 0, "holder": ""},
    ),
    (COORDINATOR, "POST", "projects/{project}/assignments/{assignment}/withdraw/", None),
    (COORDINATOR, "GET", "projects/{project}/revisions/", {"segment": "", "author": ""}),
    (COORDINATOR, "GET", "projects/{project}/suggestions/", {"segment": "", "author": ""}),
    (COORDINATOR, "POST", "projects/{project}/suggestions/{suggestion}/accept/", {}),
    (COORDINATOR, "POST", "projects/{project}/suggestions/{suggestion}/dismiss/", None),
    (COORDINATOR, "GET", "projects/{project}/segments/", FILTERS),
    (COORDINATOR, "GET", SEGMENT, None),
    (COORDINATOR, "GET", SEGMENT + "history/", None),
    (COORDINATOR, "POST", SEGMENT + "edit/", {"text": "Another."}),
    (COORDINATOR, "POST", SEGMENT + "reopen/", {"round": 0}),
    (COORDINATOR, "POST", SEGMENT + "reassign/", {"member": "nko-reviewer"}),
    (COORDINATOR, "POST", SEGMENT + "close/", {}),
    (COORDINATOR, "POST", SCANS + "replace/", REPLACE),
    (COORDINATOR, "POST", SCANS + "check/", None),
    (COORDINATOR, "POST", SCANS + "fix/", {"checks": ["spacing"]}),
    (COORDINATOR, "POST", SCANS + "undo/", UNDO),
    (COORDINATOR, "GET", SCANS + "{scan}/", None),
    (COORDINATOR, "GET", SCANS + "{scan}/proposals/", {"status": ""}),
    (COORDINATOR, "GET", SCANS + "{scan}/faults/", {"check": ""}),
    (COORDINATOR, "POST", SCANS + "{scan}/apply/", {"exclude": []}),
    (COORDINATOR, "GET", "audit/", {"member": "", "action": "", "project": ""}),
]


def fill(tenant):
    record(tenant.owner, "test.fill", "Filled %(slug)s", slug=tenant.slug)
    project = tenant.campaign.project
    tenant.campaign.join(f"{tenant.slug}-reviewer", level=1, translates=False)
    start_scan(tenant.owner, project, "check")
    scan = start_scan(tenant.owner, project, "replace", **REPLACE)
    suggestion = Suggestion.objects.filter(assignment__project=project).earliest("pk")
    return {"position": 1, "scan": scan.pk, "suggestion": suggestion.pk}
