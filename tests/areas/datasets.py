from multitext.jobs.running import start
from tests.calls import COORDINATOR, TRANSLATOR
from tests.glossary import PAIR

UPLOAD = {"files": b"Un.\nDeux.\nTrois.\n", "languages": "fra_Latn"}
DICTIONARY = {"files": (b"eau\n", b"water\n"), "languages": "fra_Latn,eng_Latn"}
TERM = {"source": "eau", "target": "ߖߌ", "note": "", "discouraged": []}

CALLS = [
    (COORDINATOR, "POST", "datasets/{dataset}/metadata/", {"files": b"url\na\nb\nc\n"}),
    (COORDINATOR, "GET", "jobs/", {"state": ""}),
    (TRANSLATOR, "GET", "jobs/{job}/", None),
    (TRANSLATOR, "GET", "jobs/{job}/file/", None),
    (COORDINATOR, "GET", "datasets/", None),
    (COORDINATOR, "POST", "datasets/", {**UPLOAD, "slug": "new", "encoding": "utf-8"}),
    (COORDINATOR, "GET", "datasets/{dataset}/", None),
    (COORDINATOR, "PATCH", "datasets/{dataset}/", {"name": "Seed"}),
    (COORDINATOR, "DELETE", "datasets/{dataset}/", None),
    (COORDINATOR, "POST", "datasets/{dataset}/languages/", UPLOAD),
    (COORDINATOR, "GET", "datasets/{dataset}/segments/", {"page_size": 50}),
    (COORDINATOR, "GET", "datasets/{dataset}/export/", {"format": "csv"}),
    (TRANSLATOR, "GET", "glossary/", {**PAIR, "status": "", "q": "nko"}),
    (TRANSLATOR, "POST", "glossary/", {**PAIR, **TERM}),
    (TRANSLATOR, "GET", "glossary/{term}/", None),
    (COORDINATOR, "PATCH", "glossary/{term}/", {**PAIR, **TERM, "status": "approved"}),
    (COORDINATOR, "DELETE", "glossary/{term}/", None),
    (COORDINATOR, "GET", "glossary/export/", {**PAIR, "format": "csv"}),
    (COORDINATOR, "GET", "dictionaries/", None),
    (COORDINATOR, "POST", "dictionaries/", {**DICTIONARY, "name": "Words"}),
    (COORDINATOR, "DELETE", "dictionaries/{dictionary}/", None),
]


def fill(tenant):
    arguments = {"text": tenant.slug}
    job = start(
        tenant.translator, tenant.slug, "tests.jobs.write", arguments, role=TRANSLATOR, here=True
    )
    return {"job": job.pk}
