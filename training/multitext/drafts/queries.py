from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from multitext.datasets.models import Text
from multitext.datasets.queries import columns_of, visible_columns
from multitext.drafts.models import Drafting, Retraining
from multitext.engines.material import Direction
from multitext.experiments.corpora import corpus_of
from multitext.experiments.models import Experiment
from multitext.experiments.plans import Use
from multitext.workflows.models import Draft, Project


def draftings() -> QuerySet[Drafting]:
    found = Drafting.objects.select_related("project__dataset", "model", "job")
    return found.defer("job__log").order_by("pk")


def drafting_of(project: Project) -> Drafting:
    """One that nobody has set is not stored."""
    return draftings().filter(project=project).first() or Drafting(project=project)


def in_use() -> QuerySet[Drafting]:
    """A dataset can become an evaluation set at any time, so this is asked each time."""
    return draftings().filter(model__isnull=False, project__dataset__is_evaluation=False)


def offering() -> QuerySet[Drafting]:
    return in_use().filter(is_on=True)


def sources_for(project: Project, models: Iterable[Experiment]) -> dict[Experiment, list[str]]:
    """The models that can serve a project, each with the project's sources that it reads."""
    present = {column.language for column in columns_of(project.dataset)}
    directions = [Direction(language, project.target) for language in present]
    found = {
        model: [each.source for each in model.plan.directions if each in directions]
        for model in models
    }
    return {model: sources for model, sources in found.items() if sources}


def source_texts(drafting: Drafting) -> QuerySet[Text]:
    """For a subquery: the text that the model reads of the outer row's `segment`."""
    columns = visible_columns().filter(
        dataset=drafting.project.dataset_id, language=drafting.language
    )
    return Text.objects.filter(segment=OuterRef("segment"), column__in=list(columns))


def valid_drafts(drafting: Drafting) -> QuerySet[Draft]:
    """Of the sources as they now stand. An earlier model's serve until they are replaced."""
    same_source = source_texts(drafting).filter(content=OuterRef("source"))
    return drafting.project.drafts.filter(Exists(same_source), is_current=True)


def retrainings_of(project: Project) -> QuerySet[Retraining]:
    return project.retrainings.order_by("-number")


def finished_count(drafting: Drafting) -> int:
    """The finished segments that the model could learn from."""
    finished = drafting.project.assignments.filter(is_final=True)
    return finished.filter(Exists(source_texts(drafting))).count()


def learned_count(project: Project, model: Experiment) -> int:
    """How many of those the model had, or a retraining that did not fail."""
    tried = retrainings_of(project).exclude(state=Retraining.State.FAILED)
    read = sum(
        each["segments"] + each["overlap"] + each["evaluation"]
        for each in model.counts
        if each["corpus"] == corpus_of(project) and each["use"] != Use.MONO
    )
    return max(read, tried.values_list("finished", flat=True).first() or 0)
