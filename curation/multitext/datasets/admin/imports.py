"""Uploads and versions, to look at. Coordinators make them on a dataset's page."""

from django.contrib import admin

from multitext.datasets.models import SegmentChange, Upload, UploadedFile, Version
from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION


@admin.register(Version)
class VersionAdmin(BaseAdmin[Version]):
    joins = ["organization", "dataset"]
    list_display = ["number", link_to("dataset"), "organization", "is_visible", "created_at"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["dataset__slug"]
    fields = [
        *("organization", "dataset", "number", "counts", "provenance"),
        *("keeps_work", "is_visible", "is_followed", "created_at"),
    ]


@admin.register(SegmentChange)
class SegmentChangeAdmin(BaseAdmin[SegmentChange]):
    joins = ["organization", "version"]
    list_display = ["id", "kind", "old_key", "new_key", link_to("version"), "organization"]
    list_filter = [BY_ORGANIZATION, "kind"]
    search_fields = ["old_key__exact", "new_key__exact"]
    search_help_text = "A segment's whole key"
    fields = ["organization", "version", "segment", "kind", "old_key", "new_key", "before", "after"]


@admin.register(Upload)
class UploadAdmin(BaseAdmin[Upload]):
    joins = ["organization"]
    list_display = ["id", "purpose", "organization", "is_stored", "created_at"]
    list_filter = [BY_ORGANIZATION, "purpose"]
    search_fields = ["dataset__slug"]
    fields = ["organization", "purpose", "dataset", "uploader", "options", "job", "is_stored"]


@admin.register(UploadedFile)
class UploadedFileAdmin(BaseAdmin[UploadedFile]):
    joins = ["organization", "upload"]
    list_display = ["name", "size", link_to("upload"), "organization"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["name"]
    fields = ["organization", "upload", "name", "size", "is_metadata"]
