from multitext.datasets.models.texts import (
    CONTRIBUTED,
    MAX_LANGUAGES,
    MAX_SEGMENTS,
    Column,
    Dataset,
    Segment,
    Text,
)
from multitext.datasets.models.uploads import Upload, UploadedFile
from multitext.datasets.models.versions import SegmentChange, Version

__all__ = [
    "CONTRIBUTED",
    "MAX_LANGUAGES",
    "MAX_SEGMENTS",
    "Column",
    "Dataset",
    "Segment",
    "SegmentChange",
    "Text",
    "Upload",
    "UploadedFile",
    "Version",
]
