"""The list of systems, other systems' outputs, and comparisons."""

from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from multitext.datasets.files import received
from multitext.errors import RefusalError
from multitext.experiments import actions, queries, uploads
from multitext.experiments.comparing.files import FORMATS, download_of
from multitext.experiments.corpora import corpora
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.comparing import ComparisonForm, OutputForm, TestDataForm
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import (
    PAGE_SIZE,
    coordinators,
    form_page,
    page_of,
    telling_refusals,
)

COMPARISONS_LISTED = 10


@require_safe
@coordinators
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "member": member,
        "page": page_of(request, queries.experiments().defer("job__log")),
        "form": ComparisonForm(None, corpora()),
        "comparisons": queries.comparisons().only("arguments", "created_at")[:COMPARISONS_LISTED],
    }
    return render(request, "web/experiments/overview.html", context)


@form_page
@coordinators
def upload(request: HttpRequest, member: Member) -> HttpResponseBase:
    scored = queries.with_models()[:PAGE_SIZE]
    asked = (request.POST or None, request.FILES or None, corpora(), scored)
    form = OutputForm(*asked)
    if "sources" in request.POST and (choice := TestDataForm(*asked)).is_valid():
        with telling_refusals(request):
            return uploads.sources_of(*choice.test_data())
        return redirect(request.path)
    if form.is_valid():
        with refusals_shown_in(form):
            [file] = received([form.cleaned_data["file"]])
            options = {name: form.cleaned_data[name] for name in ("slug", "encoding")}
            found = uploads.upload_output(member, *form.test_data(), file, **options)
            return follow(member, found.job)
    return render(request, "web/experiments/upload.html", {"member": member, "form": form})


@require_POST
@coordinators
def compare(request: HttpRequest, member: Member) -> HttpResponse:
    """The oldest is the baseline."""
    slugs: list[str] = request.POST.getlist("experiments")
    chosen = list(queries.experiments().filter(slug__in=slugs).order_by("pk"))
    form = ComparisonForm(request.POST, corpora())
    with telling_refusals(request):
        for field in (each for each in form if each.errors):
            raise RefusalError(f"{field.label}: {field.errors[0]}")
        return follow(member, actions.start_comparison(member, chosen, **form.cleaned_data))
    return redirect("web:experiments", member.organization.slug)


@require_safe
@coordinators
def comparison(request: HttpRequest, member: Member, comparison: int) -> HttpResponse:
    job = queries.comparison_numbered(comparison)
    context = {"member": member, "number": job.pk, "formats": FORMATS, **job.result}
    return render(request, "web/experiments/comparison.html", context)


@require_safe
@coordinators
def download(request: HttpRequest, member: Member, comparison: int) -> FileResponse:
    return download_of(queries.comparison_numbered(comparison), request.GET.get("format", "csv"))
