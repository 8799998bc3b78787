from django import forms
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from multitext.datasets.queries import dataset_named
from multitext.errors import NotFoundError
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.preparation import downloads, queries
from multitext.preparation.actions import start_run
from multitext.preparation.models import RunNote
from multitext.preparation.registry import TOOLS, tool_named
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import coordinators, form_page, page_of


class Query(forms.Form):
    """What the addresses of these pages may ask for."""

    again = forms.IntegerField(required=False)
    reason = forms.SlugField(required=False)
    status = forms.ChoiceField(required=False, choices=RunNote.Status.choices)
    format = forms.ChoiceField(required=False, choices=[(f, f) for f in queries.NOTE_FORMATS])


@require_safe
@coordinators
def overview(request: HttpRequest, member: Member, dataset: str) -> HttpResponse:
    found = dataset_named(dataset)
    page = page_of(request, queries.runs_with(found).order_by("-pk"))
    context = {"member": member, "dataset": found, "tools": TOOLS.values(), "page": page}
    return render(request, "web/tools/overview.html", context)


@form_page
@coordinators
def start(request: HttpRequest, member: Member, dataset: str, tool: str) -> HttpResponse:
    found, chosen = dataset_named(dataset), tool_named(tool)
    form = chosen.form(found, request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_shown_in(form):
            return follow(member, start_run(member, chosen, found, form.cleaned_data))
    if again := _asked(request)["again"]:
        form.initial = queries.run_numbered(int(again)).options
        form.initial.pop("slug", None)
    more = [field for field in form if field.name in form.advanced]
    context = {
        "member": member,
        "dataset": found,
        "tool": chosen,
        "form": form,
        "usual": [field for field in form if field.name not in form.advanced],
        "more": more,
        "shows_more": again or any(field.errors for field in more),
    }
    return render(request, "web/tools/start.html", context)


@require_safe
@coordinators
def detail(request: HttpRequest, member: Member, tool_run: int) -> HttpResponse:
    run, asked = queries.run_numbered(tool_run), _asked(request)
    context = {
        "member": member,
        "run": run,
        "tool": tool_named(run.tool),
        "left": queries.datasets_left(run),
        "page": page_of(request, queries.notes_of(run, asked["reason"], asked["status"])),
        "formats": queries.NOTE_FORMATS,
    }
    return render(request, "web/tools/run.html", context)


@require_safe
@coordinators
def notes(request: HttpRequest, member: Member, tool_run: int) -> FileResponse:
    run, asked = queries.run_numbered(tool_run), _asked(request)
    format = asked["format"] or queries.NOTE_FORMATS[0]
    return downloads.notes_file(run, format, asked["reason"], asked["status"])


@require_safe
@coordinators
def recipe(request: HttpRequest, member: Member, tool_run: int) -> FileResponse:
    return downloads.recipe_file(queries.run_numbered(tool_run))


@require_safe
@coordinators
def rule_table(request: HttpRequest, member: Member, rule_table: str) -> FileResponse:
    return downloads.rule_table_file(rule_table)


def _asked(request: HttpRequest) -> dict[str, str]:
    query = Query(request.GET)
    if not query.is_valid():
        raise NotFoundError("There is no such list.")
    return query.cleaned_data
