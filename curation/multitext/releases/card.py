"""The dataset card and the licence's notice. Both are in English, as their readers expect."""

import re
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from multitext.corpus.describing.statistics import Statistics
from multitext.datasets.models import Column
from multitext.datasets.queries import columns_of
from multitext.languages.codes import script_of
from multitext.languages.names import name_of
from multitext.releases.figures import Figures
from multitext.releases.licences import LICENCES
from multitext.releases.models import Credit, Release
from multitext.releases.queries import releases_of
from multitext.workflows.models import Comment
from multitext.workflows.queries import acknowledged_by

MARKUP = re.compile(r"[\\`*_\[\]<>|#&~]")
BLANK_LINES = re.compile(r"\n{3,}")


def card_of(release: Release, figures: Figures, statistics: Statistics) -> str:
    project = release.project
    people = figures.translators | figures.reviewers
    origins = {column.language: column.origin for column in columns_of(project.dataset)}
    flags = project.comments.filter(flag__in=Comment.Flag.values, settled_at=None)
    earlier = releases_of(project).values_list("name", "created_at", "finished", "sha256")
    with translation.override("en"):
        context = {
            "language": name_of(project.target),
            "iso_639": project.target[:3],
            "script": script_of(project.target),
            "workflow": project.rules.label,
            "counts": figures.counts,
            "unfinished": release.segments - release.finished,
            "statistics": statistics.languages,
            "made": {code: by for code, by in origins.items() if by != Column.Origin.IMPORTED},
            "left_out": sorted(origins.keys() - {project.target, *release.sources}),
            "credits": _credits(figures),
            "people": len(people),
            "acknowledged": len(people & {each.pk for each in acknowledged_by(project)}),
            "reviews": sorted(figures.reviews.items()),
            "edits": figures.edits.result().rounds,
            "changes": figures.changes.result(),
            "error_types": [(_plain(name), n) for name, n in figures.error_types.most_common()],
            "drafts": sorted(figures.drafts.items()),
            "flags": flags.count(),
            "earlier": earlier,
        }
        return _render("releases/card.md", release, context)


def notice_of(release: Release) -> str:
    return _render("releases/licence.txt", release, {})


def _credits(figures: Figures) -> list[dict[str, Any]]:
    chosen = dict(Credit.objects.exclude(name="").values_list("member", "name"))
    return [
        {
            "part": part,
            "count": len(people),
            "names": sorted(_plain(chosen[pk]) for pk in people & chosen.keys()),
            "unnamed": len(people - chosen.keys()),
        }
        for part, people in (("Translation", figures.translators), ("Review", figures.reviewers))
        if people
    ]


def _plain(text: str) -> str:
    """A member's name must not become a link or a picture where the card is shown."""
    return MARKUP.sub(r"\\\g<0>", text)


def _render(template: str, release: Release, context: dict[str, Any]) -> str:
    shared = {
        "release": release,
        "project": release.project,
        "organization": release.project.organization.name,
        "answers": release.answers,
        "licence": LICENCES[release.licence],
        "source_licence": LICENCES.get(release.source_licence),
    }
    return BLANK_LINES.sub("\n\n", render_to_string(template, shared | context)).strip() + "\n"
