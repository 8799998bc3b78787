from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.corpus.transliteration.rules import included, included_text
from multitext.corpus.transliteration.transliterate import Transliterating, transliterate
from multitext.datasets.models import Column
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.languages.codes import script_of
from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool


class Form(Making):
    suffix = "-transliterated"
    advanced = ["target"]

    language = fields.Language(label=_("Language"))
    table = forms.ChoiceField(label=_("Rule table"), required=False)
    rules = fields.Document(
        label=_("Your own table"), help_text=_("Download a table, edit it, and give it here.")
    )
    add_here = fields.switch(
        _("Add the language to this dataset, and make no new one"),
        _("Translators in its projects can then choose to see it."),
    )
    target = forms.CharField(
        label=_("New code"),
        required=False,
        max_length=64,
        widget=forms.TextInput(fields.CODE),
        help_text="nqo_Latn",
    )

    def prepare(self) -> None:
        """Suggest a table for a script other than Latin, which most readers need least."""
        self.offer("table", ((name, name) for name in included()))
        tables = {Transliterating(name).rules().source: name for name in included()}
        for language in reversed(self.codes):
            if (script := script_of(language)) in tables and script != "Latn":
                self.fields["language"].initial = language
                self.fields["table"].initial = tables[script]

    def clean(self) -> dict[str, Any]:
        """The record must not name a table that the user's own has replaced."""
        options = super().clean()
        return options | {"table": ""} if options.get("rules") else options

    def check(self, **options: Any) -> None:
        if not (options["table"] or options["rules"]):
            raise RefusalError(_("Choose a table, or give your own."))
        transliterate(Table(self.codes, []), _chosen(**options))


def _chosen(table: str, rules: str, language: str, target: str, **others: Any) -> Transliterating:
    return Transliterating("your table" if rules else table, rules, language, target)


def run(bench: Bench, slug: str, add_here: bool, **options: Any) -> None:
    chosen = _chosen(**options)
    table = transliterate(bench.take(), chosen, bench.watcher)
    bench.rely_on(chosen.table, [], chosen.text or included_text(chosen.table))
    new = table.columns[-1]
    bench.mark(new, Column.Origin.MACHINE)
    bench.mark(new, bench.origins[chosen.language])
    if add_here:
        rows = (Row(row.id, row.texts[-1:]) for row in table.rows)
        bench.add_languages(replace(table, columns=[new], rows=rows))
    else:
        bench.make(slug, table)


TOOL = Tool(
    "transliterate",
    _("Transliterate"),
    _("Write a language in another script, as a machine-made source for translators."),
    Form,
    run,
)
