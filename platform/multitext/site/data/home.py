"""The data folder: the SQLite database and the secret key."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from multitext.disk import whole_file


def home_folder() -> Path:
    """The folder that `MULTITEXT_HOME` names, or the system's place for a user's data."""
    given = os.environ.get("MULTITEXT_HOME")
    folder = Path(given).expanduser().resolve() if given else user_data_path("multitext")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private_file(path: Path) -> Path:
    """Create a file, if it is missing, that only its owner can read."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def secret_key(folder: Path) -> str:
    """The folder's own key, made on first use."""
    with FileLock(folder / "secret-key.lock"):
        path = folder / "secret-key"
        if not (path.exists() and path.stat().st_size):
            with whole_file(path) as file:
                file.write(secrets.token_urlsafe(50).encode())
        return path.read_text().strip()
