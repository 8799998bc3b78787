from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool

METHODS = {
    "random": _("Any segments"),
    "stratified": _("The same mix of lengths, or of a metadata field"),
    "longest": _("The longest sentences"),
    "vocabulary": _("Their share of the rare words"),
}
SIZE = _("A share, such as 0.1, or a number of segments.")


class Form(Making):
    suffix = ""
    parts = ("-train", "-dev", "-test")
    advanced = ["language", "by", "together", "similarity", "seed"]

    languages = fields.Languages(label=_("Languages"))
    method = forms.ChoiceField(
        label=_("Dev and test get"), choices=METHODS.items(), initial="random"
    )
    dev = forms.FloatField(label=_("Size of dev"), initial=0.1, min_value=0, help_text=SIZE)
    test = forms.FloatField(label=_("Size of test"), initial=0.1, min_value=0, help_text=SIZE)
    evaluation = fields.switch(_("Mark dev and test as evaluation sets"), initial=True)
    language = fields.Language(label=_("Count the words of"), required=False)
    by = forms.ChoiceField(label=_("Keep the mix of"), required=False)
    together = forms.ChoiceField(
        label=_("Keep together"),
        required=False,
        help_text=_("Segments with the same value, such as a document, stay in one part."),
    )
    similarity = fields.similarity()
    seed = fields.seed()

    def prepare(self) -> None:
        names = self.dataset.metadata_names
        for field in ("by", "together"):
            self.offer(field, zip(names, names, strict=True))
        if "original" in names:  # augmented copies must not leave their original
            self.fields["together"].initial = "original"
        self.fields["slug"].help_text = "…" + ", …".join(self.parts)


def run(bench: Bench, slug: str, languages: list[str], evaluation: bool, **options: Any) -> None:
    from multitext.corpus.splitting.split import Splitting, split

    splitting, table = Splitting(**options), bench.take(languages=languages)
    bench.check_room()
    for name, part in split(table, splitting, bench.watcher).items():
        bench.make(f"{slug}-{name}", part, is_evaluation=evaluation and name != "train")


TOOL = Tool(
    "split",
    _("Split"),
    _("Make train, dev and test datasets that share no sentence."),
    Form,
    run,
)
