from importlib.metadata import version

from django.utils.translation import gettext as _

from multitext.datasets.actions import import_dataset
from multitext.datasets.models import Column, Dataset
from multitext.errors import RefusalError
from multitext.languages.codes import parse_code
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.web.interface.plurals import plurals_of
from multitext.web.interface.strings import ENGLISH, table_for, translations_for


def load_interface(by: Actor, slug: str, target: str, plurals_like: str = "") -> Dataset:
    """Store the interface's strings as a dataset, with the plural forms that `target` needs."""
    require_role(by, Role.COORDINATOR)
    target = parse_code(target)
    model = parse_code(plurals_like) if plurals_like else target
    if target == ENGLISH:
        raise RefusalError(_("The interface is written in English. Choose another language."))
    if not (plurals := plurals_of(model)):
        raise RefusalError(
            _("The plural rules of %(language)s are not known. Name a language with the same.")
            % {"language": model}
        )
    return import_dataset(
        by,
        slug,
        table_for(target, plurals),
        provenance={
            "interface": f"multitext {version('multitext')}",
            "target": target,
            "plural_forms": plurals.header,
        },
        origins={
            language: Column.Origin.MACHINE
            for language, catalog in translations_for(target).items()
            if catalog.last_translator == "model-translated"
        },
    )


def interface_target(dataset: Dataset) -> str:
    """The language that it was loaded for, if it holds the interface's strings."""
    return str(dataset.provenance["target"]) if "interface" in dataset.provenance else ""
