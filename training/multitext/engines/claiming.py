"""Take a folder for a run, without harm to what it holds."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from multitext.engines.model import ENGINE, MANIFEST
from multitext.errors import RefusalError

PLAN = "plan.json"


@contextmanager
def claimed(folder: Path, checkpoints: Path, plan: bytes) -> Iterator[Path]:
    """Yield the place for the engine's files. A failure leaves only what can be resumed."""
    _check_free(folder, checkpoints, plan)
    new = [each for each in (checkpoints, folder, *folder.parents) if not each.exists()]
    checkpoints.mkdir(parents=True, exist_ok=True)
    (checkpoints / PLAN).write_bytes(plan)
    shutil.rmtree(folder / ENGINE, ignore_errors=True)  # of a run that was killed
    try:
        yield folder / ENGINE
    except BaseException:
        (folder / MANIFEST).unlink(missing_ok=True)
        shutil.rmtree(folder / ENGINE, ignore_errors=True)
        if not _has_state(checkpoints):
            (checkpoints / PLAN).unlink()
            for each in new:
                with suppress(OSError):  # it was never made, or now holds something else
                    each.rmdir()
        raise


def _check_free(folder: Path, checkpoints: Path, plan: bytes) -> None:
    """Resume only what was started with the same recipe, seed and data."""
    if (folder / MANIFEST).exists():
        raise RefusalError(f"{folder} holds a model already. Choose another folder.")
    if not (checkpoints / PLAN).exists():
        if (folder / ENGINE).exists() or _has_state(checkpoints):
            raise RefusalError(
                f"{folder} holds `{ENGINE}` or `{checkpoints.name}`, which training would replace. "
                "Choose another folder."
            )
    elif _has_state(checkpoints) and (checkpoints / PLAN).read_bytes() != plan:
        raise RefusalError(
            f"{checkpoints} is from a run with another recipe, seed or data. "
            "Delete it, or choose another folder."
        )


def _has_state(checkpoints: Path) -> bool:
    return any(path.name != PLAN for path in checkpoints.glob("*"))
