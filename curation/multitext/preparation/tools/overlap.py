from django.utils.translation import gettext_lazy as _

from multitext.datasets.queries import dataset_named
from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.inputs import Input
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool


class Form(Making):
    suffix = "-unseen"
    advanced = ["similarity"]

    against = fields.OtherDataset(label=_("Compare with"))
    only_list = fields.switch(_("Only list them, and make no dataset"))
    similarity = fields.similarity()


def run(bench: Bench, slug: str, against: str, only_list: bool, similarity: int) -> None:
    from multitext.corpus.overlap import Overlap, without_overlap

    table, other = bench.take(), bench.consult(Input.of(dataset_named(against)))
    bench.check_room()
    rest = without_overlap(table, other, Overlap(similarity), bench.watcher)
    if not only_list:
        bench.make(slug, rest)


TOOL = Tool(
    "overlap",
    _("Overlap"),
    _("Take out the sentences that another dataset has too, such as a test set."),
    Form,
    run,
)
