from multitext.organizations.audit import record
from tests.calls import COORDINATOR, TRANSLATOR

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
]


def fill(tenant):
    record(tenant.owner, "test.fill", "Filled %(slug)s", slug=tenant.slug)
    return {}
