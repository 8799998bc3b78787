from tests.calls import COORDINATOR, TRANSLATOR

CALLS = [
    (COORDINATOR, "GET", "reports/status/", {"project": ""}),
    (COORDINATOR, "GET", "reports/edits/{project}/", None),
    (TRANSLATOR, "GET", "reports/work/", {"month": ""}),
]
