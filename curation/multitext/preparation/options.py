"""A tool's options are one form, by which the page and the API both read and check them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any, ClassVar

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from multitext.datasets.actions import check_slug_is_free
from multitext.datasets.models import Dataset
from multitext.datasets.queries import datasets, visible_columns
from multitext.errors import RefusalError
from multitext.languages.names import name_of
from multitext.preparation import fields

MAX_SLUG = 58
"""Leaves room for `-train`."""
NOTHING = ("", "—")


class Options(forms.Form):
    advanced: ClassVar[Sequence[str]] = ()
    """The fields that most people leave alone."""

    def __init__(self, dataset: Dataset, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files)
        self.dataset = dataset
        self.codes = [column.language for column in dataset.columns.all()]
        labelled = [(code, f"{name_of(code, get_language())} · {code}") for code in self.codes]
        for name, field in self.fields.items():
            if isinstance(field, fields.Language):
                self.offer(name, labelled)
            elif isinstance(field, fields.Languages):
                self.offer(name, labelled)
                field.initial = self.codes
            elif isinstance(field, fields.OtherDataset | fields.OtherDatasets):
                self.offer(name, self._related())
        self.prepare()

    @classmethod
    def read(cls, dataset: Dataset, values: Mapping[str, Any]) -> dict[str, Any]:
        """Clean options that come as JSON. One that is left out has its default."""
        blank = cls(dataset)
        faults = {name: _fault(blank.fields, name, value) for name, value in values.items()}
        if any(faults.values()):
            raise forms.ValidationError({name: fault for name, fault in faults.items() if fault})
        typed = {name: str(value) for name, value in values.items() if type(value) is int}
        form = cls(dataset, {**blank.defaults(), **values, **typed})  # a huge int is no float
        if not form.is_valid():
            raise forms.ValidationError(form.errors.as_data())
        return form.cleaned_data

    def defaults(self) -> dict[str, Any]:
        return {name: field.initial for name, field in self.fields.items()}

    def prepare(self) -> None:
        """Set the choices and defaults that depend on the dataset."""

    def check(self, **options: Any) -> None:
        """Refuse valid options that do not go together."""

    def offer(self, name: str, choices: Iterable[tuple[str, Any]]) -> None:
        field: Any = self.fields[name]
        choices = list(choices)
        if isinstance(field, fields.Several):
            field.choices = choices
        elif field.required:
            field.choices, field.initial = choices, choices[0][0] if choices else None
        else:
            field.choices = [NOTHING, *choices]

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.check(**self.cleaned_data)
            except RefusalError as refusal:
                self.add_error(None, str(refusal))
        return self.cleaned_data

    def _related(self) -> list[tuple[str, str]]:
        sharing = visible_columns().filter(language__in=self.codes).values("dataset")
        others = datasets().filter(pk__in=sharing).exclude(pk=self.dataset.pk)
        return [
            (slug, slug) for slug in others.prefetch_related(None).values_list("slug", flat=True)
        ]


class Making(Options):
    """The options of a tool that makes datasets."""

    suffix: ClassVar[str]
    parts: ClassVar[Sequence[str]] = ("",)
    """What the datasets' slugs end in."""

    slug = forms.SlugField(
        label=_("New dataset"), max_length=MAX_SLUG, widget=forms.TextInput(fields.CODE)
    )

    def __init__(self, dataset: Dataset, data: Any = None, files: Any = None) -> None:
        super().__init__(dataset, data, files)
        self.fields["slug"] = self.fields.pop("slug")  # last
        stem = dataset.slug[: MAX_SLUG - len(self.suffix) - 4] + self.suffix
        alike = datasets().filter(slug__istartswith=stem).values_list("slug", flat=True)
        taken = set(map(str.lower, alike))
        slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        self.fields["slug"].initial = next(
            slug for slug in slugs if taken.isdisjoint(slug.lower() + part for part in self.parts)
        )

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        try:
            for part in self.parts:
                check_slug_is_free(slug + part)
        except RefusalError as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return slug


def _fault(known: Mapping[str, forms.Field], name: str, value: object) -> str:
    """A form would take "no" for true, and a list for a text."""
    if name not in known:
        return f"This tool has no such option. Choose from {', '.join(known)}."
    if isinstance(known[name], forms.BooleanField):
        return "" if isinstance(value, bool) else "Give true or false."
    if isinstance(known[name], fields.Several):
        return "" if isinstance(value, list) else "Give a list."
    if isinstance(known[name], forms.IntegerField):
        return "" if type(value) in (int, float) else "Give a number."
    return "" if isinstance(value, str) else "Give a text."
