"""A project of each workflow, part done. Each function takes the team in order of level."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from multitext.datasets.actions import import_dataset
from multitext.formats.table import Row, Table
from multitext.organizations.models import Member
from multitext.organizations.permissions import OPERATOR
from multitext.site.demo import texts
from multitext.site.demo.team import NKO, SOURCES, SPANISH
from multitext.workflows.actions.projects import NewProjectSettings, create_project
from multitext.workflows.actions.releases import withdraw
from multitext.workflows.models import Assignment, PastHolder, Project
from multitext.workflows.sync.exchange import sync
from multitext.workflows.sync.messages import Action, ActionType

ENGLISH = SOURCES[0]
SUBMITTED_BY_ROUND = (12, 8, 5, 1)
TRANSLATIONS = [
    ("nko", "English to Nko", NKO, texts.NKO),
    ("spanish", "English to Spanish", SPANISH, texts.SPANISH),
]
ASIDE: NewProjectSettings = {"grace_seconds": 0, "priority": -1}


def start_translations(team: Sequence[Member]) -> None:
    """Every other translation lacks its full stop, which the first review adds."""
    titles = [title for title, count in texts.DOCUMENTS.items() for _ in range(count)]
    rows = [
        Row(str(number), pair, {"title": title})
        for number, (pair, title) in enumerate(zip(texts.SENTENCES, titles, strict=True), 1)
    ]
    table = Table(SOURCES, rows, metadata=["title"])
    dataset = import_dataset(OPERATOR, "daily-life", table, name="Daily life")
    for slug, name, target, good in TRANSLATIONS:
        project = create_project(
            OPERATOR, slug, dataset, target, name=name, grace_seconds=0, guidelines=texts.GUIDELINES
        )
        drafts = [text if number % 2 else text[:-1] for number, text in enumerate(good)]
        for round, (member, count) in enumerate(zip(team, SUBMITTED_BY_ROUND, strict=True)):
            typed = (good if round else drafts)[:count]
            _work(member, project, round, [{"text": text} for text in typed])
        read = {"project": slug, "version": project.guidelines_version}
        for member in team[:-1]:
            sync(member, [_action(ActionType.ACKNOWLEDGE, **read)])


def start_correction(team: Sequence[Member]) -> None:
    table = numbered([ENGLISH, SPANISH], texts.NOTICES)
    dataset = import_dataset(OPERATOR, "notices", table, name="Health notices")
    settings = ASIDE | {"name": "Correct the health notices"}
    project = create_project(OPERATOR, "notices", dataset, SPANISH, "correction", **settings)
    mended = [{"text": text, "error_types": errors} for text, errors in texts.CORRECTIONS]
    _work(team[1], project, 1, mended)


def start_peer_validation(team: Sequence[Member]) -> None:
    sources = [*(source for source, _ in texts.PHRASES), *texts.OPEN_PHRASES]
    table = numbered([ENGLISH], [[source] for source in sources])
    dataset = import_dataset(OPERATOR, "phrases", table, name="Phrases")
    settings = ASIDE | {"name": "A shared phrase book"}
    project = create_project(OPERATOR, "phrases", dataset, SPANISH, "peer", **settings)
    for round, member in enumerate(team[:3]):
        done = texts.PHRASES[: len(texts.PHRASES) - round]
        _work(member, project, round, [{"text": text} for _, text in done])
    source, text = texts.OWN_PAIR
    pair = {"project": project.slug, "language": ENGLISH, "source": source, "text": text}
    sync(team[0], [_action(ActionType.CONTRIBUTE, **pair)])


def raise_flag(member: Member) -> None:
    held = sync(member).leases[0].assignment
    question = {"assignment": held.pk, "text": texts.QUESTION, "flag": "question"}
    sync(member, [_action(ActionType.COMMENT, **question)])


def free_leases() -> None:
    """Without a trace, which would crowd each segment's history."""
    withdraw(OPERATOR, Assignment.objects.all())
    PastHolder.objects.all().delete()


def numbered(languages: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    return Table(languages, [Row(str(number), row) for number, row in enumerate(rows, 1)])


def _work(member: Member, project: Project, round: int, answers: Sequence[dict[str, Any]]) -> None:
    """Submit a round of the first segments, one for each answer."""
    free_leases()
    held = [lease.assignment for lease in sync(member).leases if lease.project == project]
    due = [each for each in held if each.round == round and each.position <= len(answers)]
    sync(
        member,
        [_action(ActionType.SUBMIT, assignment=a.pk, **answers[a.position - 1]) for a in due],
    )


def _action(type: ActionType, **fields: Any) -> Action:
    return Action(str(uuid4()), type, **fields)
