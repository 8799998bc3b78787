from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from multitext.organizations.models import Member
from multitext.payroll.exports import FORMATS
from multitext.payroll.models import Per
from multitext.payroll.models.rates import DECIMALS, DIGITS, KINDS, MAX_ROUND
from multitext.payroll.models.statements import MAX_REASON_LENGTH
from multitext.workflows.queries import projects


class MoneyForm(forms.Form):
    amount = forms.DecimalField(
        label=_("Amount"),
        max_digits=DIGITS,
        decimal_places=DECIMALS,
        min_value=0,
        widget=forms.NumberInput({"dir": "ltr", "step": "any"}),
    )
    currency = forms.CharField(
        label=_("Currency"),
        max_length=3,
        help_text=_("Give a currency’s code, such as GNF, XOF or USD."),
        widget=forms.TextInput({"dir": "ltr", "autocapitalize": "characters"}),
    )


class RateForm(MoneyForm):
    kind = forms.ChoiceField(label=_("Work"), choices=KINDS)
    per = forms.ChoiceField(label=_("Unit"), choices=Per.choices)
    round = forms.IntegerField(
        label=_("Review round (optional)"), required=False, min_value=1, max_value=MAX_ROUND
    )
    start = forms.DateField(
        label=_("Start date (optional)"),
        required=False,
        help_text=_("Without one, it starts now. The first rate of a kind covers all open months."),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        team = Member.objects.select_related("user").order_by("user__username")
        for name, label, rows in (
            ("project", _("Project"), projects()),
            ("member", _("Member"), team),
        ):
            self.fields[name] = forms.ModelChoiceField(
                rows, label=label, required=False, empty_label=_("All")
            )
        self.order_fields(["kind", "per", "amount", "currency", "project", "member"])


class BonusForm(MoneyForm):
    sign = forms.TypedChoiceField(
        label=_("Kind"), coerce=int, choices=[(1, _("Bonus")), (-1, _("Deduction"))]
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=MAX_REASON_LENGTH, widget=forms.TextInput({"dir": "auto"})
    )

    field_order = ["sign"]


class VerdictForm(forms.Form):
    """The ticked rows of a table, and the button that was pressed."""

    is_paid = forms.TypedChoiceField(
        coerce=lambda word: word == "yes", choices={"yes": "", "no": ""}
    )

    def __init__(self, *args: Any, rows: QuerySet[Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["chosen"] = forms.ModelMultipleChoiceField(
            rows, error_messages={"required": _("Tick at least one row.")}
        )


class PayExportForm(forms.Form):
    sheet = forms.ChoiceField(
        label=_("Table"),
        choices=[("totals", _("Totals")), ("lines", _("All lines")), ("friallel", "Fria||el")],
    )
    format = forms.ChoiceField(
        label=_("Format"), choices=[(each, each.upper()) for each in FORMATS]
    )
