from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from multitext.datasets.downloads import download
from multitext.formats.registry import format_named
from multitext.glossary import queries
from multitext.glossary.actions.dictionaries import delete_dictionary
from multitext.organizations.access import member_required
from multitext.organizations.models import Member, Role
from multitext.organizations.refusals import REFUSALS, show_refusal
from multitext.web.forms.glossary import ExportForm


@require_safe
@member_required(Role.COORDINATOR)
def overview(request: HttpRequest, member: Member) -> HttpResponseBase:
    form = ExportForm(request.GET or None, languages=queries.languages_in_use())
    if form.is_valid():
        asked = form.cleaned_data
        languages, format = (asked["source_language"], asked["target_language"]), asked["format"]
        try:
            return download(queries.table_of(*languages, format_named(format)), format, "glossary")
        except REFUSALS as refusal:
            show_refusal(form, refusal)
    context = {"member": member, "form": form, "dictionaries": queries.dictionaries()}
    return render(request, "web/glossary/dictionaries.html", context)


@require_POST
@member_required(Role.COORDINATOR)
def delete(request: HttpRequest, member: Member, dictionary: int) -> HttpResponse:
    delete_dictionary(member, queries.dictionary_numbered(dictionary))
    return redirect("web:dictionaries", member.organization.slug)
