from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.corpus.augmenting.edit_pairs import Pairing, edit_pairs
from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.inputs import Input
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool
from multitext.workflows.queries import project_named
from multitext.workflows.versions import table_of


class Form(Making):
    suffix = "-edits"

    project = forms.ChoiceField(label=_("Project"))
    to_final = fields.switch(_("Pair each version with the last one, not with the next"))
    keep_unchanged = fields.switch(_("Keep reviews that changed nothing"))

    def prepare(self) -> None:
        self.offer("project", self.dataset.projects.order_by("name").values_list("slug", "name"))


def run(bench: Bench, slug: str, project: str, **options: Any) -> None:
    found = project_named(project)
    rounds = table_of(found).columns[1:]
    log = bench.consult(
        Input(f"project {project}", partial(table_of, found), rounds, bench.dataset)
    )
    bench.inherit(bench.dataset)
    pairs = edit_pairs(log, Pairing(found.target, **options), bench.watcher)
    if origin := bench.origins.get(found.target):  # a correction starts from the dataset's text
        bench.mark(pairs.columns[0], origin)
    bench.make(slug, pairs)


TOOL = Tool(
    "edits",
    _("Edit pairs"),
    _("Make a dataset of a project's texts before and after each review."),
    Form,
    run,
)
