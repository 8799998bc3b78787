from io import BytesIO

from django.http import FileResponse
from django.utils import timezone

from multitext.handover.spreadsheets.taking import take_sheet
from multitext.organizations.models import Member


def download_sheet(member: Member, format: str) -> FileResponse:
    name = f"{member.organization.slug}-{member}-{timezone.now():%Y-%m-%d}.{format}"
    return FileResponse(BytesIO(take_sheet(member, format)), as_attachment=True, filename=name)
