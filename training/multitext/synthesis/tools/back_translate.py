from typing import Any

from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Column
from multitext.jobs.models import Lane
from multitext.preparation.bench import Bench
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool
from multitext.preparation.wording import BY_MODELS
from multitext.synthesis.options import WithModel, direction_of
from multitext.synthesis.originals import check_original, take_originals


class Form(WithModel, Making):
    suffix = "-back-translated"
    advanced = ["into"]

    def check(self, **options: Any) -> None:
        check_original(self.dataset, direction_of(**options).source)


def run(bench: Bench, slug: str, **options: Any) -> None:
    from multitext.engines.synthetic.back_translation import back_translate
    from multitext.synthesis.loading import recorded_model

    direction = direction_of(**options)
    table = take_originals(bench, direction.source, only=[direction.source])
    bench.mark(direction.target, Column.Origin.SYNTHETIC)
    with recorded_model(bench, options["model"]) as model:
        bench.make(slug, back_translate(table, model, direction, bench.watcher))


TOOL = Tool(
    "back-translate",
    BY_MODELS["back-translation"],
    _("Make synthetic pairs of text in one language, to train a model that translates into it."),
    Form,
    run,
    Lane.LONG,
)
