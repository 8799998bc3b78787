"""The programs that the checks need and pip cannot install."""

import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from scripts.servers import find_initdb, find_redis


@dataclass(frozen=True)
class Tool:
    name: str
    find: Callable[[], object]
    package: str
    """In Debian."""
    needed_for: str

    def advice(self) -> str:
        return (
            f"Skipped {self.needed_for}: {self.name} is missing. Put it on PATH, or on Debian run "
            f"`sudo apt-get install {self.package}`."
        )


def _find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


NODE = Tool("Node.js", lambda: shutil.which("npm"), "npm", "the JavaScript type check")
CHROMIUM = Tool("Chromium", _find_chromium, "chromium", "the browser tests")
POSTGRESQL = Tool("PostgreSQL", find_initdb, "postgresql", "the tests on PostgreSQL with Redis")
REDIS = Tool("Redis", find_redis, "redis-server", POSTGRESQL.needed_for)


def obtain(tools: Sequence[Tool]) -> list[Tool]:
    """Install what is missing, where that takes no password. Return what is still missing."""
    for tool in tools:
        if not tool.find() and shutil.which("apt-get") and (root := _as_root()) is not None:
            print(f"Installing {tool.name} with apt-get.", flush=True)
            subprocess.run([*root, str(Path(__file__).with_name("apt-install")), tool.package])
    return [tool for tool in tools if not tool.find()]


def _as_root() -> list[str] | None:
    if os.geteuid() == 0:
        return []
    sudo = ["sudo", "--non-interactive"]
    if shutil.which("sudo") and not subprocess.run([*sudo, "true"], capture_output=True).returncode:
        return sudo
    return None
