"""A language's conventions, as a linguist types them."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from multitext.checks.conventions import Check, Conventions
from multitext.conventions.validation import MAX_ITEMS
from multitext.languages.codes import html_tag
from multitext.text.characters import from_notation, name_of_characters, to_notation

CHECK_NAMES = {
    Check.LOOK_ALIKE: _("Look-alike characters"),
    Check.FOREIGN_SCRIPT: _("Letters from another script"),
    Check.SPACING: _("Spacing"),
    Check.NUMBER: _("Numbers"),
    Check.COPIED_SOURCE: _("Copied source"),
    Check.LENGTH: _("Length"),
    Check.TERM_MISSING: _("Missing terms"),
    Check.TERM_DISCOURAGED: _("Discouraged terms"),
}
VERBATIM = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false", "dir": "ltr"}


class ItemsField(forms.CharField):
    """Items with spaces between them. `U+00A0` stands for a character that is hard to see."""

    widget = forms.TextInput({**VERBATIM, "class": "characters"})

    def __init__(self, label: Any, **kwargs: Any) -> None:
        super().__init__(label=label, required=False, **kwargs)

    def to_python(self, value: Any) -> Any:
        return [from_notation(item) for item in (super().to_python(value) or "").split()]


class SignsField(ItemsField):
    def to_python(self, value: Any) -> str:
        return "".join(super().to_python(value))


class LookAlikeForm(forms.Form):
    typed = SignsField(_("Typed"))
    meant = SignsField(_("Replacement"))

    def names(self) -> list[str]:
        """In place of the glyphs, which look alike."""
        return [name_of_characters(from_notation(each.value() or "")) for each in self]


LookAlikeForms = forms.formset_factory(
    LookAlikeForm, extra=3, max_num=MAX_ITEMS, absolute_max=2 * MAX_ITEMS
)


class ConventionsForm(forms.Form):
    checks = forms.MultipleChoiceField(
        choices=CHECK_NAMES.items(), required=False, widget=forms.CheckboxSelectMultiple
    )
    space_before = SignsField(_("A space before"))
    no_space_before = SignsField(_("No space before"))
    space_after = SignsField(_("A space after"))
    no_space_after = SignsField(_("No space after"))
    no_break_space = forms.BooleanField(label=_("Add no-break spaces"), required=False)
    scripts = ItemsField(_("Allowed scripts"))
    shortest_percent = forms.IntegerField(
        label=_("Shortest length, in percent of the source"), min_value=0, max_value=100
    )
    longest_percent = forms.IntegerField(
        label=_("Longest length, in percent of the source"), min_value=100, max_value=1000
    )
    palette = ItemsField(
        _("Palette"), widget=forms.Textarea({**VERBATIM, "class": "characters", "rows": 6})
    )

    def __init__(self, language: str, conventions: Conventions, data: QueryDict | None) -> None:
        initial = asdict(conventions)
        initial["checks"] = [each for each in Check if each not in conventions.off]
        for name, field in self.base_fields.items():
            if isinstance(field, ItemsField):
                initial[name] = " ".join(map(to_notation, initial[name]))
        super().__init__(data, initial=initial)
        self.fields["palette"].widget.attrs["lang"] = html_tag(language)
        pairs = [
            {"typed": to_notation(typed), "meant": to_notation(meant)}
            for typed, meant in conventions.look_alikes.items()
        ]
        self.look_alikes = LookAlikeForms(data, initial=pairs)

    def sections(self) -> dict[str, dict[str, list[forms.BoundField]]]:
        """Parts of the form, in the shape that `fields.html` shows."""
        spacing = [field for field in self if "space" in field.name]
        others = [field for field in self if field not in spacing and field.name != "checks"]
        return {"spacing": {"visible_fields": spacing}, "others": {"visible_fields": others}}

    def clean(self) -> dict[str, Any]:
        """Return the conventions' own fields. A row without a typed character is removed."""
        if not self.look_alikes.is_valid():
            raise forms.ValidationError(_("The look-alike characters could not be read."))
        pairs = [row for row in self.look_alikes.cleaned_data if row.get("typed")]
        for typed, count in Counter(row["typed"] for row in pairs).items():
            if count > 1:
                twice = _("%(character)s is listed twice.") % {"character": to_notation(typed)}
                self.add_error(None, twice)
        chosen = self.cleaned_data.pop("checks", [])
        return self.cleaned_data | {
            "off": [each.value for each in Check if each not in chosen],
            "look_alikes": {row["typed"]: row["meant"] for row in pairs},
        }
