"""Leases as JSON. Plain dictionaries, because serializers would double the time of a batch."""

from collections.abc import Collection, Iterable
from typing import Any

from django.utils.translation import get_language

from multitext.languages.codes import direction_of, html_tag
from multitext.languages.names import name_of
from multitext.workflows.error_types import label_of
from multitext.workflows.models import Assignment, Project
from multitext.workflows.sync.briefs import Brief
from multitext.workflows.sync.exchange import Lease

Json = dict[str, Any]


def place(assignment: Assignment, project: Project, segment_key: str) -> Json:
    return {"project": project.slug, "segment": segment_key, "round": assignment.round}


def place_and_sources(lease: Lease) -> Json:
    origins = lease.sources.origins
    sources = [
        {"language": code, "text": text} | ({"origin": origins[code]} if code in origins else {})
        for code, text in lease.sources.items()
    ]
    return {**place(lease.assignment, lease.project, lease.segment_key), "sources": sources}


def brief(given: Brief) -> Json:
    labels = [{"name": name, "label": label_of(name)} for name in given.error_types]
    return {name: value for name, value in (vars(given) | {"error_types": labels}).items() if value}


def catalog(
    leases: Collection[Lease], others: Collection[Project] = (), languages: Iterable[str] = ()
) -> Json:
    """The names and directions that a device needs to show some leases."""
    projects = {*others, *(lease.project for lease in leases)}
    sources = {code for lease in leases for code in lease.sources}.union(languages)
    return {
        "projects": {
            each.slug: {"name": each.name, "target": each.target, "priority": each.priority}
            for each in projects
        },
        "languages": {
            code: {
                "name": name_of(code, get_language()),
                "tag": html_tag(code),
                "direction": direction_of(code),
            }
            for code in sorted(sources.union(project.target for project in projects))
        },
    }
