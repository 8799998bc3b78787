from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from multitext.conventions.actions import reset_conventions, set_conventions
from multitext.conventions.queries import conventions_of, written_languages
from multitext.organizations.access import member_required
from multitext.organizations.models import Member, Role
from multitext.organizations.refusals import show_refusal
from multitext.web.forms.conventions import ConventionsForm


@require_safe
@member_required(Role.COORDINATOR)
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    if languages := written_languages():
        return redirect("web:language_conventions", member.organization.slug, languages[0])
    return render(request, "web/conventions.html", {"member": member})


@require_http_methods(["GET", "HEAD", "POST"])
@member_required(Role.COORDINATOR)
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
        try:
            set_conventions(member, language, form.cleaned_data)
        except ValidationError as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, _("Saved."))
            return redirect(request.path)
    context = {"member": member, "form": form, "edited": language, "written": languages}
    return render(request, "web/conventions.html", context)
