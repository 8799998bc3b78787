from typing import Any

from rest_framework import serializers

from multitext.organizations.api.inputs import NameField
from multitext.payroll.models.rates import DECIMALS, DIGITS
from multitext.payroll.months import parse_month


class MonthField(NameField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(parse_month, help_text="Such as `2027-01`.", **kwargs)

    def to_representation(self, value: Any) -> str:
        return f"{value:%Y-%m}"


class AmountField(serializers.DecimalField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(DIGITS, DECIMALS, normalize_output=True, **kwargs)


class VerdictSerializer(serializers.Serializer[None]):
    is_paid = serializers.BooleanField()
