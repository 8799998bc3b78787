from contextlib import ExitStack
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Column
from multitext.experiments.queries import experiment_named, require_model
from multitext.jobs.models import Lane
from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool
from multitext.preparation.wording import BY_MODELS
from multitext.synthesis.options import WithModel, described, direction_of
from multitext.synthesis.originals import check_original, take_originals


class Form(WithModel, Making):
    suffix = "-paraphrased"
    advanced = ["into", "keep_originals"]

    back = forms.ChoiceField(
        label=_("Model for the way back"),
        required=False,
        help_text=_("Unless the first one translates both ways."),
    )
    keep_originals = fields.switch(_("Keep the original segments"), initial=True)

    def prepare(self) -> None:
        super().prepare()
        self.offer("back", (described(*each) for each in self.models.items()))

    def check(self, **options: Any) -> None:
        direction = direction_of(**options)
        check_original(self.dataset, direction.source)
        require_model(experiment_named(options["back"] or options["model"]), direction.backwards)


def run(
    bench: Bench, slug: str, model: str, back: str, keep_originals: bool, **options: Any
) -> None:
    from multitext.engines.synthetic.paraphrase import paraphrase, round_trip
    from multitext.synthesis.loading import recorded_model

    direction, names = direction_of(model, **options), (model, back or model)
    table = take_originals(bench, direction.source)
    bench.mark(direction.source, Column.Origin.SYNTHETIC)
    with ExitStack() as stack:
        models = {e: stack.enter_context(recorded_model(bench, e)) for e in dict.fromkeys(names)}
        how = round_trip(models[names[0]], models[names[1]], direction)
        bench.make(slug, paraphrase(table, how, bench.watcher, keep_originals=keep_originals))


TOOL = Tool(
    "round-trip",
    BY_MODELS["round-trip"],
    _("Add copies of the segments in other words, to train on. They are marked as synthetic."),
    Form,
    run,
    Lane.LONG,
)
