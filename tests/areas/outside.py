from multitext.outside.models import Account, Endpoint, Grant, StoredAnswer
from tests.calls import COORDINATOR, OWNER

CALLS = [
    (COORDINATOR, "GET", "endpoints/", None),
    (COORDINATOR, "GET", "endpoints/{endpoint}/", None),
    (OWNER, "PUT", "endpoints/{endpoint}/", {"is_on": True}),
]


def fill(tenant):
    name = f"{tenant.slug}-llm"
    endpoint = Endpoint.objects.create(name=name, url=f"https://{name}.invalid/v1", model=name)
    Grant.objects.create(endpoint=endpoint, budget=0)
    Account.objects.create(name=name)
    StoredAnswer.objects.create(checksum="0" * 64, outcome="translated", text=name)
    return {"endpoint": name}
