"""Give a dataset's language another code, such as `zgh_Tfng` for `tzm_Tfng`."""

from django.db import transaction
from django.utils.translation import gettext_noop

from multitext.datasets import queries
from multitext.datasets.models import Dataset
from multitext.datasets.signals import languages_added
from multitext.errors import RefusalError
from multitext.languages.codes import parse_code
from multitext.languages.wording import worded
from multitext.organizations import audit
from multitext.organizations.fields import MAX_SOURCES
from multitext.organizations.hints import announce
from multitext.organizations.models import Qualification, Role
from multitext.organizations.permissions import Actor, require_role


def relabel_language(by: Actor, dataset: Dataset, old: str, new: str) -> None:
    """The memory and the lexicon follow by themselves, as they go by the columns' languages."""
    require_role(by, Role.COORDINATOR)
    old, new = parse_code(old), parse_code(new)
    with transaction.atomic():
        Dataset.objects.select_for_update().get(pk=dataset.pk)
        _check(dataset, old, new)
        queries.visible_columns().filter(dataset=dataset, language=old).update(language=new)
        _follow_in_preferences(old, new)
        message = gettext_noop("Relabelled %(old)s as %(new)s in the dataset %(dataset)s")
        audit.record(by, "dataset.relabel", message, dataset=dataset.slug, old=old, new=new)
        announce("team")
    languages_added.send(Dataset, dataset=dataset)


def _check(dataset: Dataset, old: str, new: str) -> None:
    present = [column.language for column in queries.columns_of(dataset)]
    if old not in present:
        raise RefusalError(
            worded(
                "{dataset} has no {old}. Choose from {names}.",
                dataset=dataset.slug,
                old=old,
                names=", ".join(present),
            )
        )
    if new in present:
        raise RefusalError(worded("{dataset} has {new} already.", dataset=dataset.slug, new=new))
    if project := dataset.projects.filter(target__in=[old, new]).first():
        raise RefusalError(
            worded(
                "The project {project} writes {target}, so this would turn its source into its "
                "target or the reverse. Export the dataset, and import it under the new code.",
                project=project.slug,
                target=project.target,
            )
        )


def _follow_in_preferences(old: str, new: str) -> None:
    """Whoever read the old code reads the new one, and the old one while a dataset has it."""
    remains = queries.visible_columns().filter(language=old, dataset__is_visible=True).exists()
    for skills in Qualification.objects.select_for_update():
        if old in skills.sources:
            at = skills.sources.index(old)
            skills.sources[at : at + 1] = [old, new] if remains else [new]
            skills.sources = list(dict.fromkeys(skills.sources))[:MAX_SOURCES]
            skills.save(update_fields=["sources"])
