from multitext.datasets.actions import import_dataset
from multitext.preparation.actions import carry_out
from multitext.preparation.registry import TOOLS
from tests.calls import COORDINATOR
from tests.campaign import table

SHARED_ARGUMENTS = {"tool", "rule_table"}

NOTES = {"status": "dropped", "reason": "duplicate"}
CALLS = [
    (COORDINATOR, "GET", "datasets/{dataset}/tools/", None),
    (COORDINATOR, "GET", "datasets/{dataset}/tool-runs/", None),
    (COORDINATOR, "POST", "datasets/{dataset}/tool-runs/", {"tool": "clean", "options": {}}),
    (COORDINATOR, "GET", "tool-runs/{tool_run}/", None),
    (COORDINATOR, "GET", "tool-runs/{tool_run}/notes/", NOTES),
    (COORDINATOR, "GET", "tool-runs/{tool_run}/notes/export/", {**NOTES, "format": "csv"}),
    (COORDINATOR, "GET", "rule-tables/{rule_table}/", None),
]


def fill(tenant):
    raw = import_dataset(tenant.owner, f"{tenant.slug}-raw", table(fra_Latn=[tenant.slug] * 2))
    options = TOOLS["clean"].form.read(raw, {"steps": ["duplicate"]})
    result = carry_out(lambda *told: None, tenant.coordinator, "clean", raw.slug, options)
    return {"tool_run": result["run"], "tool": "clean", "rule_table": "nko-latin"}
