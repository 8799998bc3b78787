"""The texts whose words are paid for."""

from collections import defaultdict
from typing import Any

from django.db.models import BigIntegerField, Case, OuterRef, Q, QuerySet, Subquery, When

from multitext.datasets.models import Column, Text
from multitext.datasets.queries import visible_columns
from multitext.payroll.models import Basis
from multitext.workflows.models import Project
from multitext.workflows.sync.sources import fallback_languages


class Sources:
    """Each project's basis. Until one is stored, it is the most widely read source language."""

    def __init__(self) -> None:
        self._columns: dict[int, dict[str, Column]] = defaultdict(dict)
        for column in visible_columns():
            self._columns[column.dataset_id][column.language] = column
        stored = {basis.project_id: basis for basis in Basis.objects.all()}
        projects = Project.objects.select_related("dataset").defer("guidelines")
        self.projects = projects.order_by("slug").in_bulk()
        self.bases = {
            project.pk: self._follow(stored.get(project.pk) or self._default(project), project)
            for project in self.projects.values()
        }

    def columns_of(self, project: Project) -> dict[str, Column]:
        columns = self._columns[project.dataset_id]
        return {code: column for code, column in columns.items() if code != project.target}

    def with_text(self, work: QuerySet[Any], project: str, segment: str) -> Any:
        """Add the `source` to count, given the fields that name a project and a segment."""
        columns = {pk: basis.column_id for pk, basis in self.bases.items() if basis.column_id}
        cases = [When(Q((project, pk)), then=column) for pk, column in columns.items()]
        texts = Text.objects.filter(segment=OuterRef(segment), column=OuterRef("counted"))
        located = work.alias(counted=Case(*cases, output_field=BigIntegerField()))
        return located.annotate(source=Subquery(texts.values("content")))

    def _default(self, project: Project) -> Basis:
        languages = fallback_languages(self.columns_of(project), project.target)
        return Basis(project=project, language=next(iter(languages), ""))

    def _follow(self, basis: Basis, project: Project) -> Basis:
        columns = self.columns_of(project)
        same = (column for column in columns.values() if column.pk == basis.column_id)
        basis.column = next(same, columns.get(basis.language))
        if basis.column:
            basis.language = basis.column.language
        return basis
