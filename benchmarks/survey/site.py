"""Fill an empty home with COPIES of the corpus, or the demo for 0, and survey it into FOLDER.

The organization also has the tests' row of every model, so that each address leads somewhere.
"""

import json
import os
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from benchmarks.seeding import start_django

start_django()

from rest_framework.test import APIClient  # noqa: E402

from benchmarks.survey import commands, filling, pages  # noqa: E402
from benchmarks.survey.timing import requested  # noqa: E402
from tests.platform.test_api_endpoints import CALLS, call  # noqa: E402
from tests.tenant import undone  # noqa: E402
from tests.visitors import tenant_with_unused_rows  # noqa: E402


@undone()
def send(client, method, path, data, arguments):
    return call(client, method, path, data, SimpleNamespace(arguments=arguments))


def endpoints(owner, arguments, small):
    """Each call is rolled back. One that starts a job is timed until it has answered."""
    client = APIClient(headers={"Host": "127.0.0.1"}, raise_request_exception=False)
    client.force_login(owner)
    found = {}
    for _, method, path, data in CALLS:
        name = f"{method} {path}"
        found[name] = requested(partial(send, client, method, path, data, arguments))[1]
        if isinstance(found[name], str):  # its example fits only the tests' own project
            del found[name]
            again = partial(send, client, method, path, data, small)
            found[f"{name} (small project)"] = requested(again)[1]
    return found


def main(corpora, copies, folder):
    os.environ["PYTHONPATH"] = str(Path.cwd())  # for the jobs that the tests' rows name
    os.chdir(folder)
    tenant = tenant_with_unused_rows()
    arguments = partial(filling.arguments, tenant, filling.fill(tenant, corpora, copies))
    found = {"Commands": commands.survey(arguments)}
    filling.do_chores(tenant)
    (owner := tenant.owner.user).refresh_from_db()  # a command has made them an operator
    found["Endpoints"] = endpoints(owner, arguments(), tenant.arguments)
    found["Pages"] = pages.survey(owner, arguments(), in_admin=False)
    found["Admin pages"] = pages.survey(owner, arguments(), in_admin=True)
    Path("survey.json").write_text(json.dumps(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
