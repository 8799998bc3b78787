"""The real settings, with a storage that, like S3, has no local paths."""

import os

from django.core.files.storage import FileSystemStorage, Storage

from multitext.site.settings import *  # noqa: F403
from multitext.site.settings import STORAGES


class DistantStorage(Storage):
    def __init__(self):
        bucket = FileSystemStorage(os.environ["BUCKET"])
        self._open, self._save = bucket._open, bucket._save
        self.delete, self.exists = bucket.delete, bucket.exists


STORAGES["default"] = {"BACKEND": f"{__name__}.DistantStorage"}
