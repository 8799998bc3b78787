from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from multitext.corpus.plots.curves import curve
from multitext.experiments import actions, queries
from multitext.experiments.corpora import corpora, sizes_of
from multitext.experiments.models import Experiment
from multitext.experiments.plans import recipe_text
from multitext.jobs.gpus import has_gpu_worker, lacks_a_worker
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms import plans
from multitext.web.forms.experiments import ExperimentForm
from multitext.web.forms.trials import SentenceForm
from multitext.web.templatetags.experiments import METRICS
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import coordinators, form_page, posted, telling_refusals

FIRST_LINES, LAST_LINES = 30, 200


@form_page
@coordinators
def new(request: HttpRequest, member: Member) -> HttpResponse:
    like = queries.experiment_named(slug).plan if (slug := request.GET.get("like")) else None
    if like and like.is_upload:
        return redirect("web:upload_output", member.organization.slug)
    offered = corpora()
    sizes, wanted = sizes_of(offered.values()), request.GET.get("train", "")
    initial = plans.like(like) if like else plans.usual(offered.values(), sizes, wanted)
    form = ExperimentForm(posted(request), offered, initial, has_gpu=has_gpu_worker())
    if form.is_valid():
        with refusals_shown_in(form):
            plan, asked = form.plan(), form.cleaned_data
            gpu = asked.get("gpu", False) and plan.recipe.kind.is_neural
            started = actions.start_experiment(member, plan, slug=asked["slug"], gpu=gpu)
            return redirect(actions.page_of(started))
    rows = [(each, sizes[name], *form.fields_of(name)) for name, each in offered.items()]
    context = {"member": member, "form": form, "rows": rows}
    return render(request, "web/experiments/new.html", context)


@form_page
@coordinators
def detail(request: HttpRequest, member: Member, experiment: str) -> HttpResponse:
    found = queries.experiment_named(experiment)
    number = request.GET.get("tried", "")[:18]
    trial = queries.trial_of(found, int(number)) if number.isdecimal() else None
    form = SentenceForm(posted(request), found.plan, trial)
    if form.is_valid():
        with refusals_shown_in(form):
            return follow(member, actions.start_translation(member, found, **form.cleaned_data))
    context = {
        "member": member,
        "experiment": found,
        "job": found.job,
        "form": form,
        "trial": trial,
        "curves": _curves(found),
        "log": _shortened(found.job.log),
        "recipe": recipe_text(found.plan.recipe),
        "lacks_a_worker": lacks_a_worker(found.job),
    }
    return render(request, "web/experiments/experiment.html", context)


@require_POST
@coordinators
def cancel(request: HttpRequest, member: Member, experiment: str) -> HttpResponse:
    found = queries.experiment_named(experiment)
    actions.cancel_experiment(member, found)
    return redirect(actions.page_of(found))


@require_POST
@coordinators
def resume(request: HttpRequest, member: Member, experiment: str) -> HttpResponse:
    found = queries.experiment_named(experiment)
    with telling_refusals(request):
        actions.resume_experiment(member, found, gpu=False if "cpu" in request.POST else None)
    return redirect(actions.page_of(found))


@require_POST
@coordinators
def delete(request: HttpRequest, member: Member, experiment: str) -> HttpResponse:
    with telling_refusals(request):
        actions.delete_experiment(member, queries.experiment_named(experiment))
    return redirect("web:experiments", member.organization.slug)


@require_safe
@coordinators
def download(request: HttpRequest, member: Member, experiment: str) -> FileResponse:
    return queries.download_of(queries.experiment_named(experiment))


def _shortened(log: str) -> str:
    """The start stays, since it says what the tokenizer made of the data."""
    lines = log.splitlines()
    if len(lines) > FIRST_LINES + LAST_LINES:
        lines[FIRST_LINES:-LAST_LINES] = ["…"]
    return "\n".join(lines)


def _curves(experiment: Experiment) -> list[tuple[str, float, str]]:
    found = queries.curves_of(experiment)
    titles = {"loss": _("Loss"), **METRICS, "length_ratio": _("Length ratio")}
    return [
        (title, found[name][-1][1], curve(title, found[name]))
        for name, title in titles.items()
        if name in found
    ]
