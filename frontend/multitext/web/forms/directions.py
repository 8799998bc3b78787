"""Languages and directions, as the pages of models name them."""

from collections.abc import Iterable

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from multitext.languages.names import name_of


def direction_label(source: str, target: str) -> str:
    names = {"source": name_of(source, get_language()), "target": name_of(target, get_language())}
    return _("%(source)s to %(target)s") % names


def language_labels(codes: Iterable[str]) -> dict[str, str]:
    return {code: f"{name_of(code, get_language())} · {code}" for code in sorted(set(codes))}
