"""Everything in an organization that a model can learn from, behind one shape."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations

from django.db.models import Count, F

from multitext.datasets import queries as datasets
from multitext.datasets.models import Column, Dataset
from multitext.engines.material import Direction
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.glossary.models import Status
from multitext.glossary.queries import terms_seen_by
from multitext.languages.wording import worded
from multitext.organizations.permissions import OPERATOR
from multitext.releases import queries as releases
from multitext.workflows import versions
from multitext.workflows.models import Assignment, PostEdit, Project, Revision
from multitext.workflows.post_edits import UNTOUCHED
from multitext.workflows.queries import projects

GLOSSARY = "glossary"
FIRST_VERSION = ".v1"


@dataclass(frozen=True)
class Corpus:
    name: str
    languages: Sequence[str]
    size: int
    """It has at most so many segments."""
    read: Callable[[Sequence[str]], Table]
    """Gives a table with at least the given languages of its own."""
    is_evaluation: bool = False
    made_by_machine: frozenset[str] = frozenset()
    edited: str = ""
    """The language in which it also has each text's first version."""

    def serves(self, direction: Direction) -> bool:
        if direction.source == direction.target:
            return direction.target == self.edited
        return set(direction) <= set(self.languages)

    def rows(self, languages: Sequence[str]) -> Iterator[Row]:
        """Those with text in any of the languages, with a cell for each."""
        table = self.read([each for each in languages if each in self.languages])
        places = [table.columns.index(e) if e in table.columns else None for e in languages]
        for row in table.rows:
            texts = ["" if place is None else row.texts[place].strip() for place in places]
            if any(texts):
                yield Row(row.id, texts, row.metadata)

    def pairs(self, direction: Direction) -> Iterator[Row]:
        """Those with text on both sides."""
        rows = self.rows(columns_of(direction)) if self.serves(direction) else ()
        return (row for row in rows if all(row.texts))


def columns_of(direction: Direction) -> tuple[str, str]:
    """Within one language, a direction goes from the first version to the final text."""
    source, target = direction
    return (source + FIRST_VERSION if source == target else source), target


def corpora() -> dict[str, Corpus]:
    of_datasets = {each.pk: _of_dataset(each) for each in datasets.datasets()}
    of_projects = {
        each.pk: _of_project(each, of_datasets[each.dataset_id])
        for each in projects().filter(dataset__in=list(of_datasets))
    }
    of_releases = [
        replace(
            of_projects[each.project_id],
            name=f"release:{each.project.slug}/{each.name}",
            languages=[*each.sources, each.project.target],
            size=each.finished,
            edited="",
            read=partial(releases.table_of, each),
        )
        for each in releases.releases().filter(project__in=list(of_projects)).defer("card")
    ]
    found = [*of_projects.values(), *of_releases, *of_datasets.values(), _of_glossary()]
    return {each.name: each for each in found if each.size}


def corpus_in(offered: dict[str, Corpus], name: str) -> Corpus:
    if name not in offered:
        raise RefusalError(
            worded(
                "There is no corpus {name} with text. Name one as in dataset:seed, project:nko, "
                "release:nko/v1 or {glossary}.",
                name=repr(name),
                glossary=GLOSSARY,
            )
        )
    return offered[name]


def sizes_of(offered: Iterable[Corpus]) -> dict[str, int]:
    """The segments of each, by name. Of a project, only the finished ones count."""
    finished = Assignment.objects.filter(is_final=True).values_list("project")
    counts = dict(finished.annotate(Count("position")).order_by())
    of_projects = {corpus_of(each): counts.get(each.pk, 0) for each in projects()}
    return {each.name: of_projects.get(each.name, each.size) for each in offered}


def corpus_of(project: Project) -> str:
    return f"project:{project.slug}"


def evaluation_rows(offered: Iterable[Corpus], columns: Sequence[str]) -> list[Row]:
    """What no model may learn from, even where another corpus has copied it."""
    languages = {each.removesuffix(FIRST_VERSION) for each in columns}
    sets = (each for each in offered if each.is_evaluation and languages & {*each.languages})
    return [row for each in sets for row in each.rows(columns)]


def untouched_drafts() -> set[str]:
    """They are no references, even when approved: a model would get full marks for its own.

    A machine-made or synthetic language that a project corrects is such a draft too.
    """
    drafts = PostEdit.objects.filter(UNTOUCHED).values_list("revision__text", flat=True)
    of_machines = projects().filter(
        dataset__columns__language=F("target"),
        dataset__columns__origin__in=[Column.Origin.MACHINE, Column.Origin.SYNTHETIC],
    )
    corrected = Revision.objects.filter(project__in=of_machines, origin=Revision.Origin.EXISTING)
    return {*drafts, *corrected.values_list("text", flat=True)}


def _of_dataset(dataset: Dataset) -> Corpus:
    columns = list(dataset.columns.all())
    return Corpus(
        f"dataset:{dataset.slug}",
        [each.language for each in columns],
        dataset.segment_count,
        lambda languages: datasets.table_of(dataset),
        dataset.is_evaluation,
        frozenset(each.language for each in columns if each.origin != Column.Origin.IMPORTED),
    )


def _of_project(project: Project, dataset: Corpus) -> Corpus:
    """Its target is the final text, which an unfinished segment lacks."""
    return replace(
        dataset,
        name=corpus_of(project),
        languages=list(dict.fromkeys([*dataset.languages, project.target])),
        read=lambda languages: versions.table_of(project, with_sources=True),
        made_by_machine=dataset.made_by_machine - {project.target},
        edited=project.target,
    )


def _of_glossary() -> Corpus:
    """The approved terms, and the entries of the dictionaries."""
    terms = terms_seen_by(OPERATOR).filter(status=Status.APPROVED).order_by()

    def read(languages: Sequence[str]) -> Table:
        def rows() -> Iterator[Row]:
            for source, target in permutations(languages, 2):
                entries = terms.filter(source_language=source, target_language=target)
                for pk, *pair in entries.order_by("pk").values_list("pk", "source", "target"):
                    texts = dict(zip((source, target), pair, strict=True))
                    yield Row(str(pk), [texts.get(each, "") for each in languages])

        return Table(languages, rows())

    pairs = terms.values_list("source_language", "target_language").distinct()
    return Corpus(GLOSSARY, sorted({e for pair in pairs for e in pair}), terms.count(), read)
