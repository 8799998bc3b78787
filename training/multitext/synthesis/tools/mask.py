from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Column
from multitext.experiments.pretrained import check_model
from multitext.jobs.models import Lane
from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool
from multitext.preparation.wording import BY_MODELS
from multitext.synthesis.originals import check_original, take_originals


class Form(Making):
    suffix = "-paraphrased"
    advanced = ["copies", "rate", "keep_originals", "seed"]

    model = forms.ChoiceField(
        label=_("Model"),
        help_text=_("A masked language model, such as BERT. The site’s operator lists them."),
    )
    language = fields.Language(label=_("Language to change"))
    copies = fields.copies()
    rate = fields.rate()
    keep_originals = fields.switch(_("Keep the original segments"), initial=True)
    seed = fields.seed()

    def prepare(self) -> None:
        self.offer("model", ((name, name) for name in settings.MASKED_MODELS))

    def check(self, **options: Any) -> None:
        check_original(self.dataset, options["language"])


def run(bench: Bench, slug: str, model: str, keep_originals: bool, **options: Any) -> None:
    from multitext.engines.synthetic.paraphrase import Masking, masked, paraphrase

    check_model(model, settings.MASKED_MODELS)  # the list may have changed while the job waited
    table = take_originals(bench, options["language"])
    how, source = masked(model, Masking(**options))
    bench.rely_on(f"model {source}", [], source)
    bench.mark(how.language, Column.Origin.SYNTHETIC)
    bench.make(slug, paraphrase(table, how, bench.watcher, keep_originals=keep_originals))


TOOL = Tool(
    "mask",
    BY_MODELS["masked"],
    _("Add copies of the segments in other words, to train on. They are marked as synthetic."),
    Form,
    run,
    Lane.LONG,
)
