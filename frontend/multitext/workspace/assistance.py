"""Gather all the help for some leases, in a number of queries that does not grow with them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from multitext.corpus.phrases.suggestions import Entry
from multitext.drafts.actions.stock import offer_drafts
from multitext.glossary.queries import FoundTerm, terms_for
from multitext.lexicon.queries import translations_for
from multitext.memory.queries import Match, matches_for
from multitext.organizations.models import Member
from multitext.workflows.comments import threads_of
from multitext.workflows.context import Context, contexts_of
from multitext.workflows.models import Comment, Draft, PostEdit, Project
from multitext.workflows.post_edits import post_edits_of
from multitext.workflows.queries import leased
from multitext.workflows.sync.exchange import Lease, leases_of
from multitext.workflows.sync.visit import Visit

SOURCES_SEARCHED = 3
MAX_MATCHES = 3


@dataclass
class Help:
    """Each match, translation and term is paired with the source language it was found in."""

    lease: Lease
    language: str
    context: Context
    comments: list[Comment]
    matches: list[tuple[str, Match]] = field(default_factory=list)
    translations: list[tuple[str, Entry]] = field(default_factory=list)
    terms: list[tuple[str, FoundTerm]] = field(default_factory=list)
    draft: Draft | None = None
    post_edit: PostEdit | None = None
    """For a reviewer."""


def help_for(member: Member, assignment_ids: Collection[int]) -> list[Help]:
    """For those of the assignments that the member holds."""
    held = leased().filter(holder=member, pk__in=assignment_ids).values_list("pk", flat=True)
    leases = leases_of(Visit.by(member), list(held))
    threads = threads_of(lease.assignment for lease in leases)
    groups: dict[tuple[Project, str], list[Lease]] = defaultdict(list)
    for lease in leases:
        groups[lease.project, next(iter(lease.sources), "")].append(lease)
    found = []
    for (project, language), group in groups.items():
        contexts = contexts_of(project, language, group)
        for lease in group:
            thread = threads[project.pk, lease.assignment.segment_id]
            found.append(Help(lease, language, contexts[lease.assignment.pk], thread))
    _search(found, quotes_others=not member.is_volunteer)
    _add_drafts([each for each in found if each.lease.project.has_had_drafts])
    return found


def _add_drafts(found: list[Help]) -> None:
    groups: dict[tuple[Project, bool], dict[int, Help]] = defaultdict(dict)
    for each in found:
        assignment = each.lease.assignment
        groups[each.lease.project, bool(assignment.round)][assignment.segment_id] = each
    for (project, is_review), group in groups.items():
        if is_review:
            for segment_id, post_edit in post_edits_of(project, group).items():
                group[segment_id].post_edit = post_edit
        else:
            for segment_id, draft in offer_drafts(project, group).items():
                group[segment_id].draft = draft


def _search(found: list[Help], *, quotes_others: bool) -> None:
    """The memory and the lexicon quote the organization's other work: not for volunteers."""
    by_pair: dict[tuple[str, str, int | None], list[Help]] = defaultdict(list)
    for each in found:
        project = each.lease.project
        # An evaluation set is in the memory for its own projects only.
        own = project.dataset_id if project.dataset.is_evaluation else None
        for source in list(each.lease.sources)[:SOURCES_SEARCHED]:
            by_pair[source, project.target, own].append(each)
    for (source, target, own), group in by_pair.items():
        asked = (source, target, [each.lease.sources[source] for each in group])
        for each, terms in zip(group, terms_for(*asked), strict=True):
            each.terms += [(source, term) for term in terms]
        if not quotes_others:
            continue
        answers = (matches_for(*asked, own=own), translations_for(*asked))
        for each, matches, translations in zip(group, *answers, strict=True):
            each.matches += [(source, match) for match in matches]
            each.translations += [(source, entry) for entry in translations]
    for each in found:
        # The text under correction is in the memory too, and is no second opinion on itself.
        corrected = each.context.versions[:1] if each.lease.project.rules.corrects else ()
        each.matches = _best([pair for pair in each.matches if pair[1].target not in corrected])


def _best(matches: list[tuple[str, Match]]) -> list[tuple[str, Match]]:
    """A translation that was found through several source languages is shown once."""
    by_text: dict[str, tuple[str, Match]] = {}
    for language, match in sorted(matches, key=lambda pair: -pair[1].score):
        by_text.setdefault(match.target, (language, match))
    return list(by_text.values())[:MAX_MATCHES]
