from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from multitext.conventions.actions import reset_conventions, set_conventions
from multitext.conventions.queries import conventions_of, written_languages
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.conventions import ConventionsForm
from multitext.web.views.shortcuts import coordinators, form_page


@require_safe
@coordinators
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    if languages := written_languages():
        return redirect("web:language_conventions", member.organization.slug, languages[0])
    return render(request, "web/conventions.html", {"member": member})


@form_page
@coordinators
def edit(request: HttpRequest, member: Member, language: str) -> HttpResponse:
    languages = written_languages()
    if language not in languages:
        raise Http404
    if "reset" in request.POST:
        reset_conventions(member, language)
        messages.success(request, _("The default rules apply again."))
        return redirect(request.path if language in written_languages() else "..")
    form = ConventionsForm(language, conventions_of(language), request.POST or None)
    if form.is_valid():
        with refusals_shown_in(form):
            set_conventions(member, language, form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    context = {"member": member, "form": form, "edited": language, "written": languages}
    return render(request, "web/conventions.html", context)
