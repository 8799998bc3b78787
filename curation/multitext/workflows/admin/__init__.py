"""Projects, and the record of their work, in Django admin."""

from multitext.workflows.admin import assignments, projects, records, segments, teams

__all__ = ["assignments", "projects", "records", "segments", "teams"]
