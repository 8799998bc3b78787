from django.db import transaction
from django.utils.translation import gettext_noop

from multitext.checks.defaults import defaults_for
from multitext.conventions.models import Orthography
from multitext.conventions.validation import clean_edits
from multitext.languages.codes import parse_code
from multitext.organizations.audit import record
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role


@transaction.atomic
def set_conventions(by: Actor, language: str, edits: object) -> Orthography:
    """Replace the organization's edits to a language's conventions."""
    require_role(by, Role.COORDINATOR)
    language = parse_code(language)
    values = {"edits": clean_edits(edits, defaults_for(language))}
    message = gettext_noop("Changed the writing rules of %(language)s")
    record(by, "conventions.change", message, language=language)
    return Orthography.objects.update_or_create(language=language, defaults=values)[0]


@transaction.atomic
def reset_conventions(by: Actor, language: str) -> None:
    require_role(by, Role.COORDINATOR)
    language = parse_code(language)
    if Orthography.objects.filter(language=language).delete()[0]:
        message = gettext_noop("Reset the writing rules of %(language)s")
        record(by, "conventions.reset", message, language=language)
