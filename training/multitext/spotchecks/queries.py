from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from multitext.engines.material import Direction
from multitext.errors import NotFoundError
from multitext.experiments.models import Experiment
from multitext.experiments.queries import with_models
from multitext.oversight.queries.segments import Standing, State, standings_of
from multitext.oversight.queries.texts import source_columns
from multitext.spotchecks.models import Misfit, Ranking
from multitext.workflows.models import Project


@dataclass(frozen=True)
class Suspect:
    """A listed segment, beside where it stands now."""

    misfit: Misfit
    standing: Standing

    @property
    def source(self) -> str:
        return next(iter(self.standing.sources.values()), "")

    @property
    def has_changed(self) -> bool:
        now = (self.source, self.standing.text, self.standing.state)
        return now != (self.misfit.source, self.misfit.text, State.FINISHED)


def ranking_of(project: Project) -> Ranking | None:
    return Ranking.objects.filter(project=project).first()


def misfits_of(project: Project, checked: bool | None = None) -> QuerySet[Misfit]:
    """Worst first, and without those that a new version has taken out of the dataset."""
    found = Misfit.objects.filter(ranking__project=project, segment__dataset=project.dataset_id)
    found = found if checked is None else found.filter(checked_at__isnull=not checked)
    return found.select_related("ranking", "segment", "checked_by__user").order_by("rank")


def misfit_numbered(project: Project, number: int) -> Misfit:
    if misfit := misfits_of(project).filter(pk=number).first():
        return misfit
    raise NotFoundError(f"The list of {project.slug} has no entry {number}.")


def suspects_of(project: Project, misfits: Sequence[Misfit]) -> list[Suspect]:
    languages = {each.ranking.source for each in misfits}
    columns = [each for each in source_columns(project) if each.language in languages]
    standings = standings_of(project, [each.segment for each in misfits], columns)
    return list(map(Suspect, misfits, standings))


def judges_of(project: Project) -> dict[Experiment, list[str]]:
    """The models that could judge its work, newest first, each with the sources that it reads."""
    sources = [each.language for each in source_columns(project)]
    return {
        each: known
        for each in with_models()
        if not each.plan.recipe.kind.is_paid  # an outside system gives no probabilities
        if (known := [s for s in sources if Direction(s, project.target) in each.plan.directions])
    }
