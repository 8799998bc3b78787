"""Small file systems in memory, which can be filled without harm to the machine's own disk."""

import errno
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from threading import Event, Thread

INSIDE = "MULTITEXT_FAULTS_NAMESPACE"
MEGABYTES = 512


def enter_own_namespace():
    """Start this command again where its mounts are its own, and end when it does."""
    if INSIDE in os.environ:
        return
    unshare = ["unshare", "--mount", "--propagation=private"]
    if os.geteuid():
        unshare += ["--map-current-user", "--keep-caps"]
    if not shutil.which("unshare") or subprocess.run([*unshare, "true"]).returncode:
        sys.exit("Filling a disk needs Linux, and root or user namespaces. --quick fills none.")
    os.execvpe("unshare", [*unshare, *sys.orig_argv], os.environ | {INSIDE: "1"})


class Disk:
    def __init__(self, folder):
        self.folder = folder

    def __enter__(self):
        self.folder.mkdir(parents=True)
        options = f"size={MEGABYTES}m,mode=700"
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", self.folder], check=True)
        return self

    def __exit__(self, *exception):
        subprocess.run(["umount", "--lazy", self.folder], check=True)

    @contextmanager
    def full(self):
        """Whatever the site frees meanwhile is taken too."""
        assert shutil.disk_usage(self.folder).total == MEGABYTES << 20, "This is another disk."
        ballast, freed = self.folder / "ballast", Event()

        def keep_full():
            while not freed.wait(0.02):
                _fill(ballast)

        _fill(ballast)
        (keeper := Thread(target=keep_full)).start()
        try:
            yield
        finally:
            freed.set()
            keeper.join()
            ballast.unlink()


def _fill(path):
    with path.open("ab", buffering=0) as file:
        try:
            while True:
                file.write(bytes(2**20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
