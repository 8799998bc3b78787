from multitext.checks.defaults import defaults_for
from multitext.conventions.models import Orthography
from multitext.conventions.validation import clean_edits
from multitext.languages.codes import parse_code
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role


def set_conventions(actor: Actor, language: str, edits: object) -> Orthography:
    """Replace the organization's edits to a language's conventions."""
    require_role(actor, Role.COORDINATOR)
    language = parse_code(language)
    values = {"edits": clean_edits(edits, defaults_for(language))}
    return Orthography.objects.update_or_create(language=language, defaults=values)[0]


def reset_conventions(actor: Actor, language: str) -> None:
    require_role(actor, Role.COORDINATOR)
    Orthography.objects.filter(language=parse_code(language)).delete()
