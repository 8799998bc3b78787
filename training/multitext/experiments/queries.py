from collections import defaultdict

from django.db.models import QuerySet
from django.db.models.fields.files import FieldFile
from django.http import FileResponse

from multitext.engines.material import Direction
from multitext.errors import NotFoundError, RefusalError
from multitext.experiments.models import COMPARE, TRANSLATE, Experiment
from multitext.jobs.models import Job, JobState
from multitext.languages.wording import worded
from multitext.outside import checking as outside

Curve = list[tuple[int, float]]


def experiments() -> QuerySet[Experiment]:
    return Experiment.objects.select_related("job").order_by("-pk")


def experiment_named(slug: str) -> Experiment:
    if experiment := experiments().filter(slug=slug).first():
        return experiment
    raise NotFoundError(worded("There is no experiment named {slug}.", slug=slug))


def taken_names() -> set[str]:
    """In lower case, since two may not differ by case alone."""
    return {each.lower() for each in Experiment.objects.values_list("slug", flat=True)}


def trial_of(experiment: Experiment, number: int) -> Job | None:
    """The finished job that tried it on a sentence."""
    trials = Job.objects.filter(function=TRANSLATE, state=JobState.DONE)
    return trials.filter(pk=number, arguments__slug=experiment.slug).first()


def comparisons() -> QuerySet[Job]:
    return Job.objects.filter(function=COMPARE, state=JobState.DONE).order_by("-pk")


def comparison_numbered(number: int) -> Job:
    if job := comparisons().filter(pk=number).first():
        return job
    raise NotFoundError(f"There is no comparison {number}.")


def curves_of(experiment: Experiment) -> dict[str, Curve]:
    curves = defaultdict(list)
    points = experiment.points.order_by("curve", "step")
    for name, step, value in points.values_list("curve", "step", "value"):
        curves[name].append((step, value))
    return dict(curves)


def with_models() -> QuerySet[Experiment]:
    """Those that can translate, each in its `plan.directions`."""
    return experiments().exclude(model="").defer("job__log")


def require_model(experiment: Experiment, direction: Direction | None = None) -> None:
    if experiment.plan.is_upload:
        raise RefusalError(
            worded("{experiment} is an uploaded output, and has no model.", experiment=experiment)
        )
    if not experiment.model:
        raise RefusalError(worded("{experiment} has no model yet.", experiment=experiment))
    outside.check_recipe(experiment.plan.recipe)
    if direction:
        require_direction(experiment, direction)


def require_direction(experiment: Experiment, direction: Direction) -> None:
    if direction not in (directions := experiment.plan.directions):
        raise RefusalError(
            worded(
                "{model} does not translate from {source} to {target}. Its directions: {known}.",
                model=experiment,
                source=direction.source,
                target=direction.target,
                known=", ".join(each.label for each in directions),
            )
        )


def require_scores(experiment: Experiment) -> None:
    if not experiment.scores:
        raise RefusalError(worded("{experiment} has no scores yet.", experiment=experiment))


def model_file(experiment: Experiment) -> FieldFile:
    if not experiment.model:
        raise NotFoundError(worded("{experiment} has no model.", experiment=experiment))
    return experiment.model.open()


def download_of(experiment: Experiment) -> FileResponse:
    return FileResponse(model_file(experiment), as_attachment=True, filename=f"{experiment}.zip")
