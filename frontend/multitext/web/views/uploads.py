from django.conf import settings
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from multitext.datasets import queries
from multitext.datasets.models import Upload
from multitext.handover.uploads import actions
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.uploads import FilesForm, ReadingForm, choices_form
from multitext.web.views.datasets import SAMPLE_LANGUAGES
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import coordinators, form_page, telling_refusals

FOR_PROJECT = "upload_for_project"
"""In the session: the upload that the new project's page has asked for."""


@form_page
@coordinators
def send(request: HttpRequest, member: Member) -> HttpResponse:
    purpose, slug = (
        request.GET.get("purpose", Upload.Purpose.DATASET),
        request.GET.get("dataset", ""),
    )
    if purpose not in Upload.Purpose.values or "\0" in slug:
        raise Http404
    dataset = queries.dataset_named(slug) if slug else None
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = FilesForm(*sent, purpose=purpose)
    if form.is_valid():
        with refusals_shown_in(form):
            files, metadata = form.cleaned_data["sent"], form.cleaned_data.get("metadata")
            upload = actions.create_upload(
                member, purpose, files, dataset=dataset, metadata=metadata
            )
            if "for_project" in request.GET:
                request.session[FOR_PROJECT] = upload.pk
            return redirect("web:preview", member.organization.slug, upload.pk)
    context = {
        "member": member,
        "upload": Upload(purpose=purpose, dataset=dataset),
        "form": form,
        "limit": settings.MAX_UPLOAD_SIZE,
    }
    return render(request, "web/datasets/upload.html", context)


@require_safe
@coordinators
def preview(request: HttpRequest, member: Member, upload: int) -> HttpResponse:
    return _page(request, member, queries.upload_numbered(upload))


@require_POST
@coordinators
def read_again(request: HttpRequest, member: Member, upload: int) -> HttpResponse:
    found = queries.upload_numbered(upload)
    form = ReadingForm(request.POST, found)
    if form.is_valid():
        with refusals_shown_in(form):
            return follow(member, actions.read_again(member, found, **form.options()))
    return _page(request, member, found, reading=form)


@require_POST
@coordinators
def store(request: HttpRequest, member: Member, upload: int) -> HttpResponse:
    found = queries.upload_numbered(upload)
    form = choices_form(request.POST, found)
    if form.is_valid():
        choices = form.cleaned_data
        choices["for_project"] = request.session.get(FOR_PROJECT) == found.pk
        with refusals_shown_in(form):
            return follow(member, actions.store_upload(member, found, **choices))
    return _page(request, member, found, choices=form)


@require_POST
@coordinators
def discard(request: HttpRequest, member: Member, upload: int) -> HttpResponse:
    found = queries.upload_numbered(upload)
    with telling_refusals(request):
        actions.discard_upload(member, found)
    return redirect("web:datasets", member.organization.slug)


def _page(request: HttpRequest, member: Member, upload: Upload, **bound: Form) -> HttpResponse:
    if upload.job and (upload.is_stored or not upload.job.finished_at):
        return follow(member, upload.job)
    found = upload.preview
    context = {
        "member": member,
        "upload": upload,
        "found": found,
        "error": found.get("error") or (upload.job and upload.job.error),
        "codes": [each["code"] for each in found.get("languages", [])][:SAMPLE_LANGUAGES],
        "reading": ReadingForm(None, upload),
        "choices": choices_form(None, upload),
    }
    return render(request, "web/datasets/preview.html", context | bound)
