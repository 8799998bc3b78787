"""Make each call in the tests' table as an owner, and roll it back.

One that starts a job is timed until it has answered.
"""

from functools import partial
from pathlib import Path
from types import SimpleNamespace

from benchmarks.survey.findings import of_response
from benchmarks.survey.inputs import SOURCE, TARGET
from benchmarks.timing import requested
from tests.platform.test_api_endpoints import CALLS, call

SMALL = "Timed on a project of three segments, since its example fits no other"


def survey(client, arguments, small):
    """`small` are the arguments that lead to the tests' own project."""
    yield _finding("GET /api/v1/orgs/", partial(client.get, "/api/v1/orgs/"))
    fitting = _fitting_data()
    for _, method, path, data in CALLS:
        name = f"{method} {path or '/api/v1/orgs/{org}/'}"
        own = {**data, **fitting[name]} if name in fitting else data
        send = partial(call, client, method, path)
        found = _finding(name, partial(send, own, SimpleNamespace(arguments=arguments)))
        if not found.timing:
            found = _finding(name, partial(send, data, SimpleNamespace(arguments=small)))
            found = found._replace(remark=found.remark or SMALL)
        yield found


def _finding(name, send):
    return of_response("Endpoints", f"`{name}`", *requested(send))


def _fitting_data():
    """In place of the tests' data, where that would pass the campaign by."""
    search = {"target": TARGET, "q": Path(SOURCE).read_text("utf-8").partition("\n")[0]}
    return {
        "GET memory/": search,
        "GET concordance/": search | {"q": "the"},
        "GET glossary/": {"source_language": SOURCE, "q": "the"},
        "GET glossary/export/": {"source_language": SOURCE},
        "POST datasets/": {"files": Path(SOURCE).read_bytes()},
        "POST datasets/{dataset}/languages/": {"files": Path(TARGET).read_bytes()},
        "POST datasets/{dataset}/metadata/": {"files": Path("titles.tsv").read_bytes()},
        "POST projects/{project}/segments/{position}/reassign/": {"member": "newcomer"},
    }
