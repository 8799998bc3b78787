from django.http import FileResponse

from multitext.errors import NotFoundError
from multitext.jobs.models import Job


def download_of(job: Job) -> FileResponse:
    if not job.file:
        raise NotFoundError(f"Job {job.pk} has no file.")
    return FileResponse(job.file.open("rb"), as_attachment=True, filename=job.filename)
