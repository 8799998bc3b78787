"""Where the files of an organization's uploads and jobs are stored."""

from uuid import uuid4

from multitext.organizations.tenancy import TenantModel


def storage_path(row: TenantModel, filename: str) -> str:
    """The name that people gave a file is kept in the database, never in a path."""
    return f"organizations/{row.organization_id}/{row._meta.model_name}/{uuid4().hex}"
