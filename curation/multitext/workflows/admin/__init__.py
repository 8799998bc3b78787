"""Projects, and the record of their work, in Django admin."""

from multitext.workflows.admin import assignments, drafts, projects, records, segments, teams

__all__ = ["assignments", "drafts", "projects", "records", "segments", "teams"]
