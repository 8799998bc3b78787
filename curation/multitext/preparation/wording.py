"""The tools' fixed words, as people read them."""

from django.utils.translation import gettext_lazy as _

REASONS = {
    "copy": _("Copy of the source"),
    "duplicate": _("Duplicate"),
    "empty": _("A text is missing"),
    "kept_whole": _("Kept whole"),
    "language": _("Wrong language"),
    "length": _("Too short or too long"),
    "missing": _("Not in every dataset"),
    "ratio": _("Very different lengths"),
    "reworded": _("Worded differently"),
    "same": _("Same sentence"),
    "script": _("Another script"),
    "similar": _("Similar sentence"),
    "too_long": _("Too short or too long"),
    "unchanged": _("Nothing to change"),
    "unmapped": _("Letters without a rule"),
    "unmatched": _("No match"),
}
BY_MODELS = {
    "back-translation": _("Back-translate"),
    "round-trip": _("Translate there and back"),
    "masked": _("Replace words with a language model"),
}
PLOTS = {
    "words": _("Commonest words"),
    "characters": _("Commonest characters"),
    "unseen": _("Commonest unknown words"),
    "lengths": _("Segments by their number of words"),
    "ratios": _("Segments by their length ratio to the first language"),
    "rare": _("Different words by how often they occur"),
    "ranks": _("Word frequency by rank"),
    "scripts": _("Letters by script"),
}
