from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from multitext.jobs.downloads import download_of
from multitext.jobs.models import Job, JobState
from multitext.jobs.queries import job_numbered
from multitext.organizations.access import member_required
from multitext.organizations.models import Member

REFRESH_SECONDS = 2


@never_cache
@require_safe
@member_required()
def progress(request: HttpRequest, member: Member, job: int) -> HttpResponse:
    found = job_numbered(member, job)
    page = found.result.get("url", found.page)
    if found.state == JobState.DONE and page and not found.filename:
        return redirect(page)
    response = render(request, "web/job.html", {"member": member, "job": found, "page": page})
    if not found.finished_at:
        response["Refresh"] = REFRESH_SECONDS
    return response


@require_safe
@member_required()
def file(request: HttpRequest, member: Member, job: int) -> FileResponse:
    return download_of(job_numbered(member, job))


def follow(member: Member, job: Job) -> HttpResponse:
    """Lead to a job's progress or, if it has made its file already, to the file."""
    return redirect("web:job_file" if job.file else "web:job", member.organization.slug, job.pk)
