"""Run the linters, then the tests on both back ends, and say what failed or was skipped."""

import argparse
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from scripts.services import clean_up_on_signals, run, services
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
class Outcome:
    title: str
    passed: bool
    seconds: float


def step(title: str, command: str, **variables: str) -> Outcome:
    print(f"\n== {title}: {command}", flush=True)
    start = time.monotonic()
    status = run(command.split(), **variables)
    return Outcome(title, status == 0, time.monotonic() - start)


def lint(missing: list[Tool]) -> Iterator[Outcome]:
    for title, command in LINTERS.items():
        yield step(title, command)
    if NODE in missing:
        return
    locked, installed = Path("package-lock.json"), Path("node_modules/.package-lock.json")
    if not installed.exists() or installed.stat().st_mtime < locked.stat().st_mtime:
        yield step("JavaScript tools", "npm ci --no-audit --no-fund")
    yield step("JavaScript types", "npx --no tsc")


def test(missing: list[Tool], *, strict: bool) -> Iterator[Outcome]:
    pytest = "pytest --quiet --numprocesses=auto --maxprocesses=8 --dist=worksteal"
    if strict:
        pytest += " -p tests.no_skips"
    if CHROMIUM in missing:
        pytest += " --ignore=tests/browser"
    yield step("Tests on SQLite", pytest)
    if POSTGRESQL in missing or REDIS in missing:
        return
    pytest += "".join(f" --ignore={path}" for path in NO_DATABASE + ALIKE_ON_BOTH)
    with services(durable=False) as urls:
        yield step("Tests on PostgreSQL with Redis", pytest, **urls)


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
    outcomes = list(lint(missing))
    if not options.lint_only:
        outcomes += test(missing, strict=options.strict)

    print("\n== Summary")
    for each in outcomes:
        print(f"{'ok' if each.passed else 'FAILED':7}{each.title} ({each.seconds:.0f} s)")
    for tool in missing:
        print(tool.advice())
    return 0 if all(each.passed for each in outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
