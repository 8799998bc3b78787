"""Check what a coordinator asks for, before any work is done."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, ProhibitNullCharactersValidator
from django.utils.translation import gettext as _

from multitext.releases.licences import allowed_by
from multitext.releases.models import Release, refuse_email
from multitext.releases.queries import releases_of, source_columns
from multitext.releases.questions import MAX_ANSWER_LENGTH, QUESTIONS, REQUIRED
from multitext.workflows.models import Project

ANSWER_CHECKS = (
    MaxLengthValidator(MAX_ANSWER_LENGTH),
    ProhibitNullCharactersValidator(),
    refuse_email,
)
MADE_LATER = ("segments", "finished", "card", "file", "size", "sha256", "created_at")


class Choices(TypedDict, total=False):
    licence: str
    source_licence: str
    sources: Sequence[str]
    answers: Mapping[str, str]


def usual_choices(project: Project) -> Choices:
    """Those of the previous release, which hold wherever nothing else is chosen."""
    languages = [column.language for column in source_columns(project)]
    if (previous := releases_of(project).first()) is None:
        return {"sources": languages, "answers": {}}
    return {
        "licence": previous.licence,
        "source_licence": previous.source_licence,
        "sources": [language for language in previous.sources if language in languages],
        "answers": previous.answers,
    }


def planned(project: Project, name: str, choices: Choices) -> Release:
    """A valid release that has no file yet."""
    usual = usual_choices(project)
    answers = {**usual["answers"], **choices.get("answers", {})}
    release = Release(project=project, name=name, **(usual | choices))
    release.answers = {key: text.strip().replace("\r\n", "\n") for key, text in answers.items()}
    release.sources = list(dict.fromkeys(release.sources))
    release.clean_fields(exclude=MADE_LATER)
    if faults := {**dict(_faults(release)), **dict(_faults_in(release.answers))}:
        raise ValidationError(faults)
    return release


def _faults(release: Release) -> Iterator[tuple[str, str]]:
    if releases_of(release.project).filter(name__iexact=release.name).exists():
        yield "name", _("A release has this name already.")
    if release.licence not in (allowed := allowed_by(release.source_licence)):
        message = _("The licence of the source texts allows only: %(licences)s.")
        yield "licence", message % {"licences": ", ".join(allowed)}
    languages = [column.language for column in source_columns(release.project)]
    if not set(release.sources) <= set(languages):
        yield "sources", _("Choose from: %(choices)s.") % {"choices": ", ".join(languages)}


def _faults_in(answers: Mapping[str, str]) -> Iterator[tuple[str, str | ValidationError]]:
    if not answers.keys() <= QUESTIONS.keys():
        yield "answers", _("Choose from: %(choices)s.") % {"choices": ", ".join(QUESTIONS)}
    if not answers.get(REQUIRED):
        yield REQUIRED, _("Say where the source texts come from.")
    for key, text in answers.items():
        try:
            for check in ANSWER_CHECKS:
                check(text)
        except ValidationError as fault:
            yield key, fault
