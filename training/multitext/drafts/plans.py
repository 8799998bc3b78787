"""How a project's model is trained again."""

import msgspec

from multitext.errors import RefusalError
from multitext.experiments.corpora import corpus_of
from multitext.experiments.models import Experiment
from multitext.experiments.plans import Choice, Plan, Use
from multitext.languages.wording import worded
from multitext.workflows.models import Project


def plan_after(model: Experiment, project: Project) -> Plan:
    """The model's own recipe and corpora, with the project's finished segments among them."""
    plan, corpus = model.plan, corpus_of(project)
    uses = {each.use for each in plan.corpora if each.corpus == corpus} - {Use.MONO}
    if not plan.recipe.is_tuned:
        raise RefusalError(
            worded("{model} is used without training, so it cannot be retrained.", model=model)
        )
    if uses - {Use.TRAIN}:
        raise RefusalError(
            worded(
                "{model} has {corpus} as its “{use}” data, so cannot train on it.",
                model=model,
                corpus=corpus,
                use=Use(min(uses)).label,
            )
        )
    added = [] if uses else [Choice(corpus, Use.TRAIN.value)]
    return msgspec.structs.replace(plan, corpora=[*plan.corpora, *added])
