from collections import Counter

from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from multitext.datasets.files import received
from multitext.datasets.models import Upload
from multitext.handover.exports import start_export
from multitext.handover.queries import imports_into
from multitext.handover.spreadsheets.downloads import download_sheet
from multitext.handover.spreadsheets.returning import return_sheet
from multitext.handover.uploads.actions import create_upload
from multitext.organizations.access import member_required
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.handover import ProjectExportForm, ReturnForm, TakeForm
from multitext.web.forms.uploads import FilesForm
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import coordinators, form_page
from multitext.workflows.models import Project
from multitext.workflows.queries import project_named

WORK = Upload.Purpose.WORK
SHOWN_IMPORTS = 10
STATUSES = {
    "accepted": _("Accepted"),
    "kept": _("Kept suggestion"),
    "rejected": _("Rejected"),
    "skipped": _("Skipped"),
    "commented": _("Comment"),
    "untouched": _("No change"),
}


@require_safe
@coordinators
def files(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    return _files_page(request, member, project_named(project))


@require_POST
@coordinators
def export(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found, form = project_named(project), ProjectExportForm(request.POST)
    if form.is_valid():
        with refusals_shown_in(form):
            return follow(member, start_export(member, found, **form.cleaned_data))
    return _files_page(request, member, found, export=form)


@require_POST
@coordinators
def send(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found, form = project_named(project), FilesForm(request.POST, request.FILES, purpose=WORK)
    if form.is_valid():
        with refusals_shown_in(form):
            upload = create_upload(member, WORK, form.cleaned_data["sent"], project=found)
            return redirect("web:preview", member.organization.slug, upload.pk)
    return _files_page(request, member, found, upload=form)


@form_page
@member_required()
def spreadsheet(request: HttpRequest, member: Member) -> HttpResponse:
    """Sending a file again stores nothing twice, so the answer needs no redirect."""
    form = ReturnForm(request.POST, request.FILES) if request.method == "POST" else ReturnForm()
    results = []
    if form.is_valid():
        with refusals_shown_in(form):
            results = return_sheet(member, *received([form.cleaned_data["file"]]))
    rows = [(each, STATUSES[each.status]) for each in results]
    counts = list(Counter(label for _result, label in rows).items())
    return _sheet_page(request, member, give=form, rows=rows, counts=counts)


@require_POST
@member_required()
def take(request: HttpRequest, member: Member) -> HttpResponseBase:
    form = TakeForm(request.POST)
    if form.is_valid():
        with refusals_shown_in(form):
            return download_sheet(member, **form.cleaned_data)
    return _sheet_page(request, member, take=form)


def _files_page(
    request: HttpRequest, member: Member, project: Project, **bound: Form
) -> HttpResponse:
    context = {
        "member": member,
        "project": project,
        "export": ProjectExportForm(),
        "upload": FilesForm(purpose=WORK),
        "imports": imports_into(project)[:SHOWN_IMPORTS],
    }
    return render(request, "web/handover/files.html", context | bound)


def _sheet_page(request: HttpRequest, member: Member, **shown: object) -> HttpResponse:
    context = {"member": member, "take": TakeForm(), "give": ReturnForm()}
    return render(request, "web/handover/spreadsheet.html", context | shown)
