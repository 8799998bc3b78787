"""Fill an empty home with COPIES of the corpus, or the demo for 0, and survey it into FOLDER.

The organization also has the tests' row of every model, so that each address leads somewhere.
"""

import gc
import os
import secrets
import sys
from functools import partial
from pathlib import Path

import msgspec

from benchmarks.sites import start_django


def survey(corpora, copies):
    from django.test import Client

    from benchmarks.survey import commands, endpoints, filling, pages
    from tests.visitors import signed_in, tenant_with_unused_rows

    examples, tenant, tour = commands.read_examples(), tenant_with_unused_rows(), pages.Tour()
    arguments = partial(filling.arguments, tenant, filling.fill(tenant, corpora, copies))
    gc.freeze()  # nothing timed should pay for scanning what the survey has loaded
    tour.as_a_stranger(Client(raise_request_exception=False), tenant)
    yield from commands.survey(examples, arguments)
    filling.do_chores(tenant)
    gc.freeze()
    (owner := tenant.owner.user).refresh_from_db()  # a command has made them an operator
    (client := signed_in(owner)).raise_request_exception = False
    yield from endpoints.survey(client, arguments(), tenant.arguments)
    tour.as_an_operator(client, arguments())
    yield from tour.findings()


def main(corpora, copies, folder):
    os.environ["PYTHONPATH"] = str(Path.cwd())  # for the jobs that the tests' rows name
    os.environ["MULTITEXT_URL"] = "http://testserver"
    os.environ["MULTITEXT_METRICS_TOKEN"] = secrets.token_hex(16)
    start_django()
    os.chdir(folder)
    Path("findings.json").write_bytes(msgspec.json.encode(list(survey(corpora, copies))))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
