from django.core.files.uploadedfile import SimpleUploadedFile

from multitext.datasets.actions import import_dataset
from multitext.datasets.versions.comparison import compare
from multitext.handover.uploads.actions import create_upload
from multitext.handover.versions.actions import import_version
from multitext.jobs.running import start
from tests.calls import COORDINATOR, TRANSLATOR
from tests.campaign import table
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
    (COORDINATOR, "PATCH", "datasets/{dataset}/", {"name": "Seed", "is_evaluation": True}),
    (COORDINATOR, "DELETE", "datasets/{dataset}/", None),
    (COORDINATOR, "POST", "datasets/{dataset}/languages/", UPLOAD),
    (COORDINATOR, "GET", "datasets/{dataset}/segments/", {"page_size": 50}),
    (COORDINATOR, "GET", "datasets/{dataset}/export/", {"format": "csv"}),
    (COORDINATOR, "POST", "datasets/{dataset}/export/", {"format": "csv"}),
    (COORDINATOR, "POST", "datasets/{dataset}/relabel/", {"old": "eng_Latn", "new": "sco_Latn"}),
    (COORDINATOR, "GET", "datasets/{dataset}/versions/", None),
    (COORDINATOR, "GET", "datasets/{dataset}/changes/", {"version": 2, "change": "added"}),
    (COORDINATOR, "GET", "uploads/", None),
    (COORDINATOR, "POST", "uploads/", {**UPLOAD, "purpose": "languages", "dataset": "nko-seed"}),
    (COORDINATOR, "GET", "uploads/{upload}/", None),
    (COORDINATOR, "PUT", "uploads/{upload}/", {"languages": "fra_Latn", "encoding": "cp1252"}),
    (COORDINATOR, "DELETE", "uploads/{upload}/", None),
    (COORDINATOR, "POST", "uploads/{upload}/store/", {"slug": "stored", "name": "Stored"}),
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
    file = SimpleUploadedFile(f"{tenant.slug}.eng_Latn", tenant.slug.encode())
    upload = create_upload(tenant.coordinator, "dataset", [file])
    dataset = import_dataset(tenant.owner, f"{tenant.slug}-versions", table(fra_Latn=["Un."]))
    with compare(dataset, table(fra_Latn=[tenant.slug])) as comparison:
        import_version(tenant.owner, comparison)
    return {"job": job.pk, "upload": upload.pk}
