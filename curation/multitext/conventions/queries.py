from dataclasses import replace

from multitext.checks.conventions import Conventions
from multitext.checks.defaults import defaults_for
from multitext.conventions.models import Orthography
from multitext.workflows.queries import projects


def conventions_of(language: str) -> Conventions:
    edited = Orthography.objects.filter(language=language).first()
    return replace(defaults_for(language), **(edited.edits if edited else {}))


def written_languages() -> list[str]:
    """The languages that the organization translates into, or has conventions for."""
    edited = Orthography.objects.values_list("language", flat=True)
    return sorted({*projects().values_list("target", flat=True), *edited})
