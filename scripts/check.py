"""Run the linters and the tests on both back ends, and say what failed or was skipped."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import starmap
from pathlib import Path
from tempfile import TemporaryFile

from scripts.services import clean_up_on_signals, services, started
from scripts.tools import CHROMIUM, NODE, POSTGRESQL, REDIS, Tool, obtain

LINTERS = {
    "Lint": "ruff check .",
    "Format": "ruff format --check .",
    "Python types": "mypy",
    "Import layers": "lint-imports --no-logo",
    "Migrations": "multitext makemigrations --check --dry-run",
}
# Every test runs, but not every one twice: that would take two cores over a quarter of an hour.
# These try queries, locks, jobs and recovery, in which the back ends differ.
ON_BOTH = [
    "tests/browser/test_campaign.py",
    "tests/curation/archives",
    "tests/curation/datasets",
    "tests/curation/glossary",
    "tests/curation/memory",
    "tests/curation/oversight",
    "tests/curation/payroll",
    "tests/curation/releases",
    "tests/curation/reports",
    "tests/curation/workflows",
    "tests/platform/hosting/test_monitoring.py",
    "tests/platform/hosting/test_outages.py",
    "tests/platform/jobs",
    "tests/platform/organizations/test_compiled.py",
    "tests/platform/site/test_backups.py",
    "tests/platform/site/test_doctor.py",
    "tests/platform/site/test_server.py",
    "tests/test_scale.py",
    "tests/training/drafts",
]
# These reach every page and endpoint on PostgreSQL, as the roles and Schemathesis do on SQLite.
ON_POSTGRESQL = [
    "tests/platform/test_api_endpoints.py",
    "tests/platform/test_tenancy_sweep.py",
]


@dataclass(frozen=True)
class Step:
    title: str
    command: str
    variables: Mapping[str, str] = field(default_factory=dict)


def linters(missing: list[Tool]) -> Iterator[Step]:
    yield from starmap(Step, LINTERS.items())
    if NODE not in missing:
        locked, installed = Path("package-lock.json"), Path("node_modules/.package-lock.json")
        if not installed.exists() or installed.stat().st_mtime < locked.stat().st_mtime:
            subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], check=True)
        yield Step("JavaScript types", "npx --no tsc")


def tests(missing: list[Tool], stack: ExitStack, *, strict: bool) -> Iterator[Step]:
    pytest = "pytest --quiet --numprocesses=auto --maxprocesses=4 --dist=worksteal"
    if strict:
        pytest += " -p tests.no_skips"
    if CHROMIUM in missing:
        pytest += " --ignore=tests/browser"
    if POSTGRESQL in missing or REDIS in missing:
        yield Step("Tests on SQLite", pytest)
        return
    yield Step("Tests on SQLite", pytest + "".join(f" --ignore={each}" for each in ON_POSTGRESQL))
    paths = [each for each in ON_BOTH if CHROMIUM not in missing or "browser" not in each]
    urls = stack.enter_context(services(durable=False))
    command = " ".join([pytest, "-m", "not(own_database)", *paths, *ON_POSTGRESQL])
    yield Step("Tests on PostgreSQL with Redis", command, urls)


def run_together(steps: Iterable[Step], stack: ExitStack) -> Iterator[tuple[Step, bool]]:
    """While one waits for a server or a browser, another has the core. Each prints as it ends."""
    running = []
    for step in steps:
        print(f"Starting: {step.title}", flush=True)
        output = stack.enter_context(TemporaryFile("w+", errors="replace"))  # noqa: SIM115
        process = stack.enter_context(started(step.command.split(), output, **step.variables))
        running.append((step, process, output))
    while running:
        time.sleep(0.2)
        for step, process, output in [each for each in running if each[1].poll() is not None]:
            running.remove((step, process, output))
            output.seek(0)
            print(f"\n== {step.title}: {step.command}\n{output.read()}", flush=True)
            yield step, process.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lint-only", action="store_true")
    parser.add_argument("--strict", action="store_true", help="fail rather than skip anything")
    options = parser.parse_args()
    clean_up_on_signals()
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    missing = obtain([NODE] if options.lint_only else [NODE, CHROMIUM, POSTGRESQL, REDIS])
    if missing and options.strict:
        sys.exit(f"A strict run needs {', '.join(tool.name for tool in missing)}.")
    with ExitStack() as stack:
        steps, start = list(linters(missing)), time.monotonic()
        if not options.lint_only:
            steps += tests(missing, stack, strict=options.strict)
        outcomes = [(*each, time.monotonic() - start) for each in run_together(steps, stack)]

    print("\n== Summary")
    for step, passed, seconds in outcomes:
        print(f"{'ok' if passed else 'FAILED':7}{step.title} (after {seconds:.0f} s)")
    for tool in missing:
        print(tool.advice())
    return 0 if all(passed for _, passed, _ in outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
