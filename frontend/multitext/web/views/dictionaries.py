from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from multitext.datasets.downloads import download
from multitext.formats.registry import format_named
from multitext.glossary import queries
from multitext.glossary.actions.dictionaries import delete_dictionary
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.glossary import ExportForm
from multitext.web.views.shortcuts import coordinators


@require_safe
@coordinators
def overview(request: HttpRequest, member: Member) -> HttpResponseBase:
    form = ExportForm(request.GET or None, languages=queries.languages_in_use())
    if form.is_valid():
        asked = form.cleaned_data
        languages, format = (asked["source_language"], asked["target_language"]), asked["format"]
        with refusals_shown_in(form):
            return download(queries.table_of(*languages, format_named(format)), format, "glossary")
    context = {"member": member, "form": form, "dictionaries": queries.dictionaries()}
    return render(request, "web/glossary/dictionaries.html", context)


@require_POST
@coordinators
def delete(request: HttpRequest, member: Member, dictionary: int) -> HttpResponse:
    delete_dictionary(member, queries.dictionary_numbered(dictionary))
    return redirect("web:dictionaries", member.organization.slug)
