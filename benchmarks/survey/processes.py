"""The commands that need a process of their own. Their times include the start-up."""

from functools import partial

from benchmarks.sites import empty_site
from benchmarks.survey.findings import Finding
from benchmarks.timing import timed
from scripts.servers import redis_in
from tests.product import wait_for

KIND = "In a process of its own"
READY = {"worker": " ready.", "beat": "beat: Starting"}
"""What Celery logs."""
COMMANDS = ("restore", "serve", *READY)


def survey(product):
    """The product's folder holds its `backup.zip`."""
    yield _finding("Start-up (`org list`)", product.run, "org", "list")
    with empty_site() as empty:
        yield _finding("`restore`", empty.run, "restore", product.folder / "backup.zip")
    yield _finding("`serve`, until it answers", product.serve)
    _stop(product.server)
    with redis_in(product.folder) as redis:
        product.env |= {"REDIS_URL": redis.url, "MULTITEXT_LOG_LEVEL": "info"}
        for command in READY:
            process, timing = timed(partial(_start, product, command))
            _stop(process)
            yield Finding(KIND, f"`{command}`, until it is ready", timing)


def _finding(name, function, *arguments):
    return Finding(KIND, name, timed(partial(function, *arguments))[1])


def _start(product, command):
    process = product.start(command)
    wait_for(lambda: READY[command] in product.log(command) or process.poll() is not None)
    assert process.poll() is None, product.log(command)
    return process


def _stop(process):
    process.terminate()
    process.wait()
