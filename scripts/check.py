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
# These never reach the back end that the environment names, so once is enough.
NO_DATABASE = [
    "tests/test_docs.py",
    "tests/test_faults.py",
    "tests/test_packaging.py",
    "tests/platform/languages",
    "tests/curation/corpus",
    "tests/curation/formats",
    "tests/curation/text",
    "tests/frontend/languages/test_catalogs.py",
    "tests/real/files_only",
    "tests/training/engines",
]
# These try what the browser does, or how good a result is, which no back end changes.
ON_BOTH = {"test_campaign.py", "test_workflows.py", "test_workspace.py"}
ALIKE_ON_BOTH = [
    *(str(path) for path in Path("tests/browser").glob("test_*.py") if path.name not in ON_BOTH),
    *(f"tests/real/test_{name}.py" for name in ("memory_recall", "real_checks", "suggestions")),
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
    yield Step("Tests on SQLite", pytest)
    if POSTGRESQL not in missing and REDIS not in missing:
        pytest += "".join(f" --ignore={path}" for path in NO_DATABASE + ALIKE_ON_BOTH)
        urls = stack.enter_context(services(durable=False))
        yield Step("Tests on PostgreSQL with Redis", pytest, urls)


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
