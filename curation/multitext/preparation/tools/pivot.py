from typing import Any

from django.utils.translation import gettext_lazy as _

from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool


class Form(Making):
    suffix = "-joined"
    advanced = ["pivot"]

    others = fields.OtherDatasets(label=_("Other datasets"))
    loose = fields.switch(_("Overlook case, tone marks and punctuation"))
    partial = fields.switch(_("Keep segments that lack a language"))
    pivot = fields.Language(
        label=_("Shared language"), required=False, help_text=_("If they share several.")
    )


def run(bench: Bench, slug: str, others: list[str], **options: Any) -> None:
    from multitext.corpus.pivoting import Pivoting, pivot

    bitexts = {name: bench.take(name) for name in (bench.dataset.slug, *others)}
    bench.check_room()
    bench.make(slug, pivot(bitexts, Pivoting(**options), bench.watcher))


TOOL = Tool(
    "pivot",
    _("Join datasets"),
    _("Join datasets into one with all their languages, where they share the same text."),
    Form,
    run,
)
