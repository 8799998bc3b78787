from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from multitext.datasets import actions, jobs, queries
from multitext.datasets.models import Dataset, SegmentChange
from multitext.datasets.relabelling import relabel_language
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.datasets import ExportForm, RelabelForm, SettingsForm
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import coordinators, page_of, telling_refusals

SAMPLE_ROWS = 5
SAMPLE_LANGUAGES = 3


@require_safe
@coordinators
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "member": member,
        "page": page_of(request, queries.datasets()),
        "uploads": queries.uploads().filter(is_stored=False),
    }
    return render(request, "web/datasets/overview.html", context)


@require_safe
@coordinators
def detail(request: HttpRequest, member: Member, dataset: str) -> HttpResponse:
    return _page(request, member, queries.dataset_named(dataset))


@require_POST
@coordinators
def change(request: HttpRequest, member: Member, dataset: str) -> HttpResponse:
    found, form = queries.dataset_named(dataset), SettingsForm(request.POST)
    if not form.is_valid():
        return _page(request, member, found, settings=form)
    actions.change_dataset(member, found, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect(jobs.page_of(found))


@require_POST
@coordinators
def relabel(request: HttpRequest, member: Member, dataset: str) -> HttpResponse:
    found = queries.dataset_named(dataset)
    form = RelabelForm(request.POST, found)
    if form.is_valid():
        with refusals_shown_in(form):
            relabel_language(member, found, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(jobs.page_of(found))
    return _page(request, member, found, relabel=form)


@require_POST
@coordinators
def export(request: HttpRequest, member: Member, dataset: str) -> HttpResponse:
    found, form = queries.dataset_named(dataset), ExportForm(request.POST)
    if form.is_valid():
        with refusals_shown_in(form):
            return follow(member, jobs.start_export(member, found, **form.cleaned_data))
    return _page(request, member, found, export=form)


@require_POST
@coordinators
def delete(request: HttpRequest, member: Member, dataset: str) -> HttpResponse:
    found = queries.dataset_named(dataset)
    with telling_refusals(request):
        return follow(member, jobs.start_deletion(member, found))
    return redirect(jobs.page_of(found))


@require_safe
@coordinators
def changes(request: HttpRequest, member: Member, dataset: str) -> HttpResponse:
    found = queries.dataset_named(dataset)
    shown = queries.changes_of(found).exclude(kind=SegmentChange.Kind.SHIFTED)
    page = page_of(request, shown)
    context = {"member": member, "dataset": found, "page": page}
    return render(request, "web/datasets/changes.html", context)


def _page(request: HttpRequest, member: Member, dataset: Dataset, **bound: Form) -> HttpResponse:
    columns = list(dataset.columns.all())
    chosen = [each for each in columns[1:] if each.language == request.GET.get("language")]
    shown = columns[:1] + chosen if chosen else columns[:SAMPLE_LANGUAGES]
    page = page_of(request, range(dataset.segment_count), SAMPLE_ROWS)
    segments = queries.segments_between(dataset, page.start_index() - 1, page.end_index())
    context = {
        "member": member,
        "dataset": dataset,
        "columns": columns,
        "codes": [each.language for each in shown],
        "rows": queries.rows_of(segments, shown).values(),
        "page": page,
        "projects": dataset.projects.order_by("name"),
        "versions": queries.versions_of(dataset).order_by("-number"),
        "settings": SettingsForm(
            initial={name: getattr(dataset, name) for name in SettingsForm.base_fields}
        ),
        "relabel": RelabelForm(None, dataset),
        "export": ExportForm(),
    }
    return render(request, "web/datasets/dataset.html", context | bound)
